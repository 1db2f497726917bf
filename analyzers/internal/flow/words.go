package flow

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Name returns how a message names a resource: "transaction tx", or "the transaction".
func Name(pass *rule.Pass, t *ownership.Trace) string {
	if variable := Variable(pass, t); variable != nil && variable.Name != t.Kind.String() {
		if _, isFunc := t.Result().Type().Underlying().(*types.Signature); isFunc && t.Kind != model.Cancel {
			return fmt.Sprintf("the %s that %s obtains", t.Kind, Callee(pass, t.At))
		}
		if t.IsInObject() || t.Kind != model.Cancel && model.KindOf(t.Result().Type()) != t.Kind {
			return fmt.Sprintf("the %s in %s", t.Kind, variable.Name)
		}
		return fmt.Sprintf("%s %s", t.Kind, variable.Name)
	}
	return "the " + t.Kind.String()
}

// Callee returns how a message names what an instruction calls.
func Callee(pass *rule.Pass, instr ssa.Instruction) string {
	if call, ok := pass.Syntax(instr).(*ast.CallExpr); ok {
		switch fun := ast.Unparen(call.Fun).(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			if isPlain(fun.X) {
				return types.ExprString(fun)
			}
			return fun.Sel.Name
		}
	}
	return "this call"
}

// When words an exit: "at the return on line 12".
func When(pass *rule.Pass, exit ownership.Exit) string {
	line := pass.Line(exit.Pos())
	switch {
	case exit.Again:
		return fmt.Sprintf("before the loop comes round to line %d again", line)
	case exit.At.Pos().IsValid():
		return fmt.Sprintf("before the return on line %d", line)
	}
	return fmt.Sprintf("before the function ends on line %d", line)
}

// ReportLeak reports a leak at the call that obtained the resource. The format takes its name, then the exit.
func ReportLeak(pass *rule.Pass, t *ownership.Trace, exit ownership.Exit, format string, remedy rule.Remedy) {
	finding := rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(format, Name(pass, t), When(pass, exit)), Remedy: remedy}
	if !exit.Again {
		finding.Escape = exit.Pos()
	}
	pass.Report(finding)
}

// Harm words what a leak costs, by where the resource came from.
func Harm(t *ownership.Trace) string {
	if len(t.From) > 0 && !t.From.Any(func(p *ownership.Place) bool { return p.Kind() != model.Pool }) {
		return "the pool never gets the connection back"
	}
	if t.Kind == model.Tx {
		return "its connection stays in the transaction"
	}
	return "the connection stays busy"
}
