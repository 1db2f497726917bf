package configs

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// buildsLimit is the fact of a package that has [Package.BuildsLimit].
type buildsLimit struct{}

func (*buildsLimit) AFact()         {}
func (*buildsLimit) String() string { return "builds " + model.LimitParam }

// BuildsLimit is [Package.BuildsLimit] for any package of the module.
func BuildsLimit(view *moduleview.View, pkg string) bool {
	return view.Fact(moduleview.Object{Package: pkg}, new(buildsLimit))
}

func findLimit(pass *analysis.Pass, graph *calls.Package) bool {
	files := pass.ResultOf[source.Analyzer].(source.Files)
	found := graph.Own && slices.ContainsFunc(graph.Funcs, func(fn *ssa.Function) bool { return !files.InTest(fn.Pos()) && handsOutLimit(graph, fn) })
	for _, imported := range pass.Pkg.Imports() {
		found = found || graph.Own && pass.ImportPackageFact(imported, new(buildsLimit))
	}
	if found {
		pass.ExportPackageFact(new(buildsLimit))
	}
	return found
}

// handsOutLimit reports whether a function has the key in a constant, other than in a text that it is seen to give to the driver.
func handsOutLimit(graph *calls.Package, fn *ssa.Function) (mentions bool) {
	var operands []*ssa.Value
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		operands = instr.Operands(operands[:0])
		for _, operand := range operands {
			if c, ok := (*operand).(*ssa.Const); ok && !mentions {
				text, _ := ssautil.String(c)
				mentions = strings.Contains(text, model.LimitParam)
			}
		}
	}
	return mentions && !slices.ContainsFunc(slices.Collect(ssautil.Instructions[*ssa.Call](fn)), func(call *ssa.Call) bool {
		op := graph.Resolve(call).Op
		return (op.Verb == model.ParseConfig || op.Verb == model.Create) &&
			slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return ssautil.IsString(arg.Type()) && paramsIn(arg).Has(SetsLimit) })
	})
}
