// Package statements is the one view of a statement: its text with holes, its arguments and its destinations.
//
// The algorithm is symbolic evaluation with summaries (package symbolic), callees first. A statement that depends on its
// function's parameters goes into the summary, and is found again at each call, more complete. The driver's functions are summaries
// too. A wrapper behind one of the module's interfaces is found through the module view. The approximations:
//   - Paths are merged: a text is a choice of what each may build, and rows have every reader that they may reach.
//   - A package-level variable or an unexported field is followed only if it is set in one place.
package statements

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/provenance"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Analyzer finds the statements and scans of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintstatements",
	Doc:        "find a package's statements, with their arguments and destinations",
	Requires:   []*analysis.Analyzer{openAnalyzer, wiring.Analyzer},
	Run:        closePorts,
	ResultType: reflect.TypeFor[*Package](),
}

var openAnalyzer = &analysis.Analyzer{
	Name:       "pgxlintwrappers",
	Doc:        "summarise what a package's functions do with SQL",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer, provenance.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*openPackage](),
	FactTypes:  []analysis.Fact{new(symbolic.Summary)},
}

// A Package holds the statements of one package. One that goes through several of its functions is there once for each.
type Package struct {
	incomplete.Log
	*Sites

	Statements []*symbolic.Statement
	Scans      []Call
	Readers    []*symbolic.Reader // some more than once
}

// Sites say where a package's symbolic values are written.
type Sites struct {
	Routes *route.Recorder
	Parts  map[*symbolic.Part]Site
	Lists  map[*symbolic.List]Call
}

// A Site is where a constant or a hole is put into a text.
type Site struct {
	User   ssa.Instruction
	Whole  string // the constant that a part is, or the format that it is a piece of
	Offset int    // of that piece
}

// An openPackage holds what is known without the module view.
type openPackage struct {
	incomplete.Log
	Sites

	pass       *analysis.Pass
	calls      *calls.Package
	files      source.Files
	statements []*symbolic.Statement
	readers    []*symbolic.Reader
	methods    map[moduleview.Object]symbolic.Summary
}

func run(pass *analysis.Pass) (any, error) {
	pkg := &openPackage{
		Sites: Sites{route.NewRecorder(pass.Fset), map[*symbolic.Part]Site{}, map[*symbolic.List]Call{}},
		pass:  pass, calls: pass.ResultOf[calls.Analyzer].(*calls.Package), files: pass.ResultOf[source.Analyzer].(source.Files),
		methods: map[moduleview.Object]symbolic.Summary{},
	}
	f := newFinder(pkg)
	for _, decl := range pkg.calls.Decls {
		declared := ssautil.Declared(decl)
		if declared == nil {
			f.summaries.OfCallee(calls.Callee{Body: decl})
			continue
		}
		summary := f.summaries.Of(declared)
		if decl.Signature.Variadic() {
			pkg.methods[calls.ObjectOf(declared)] = summary
		}
		f.export(declared, summary)
	}
	for _, name := range pass.Pkg.Scope().Names() {
		if variable, ok := pass.Pkg.Scope().Lookup(name).(*types.Var); ok && len(pkg.calls.Decls) > 0 && variable.Exported() && isSequence(variable.Type()) {
			f.export(variable, symbolic.Summary{})
		}
	}
	return pkg, nil
}

// export adds the object's value, if that looks like SQL. Any other string may be a secret, and facts are stored.
func (f *finder) export(obj types.Object, summary symbolic.Summary) {
	if !obj.Exported() {
		return
	}
	if f.calls.ReachesDriver || f.hasSQL() {
		if result := f.resultOf(obj); result.List != nil || result.Text.Has(isOfSQL) {
			summary.Result = result
		}
	}
	if summary.String() != "" {
		f.pass.ExportObjectFact(obj, &summary)
	}
}
