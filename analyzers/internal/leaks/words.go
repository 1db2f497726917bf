package leaks

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Variable returns the variable that the obtaining call assigns the resource to, or nil.
func Variable(pass *rule.Pass, t *lifetime.Trace) *ast.Ident {
	result := t.Result()
	if result == nil {
		return nil
	}
	assign, _ := pass.Assignment(t.At)
	_, index := ssautil.Producer(result)
	if assign == nil || index >= len(assign.Lhs) {
		return nil
	}
	if variable, ok := assign.Lhs[index].(*ast.Ident); ok && variable.Name != "_" {
		return variable
	}
	return nil
}

// Name returns how a message names a resource: "transaction tx", or "the transaction".
func Name(pass *rule.Pass, t *lifetime.Trace) string {
	if t.Kind.Has(model.LongLived) && !t.Direct && !t.IsBorrowed() {
		return fmt.Sprintf("the %s from %s", t.Kind, pass.Callee(t.At))
	}
	if variable := Variable(pass, t); variable != nil && variable.Name != t.Kind.String() {
		if ssautil.IsFunc(t.Result().Type()) && !t.Kind.Has(model.Callable) {
			return fmt.Sprintf("the %s that %s obtains", t.Kind, pass.Callee(t.At))
		}
		if t.IsInObject() || !t.Kind.Has(model.Callable) && !standsFor(t.Result().Type(), t.Kind) {
			return fmt.Sprintf("the %s in %s", t.Kind, variable.Name)
		}
		return fmt.Sprintf("%s %s", t.Kind, variable.Name)
	}
	return "the " + t.Kind.String()
}

// standsFor reports whether a type is a kind's own, or a wrapper that ends as it does.
func standsFor(t types.Type, kind model.Kind) bool {
	return model.KindOf(t) == kind || kind.Has(model.Transactional) && ssautil.Method(t, nil, kind.End()) != nil
}

// when words an exit: "at the return on line 12".
func when(pass *rule.Pass, exit lifetime.Exit) string {
	line := pass.Line(exit.Pos())
	switch {
	case exit.Again:
		return fmt.Sprintf("before the loop comes round to line %d again", line)
	case exit.At.Pos().IsValid():
		return fmt.Sprintf("before the return on line %d", line)
	}
	return fmt.Sprintf("before the function ends on line %d", line)
}

// WrongVariable words a return that follows the test of a call's error and gives another variable; "" if there is none.
//
//	if rows.Err() != nil { return err }
func WrongVariable(pass *rule.Pass, call ssa.Instruction) string {
	for ret := range ssautil.Instructions[*ssa.Return](call.Parent()) {
		stmt, ok := pass.Syntax(ret).(*ast.ReturnStmt)
		if !ok || ssautil.ErrorIndex(call.Parent().Signature) < 0 || !ssautil.IsOnFailureOf(call, ret) {
			continue
		}
		if variable := ErrorVariable(pass, ret, stmt); variable != nil {
			return fmt.Sprintf("line %d returns the wrong variable: %s is nil there, and not the error of %s", pass.Line(stmt.Pos()), variable.Name(), pass.Callee(call))
		}
	}
	return ""
}

// ErrorVariable returns the variable that a return gives as its error, by name or as a bare one does; or nil.
func ErrorVariable(pass *rule.Pass, ret *ssa.Return, stmt *ast.ReturnStmt) *types.Var {
	if len(stmt.Results) == 0 {
		return ret.Parent().Signature.Results().At(len(ret.Results) - 1)
	}
	name, _ := stmt.Results[len(stmt.Results)-1].(*ast.Ident)
	variable, _ := pass.TypesInfo.Uses[name].(*types.Var)
	return variable
}

// Harm words what a leak costs, by where the resource came from.
func Harm(t *lifetime.Trace) string {
	if len(t.From) > 0 && !t.From.Any(func(p *effects.Place) bool { return !p.Label.Kind.Is(model.AnyPool) }) {
		switch ctx := t.Context(); {
		case !t.Kind.Has(model.EndsWithContext), ctx == nil && t.Direct, ctx != nil && isEndless(ctx):
			return "the pool never gets the connection back"
		case ctx != nil:
			return "the pool gets the connection back only when its context ends"
		}
	}
	if t.Kind.Is(model.AnyTx) {
		return "its connection stays in the transaction"
	}
	return "the connection stays busy"
}

func isEndless(ctx ssa.Value) bool {
	lineage := contexts.Of(ctx)
	return lineage.RootedIn(model.Background, model.Detach) && len(lineage.Cancels) == 0
}

// Busy words what a statement does on a connection that is in use.
func Busy(kind model.Kind) string {
	if kind.Is(model.Standard) {
		return `fails with "bad connection" or worse`
	}
	return `fails with "conn busy"`
}
