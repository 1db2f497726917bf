package mend

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Receiver returns the variable that a resource is assigned to, if its methods can be called on that; or nil.
func Receiver(pass *rule.Pass, t *lifetime.Trace) *ast.Ident {
	variable := leaks.Variable(pass, t)
	if variable == nil || model.DriverKind(pass.TypesInfo.TypeOf(variable)) != t.Kind || ssautil.PointsToVariable(pass.TypesInfo.TypeOf(variable)) {
		return nil
	}
	return variable
}

// IsPure reports whether an expression may be evaluated again, or at another moment, with no effect:
// it is a name, or a context that the standard library hands out.
func IsPure(pass *rule.Pass, expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		return true
	case *ast.SelectorExpr:
		return IsPure(pass, expr.X)
	case *ast.CallExpr:
		callee, _ := typeutil.Callee(pass.TypesInfo, expr).(*types.Func)
		return callee != nil && callee.Pkg() != nil && slices.Contains([]string{"context", "net/http", "testing"}, callee.Pkg().Path()) &&
			model.IsContext(pass.TypesInfo.TypeOf(expr)) && IsPure(pass, expr.Fun) &&
			!slices.ContainsFunc(expr.Args, func(arg ast.Expr) bool { return !IsPure(pass, arg) })
	}
	return false
}

// Mentions reports whether a piece of code refers to an object.
func Mentions(pass *rule.Pass, root ast.Node, obj types.Object) bool {
	return FirstMention(pass, root, obj) != nil
}

// FirstMention returns where a piece of code first refers to an object, or nil.
func FirstMention(pass *rule.Pass, root ast.Node, obj types.Object) *ast.Ident {
	for node := range ast.Preorder(root) {
		if id, ok := node.(*ast.Ident); ok && obj != nil && pass.TypesInfo.Uses[id] == obj {
			return id
		}
	}
	return nil
}

// Leaves reports whether a block never goes on to the statement after it.
func Leaves(pass *rule.Pass, block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	default:
		return Halts(pass, last)
	}
}

// Halts reports whether a statement panics, or ends the process or the test. The rule must require the engine.
func Halts(pass *rule.Pass, stmt ast.Stmt) bool {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	// A logger may halt anywhere in a chain: log.Fatal().Err(err).Send().
	for call, ok := expr.X.(*ast.CallExpr); ok; {
		if typeutil.Callee(pass.TypesInfo, call) == types.Universe.Lookup("panic") || neverReturns(pass, call) {
			return true
		}
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		if !isMethod {
			break
		}
		call, ok = method.X.(*ast.CallExpr)
	}
	return false
}

func neverReturns(pass *rule.Pass, call *ast.CallExpr) bool {
	return slices.ContainsFunc(ownership.Of(pass).Decls, func(f *lifetime.Decl) bool {
		syntax := f.Decl.Syntax() // nil for the initializer, which has the literals outside functions
		return (syntax == nil || syntax.Pos() <= call.Pos() && call.Pos() < syntax.End()) && f.HaltsAt(call.Lparen)
	})
}
