package statements

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Call is given a list of arguments or destinations.
type Call struct {
	Instr   ssa.CallInstruction
	Args    []ssa.Value // of that list
	Version model.Version

	list *ssa.Slice // that holds them
}

// Arguments returns Args as they are written; nil if they are not written one by one.
func (c Call) Arguments(pass *rule.Pass) (written []ast.Expr) {
	if !ssautil.IsVarargs(c.list.X) {
		if literal, ok := pass.Syntax(c.list).(*ast.CompositeLit); ok && len(literal.Elts) == len(c.Args) && !slices.ContainsFunc(literal.Elts, isKeyed) {
			return literal.Elts
		}
	} else if syntax := c.Syntax(pass); syntax != nil && len(syntax.Args) >= len(c.Args) {
		return syntax.Args[len(syntax.Args)-len(c.Args):]
	}
	return nil
}

func isKeyed(element ast.Expr) bool {
	_, ok := element.(*ast.KeyValueExpr)
	return ok
}

// Syntax returns the call as it is written; nil if it spreads a slice that happens to be nil.
func (c Call) Syntax(pass *rule.Pass) *ast.CallExpr {
	if syntax, ok := pass.Syntax(c.Instr).(*ast.CallExpr); ok && !syntax.Ellipsis.IsValid() {
		return syntax
	}
	return nil
}

// Report reports at the method's name.
func (c Call) Report(pass *rule.Pass, message string) {
	if c.Syntax(pass) != nil {
		pass.Report(rule.Finding{At: pass.CalleeName(c.Instr), Message: message})
	}
}
