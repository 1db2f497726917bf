package leaks

import (
	"fmt"
	"go/ast"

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
	if variable := Variable(pass, t); variable != nil && variable.Name != t.Kind.String() {
		if ssautil.IsFunc(t.Result().Type()) && !t.Kind.Has(model.Callable) {
			return fmt.Sprintf("the %s that %s obtains", t.Kind, pass.Callee(t.At))
		}
		if t.IsInObject() || !t.Kind.Has(model.Callable) && model.KindOf(t.Result().Type()) != t.Kind {
			return fmt.Sprintf("the %s in %s", t.Kind, variable.Name)
		}
		return fmt.Sprintf("%s %s", t.Kind, variable.Name)
	}
	return "the " + t.Kind.String()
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

// Harm words what a leak costs, by where the resource came from.
func Harm(t *lifetime.Trace) string {
	if len(t.From) > 0 && !t.From.Any(func(p *effects.Place) bool { return p.Label.Kind != model.Pool }) {
		return "the pool never gets the connection back"
	}
	if t.Kind == model.Tx {
		return "its connection stays in the transaction"
	}
	return "the connection stays busy"
}
