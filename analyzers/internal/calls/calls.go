// Package calls is the one answer to "what may this call run": a declaration of this
// package, a row of the model, or an interface's one implementation. It also knows who
// calls whom, and so which calls are recursive.
package calls

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer resolves the calls of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintcalls",
	Doc:        "resolve a package's calls for pgxlint",
	Requires:   []*analysis.Analyzer{bodies.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// A Package holds the call graph of one package.
type Package struct {
	*bodies.Package

	types           *types.Package
	bodies          map[*types.Func]*ssa.Function
	referenced      map[*ssa.Function]bool
	called          map[*ssa.Function]bool
	cycle           map[*ssa.Function]int               // equal for functions that reach each other
	implementations map[*types.TypeName]*types.TypeName // by interface; nil for several
}

func run(pass *analysis.Pass) (any, error) {
	p := &Package{
		Package: pass.ResultOf[bodies.Analyzer].(*bodies.Package), types: pass.Pkg,
		bodies: map[*types.Func]*ssa.Function{}, referenced: map[*ssa.Function]bool{}, called: map[*ssa.Function]bool{},
		cycle: map[*ssa.Function]int{}, implementations: map[*types.TypeName]*types.TypeName{},
	}
	if len(p.Decls) == 0 {
		return p, nil
	}
	for _, decl := range p.Decls {
		if declared := ssautil.Declared(decl); declared != nil {
			p.bodies[declared] = decl
		}
	}
	files := pass.ResultOf[source.Analyzer].(source.Files)
	p.findReferences(files)
	p.findImplementations(files)
	return p, nil
}

// Body returns the SSA of a function of this package; nil for any other, and for one whose body is not read.
func (p *Package) Body(fn *types.Func) *ssa.Function { return p.bodies[fn] }
