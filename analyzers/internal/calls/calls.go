// Package calls is the one answer to "what may this call run": a declaration, a function literal,
// a row of the model, or the implementations of an interface. It also knows who calls whom, and
// works out summaries callees first.
//
// It looks at one package. An interface is taken to hold what the package puts in it or declares
// for it, and a func value is known only where it has one source in its own function.
package calls

import (
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer resolves the calls of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintcalls",
	Doc:        "resolve a package's calls for pgxlint",
	Requires:   []*analysis.Analyzer{bodies.Analyzer, source.Analyzer, Setting},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// Setting declares nothing. A host whose settings do puts another analyzer in its place.
var Setting = &analysis.Analyzer{
	Name:       "pgxlintlibraries",
	Doc:        "say what the user's libraries do, for pgxlint",
	ResultType: reflect.TypeFor[model.Declarations](),
	Run:        func(*analysis.Pass) (any, error) { return model.Declarations(nil), nil },
}

// A Package holds the call graph of one package.
type Package struct {
	*bodies.Package

	Declarations model.Declarations

	types      *types.Package
	bodies     map[*types.Func]*ssa.Function
	referenced map[*ssa.Function]bool
	called     map[*ssa.Function]bool
	callers    map[*ssa.Function][]ssa.CallInstruction
	mentions   map[string]int        // of each unexported function's name
	cycle      map[*ssa.Function]int // equal for functions that reach each other

	satisfied       sync.Map // a type and an interface, to whether it implements that
	interfaces      []*types.TypeName
	methods         map[string][]*types.Selection       // of the package's other types, by Id
	implementations map[*types.TypeName]*types.TypeName // by interface; nil for several
	drivers         map[types.Type]driverValues         // by interface
}

func run(pass *analysis.Pass) (any, error) {
	p := &Package{
		Package: pass.ResultOf[bodies.Analyzer].(*bodies.Package), types: pass.Pkg, Declarations: pass.ResultOf[Setting].(model.Declarations),
		bodies: map[*types.Func]*ssa.Function{}, referenced: map[*ssa.Function]bool{}, called: map[*ssa.Function]bool{},
		callers: map[*ssa.Function][]ssa.CallInstruction{}, mentions: map[string]int{}, cycle: map[*ssa.Function]int{},
		methods: map[string][]*types.Selection{}, implementations: map[*types.TypeName]*types.TypeName{}, drivers: map[types.Type]driverValues{},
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
	p.countMentions(pass.TypesInfo)
	p.indexTypes(files)
	p.findImplementations()
	return p, nil
}

// Body returns the SSA of a function of this package; nil for any other, and for one whose body is not read.
func (p *Package) Body(fn *types.Func) *ssa.Function { return p.bodies[fn] }
