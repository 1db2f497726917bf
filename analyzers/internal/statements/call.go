package statements

import (
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A Call gives pgx variadic arguments.
type Call struct {
	Instr   ssa.CallInstruction
	SQL     ssa.Value   // nil for a scan; [origin.TextOf] spells it out
	Args    []ssa.Value // the variadic ones
	Version model.Version
}

// Syntax returns the call as it is written; nil if it spreads a slice that happens to be nil.
func (c Call) Syntax(pass *rule.Pass) *ast.CallExpr {
	if syntax, ok := pass.Syntax(c.Instr).(*ast.CallExpr); ok && !syntax.Ellipsis.IsValid() {
		return syntax
	}
	return nil
}

// Report reports at the method's name, since a chain of calls may start lines earlier.
func (c Call) Report(pass *rule.Pass, message string) {
	if syntax := c.Syntax(pass); syntax != nil {
		at := ast.Unparen(syntax.Fun)
		if selector, ok := at.(*ast.SelectorExpr); ok {
			at = selector.Sel
		}
		pass.Report(rule.Finding{At: at, Message: message})
	}
}
