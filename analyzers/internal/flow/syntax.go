package flow

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Variable returns the variable that the obtaining call assigns the resource to, or nil.
func Variable(pass *rule.Pass, t *ownership.Trace) *ast.Ident {
	result := t.Result()
	if result == nil {
		return nil
	}
	assign, _ := Assignment(pass, t.At)
	_, index := ssautil.Producer(result)
	if assign == nil || index >= len(assign.Lhs) {
		return nil
	}
	if variable, ok := assign.Lhs[index].(*ast.Ident); ok && variable.Name != "_" {
		return variable
	}
	return nil
}

// Assignment returns the statement that assigns a call's results, and the
// statements after it in its block; those are nil if it is in no block.
func Assignment(pass *rule.Pass, call ssa.Instruction) (*ast.AssignStmt, []ast.Stmt) {
	path := pass.Path(call.Pos())
	if len(path) < 3 {
		return nil, nil
	}
	assign, ok := path[1].(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return nil, nil
	}
	return assign, Following(assign, path[2])
}

// Following returns the statements after stmt in its parent; nil if that is no block.
func Following(stmt ast.Stmt, parent ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	if i := slices.Index(list, stmt); i >= 0 {
		return list[i+1:]
	}
	return nil
}

// isPlain reports whether an expression is a name, with or without selectors.
func isPlain(expr ast.Expr) bool {
	for {
		switch e := expr.(type) {
		case *ast.Ident:
			return true
		case *ast.SelectorExpr:
			expr = e.X
		default:
			return false
		}
	}
}

// ContextArgument returns the first context that a call is written with, or nil.
func ContextArgument(pass *rule.Pass, instr ssa.Instruction) ast.Expr {
	if call, ok := pass.Syntax(instr).(*ast.CallExpr); ok {
		for _, arg := range call.Args {
			if model.IsContext(pass.TypesInfo.TypeOf(arg)) {
				return arg
			}
		}
	}
	return nil
}
