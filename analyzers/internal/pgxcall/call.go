package pgxcall

import (
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Call gives pgx variadic arguments that are written out one by one.
type Call struct {
	Variadic
	Instr ssa.CallInstruction
	Args  []ssa.Value // the variadic ones
}

// EachVariadic visits the calls of Scan, of statements and of their wrappers, where the rule speaks.
func (p *Package) EachVariadic(pass *rule.Pass, visit func(Call)) {
	if !pass.ResultOf[bodies.Analyzer].(*bodies.Package).ReachesPgx {
		return
	}
	pass.EachFunc(func(fn *ssa.Function) {
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			if variadic, ok := p.variadicOf(call); ok {
				last := call.Common().Args[len(call.Common().Args)-1]
				if args, listed := ssautil.Variadic(last); listed || ssautil.IsNil(last) {
					visit(Call{variadic, call, args})
				}
			}
		}
	})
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
