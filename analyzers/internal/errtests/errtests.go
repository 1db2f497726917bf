// Package errtests finds the places where code tests an error, and works out where each of those
// errors may come from (which pgx, database/sql, or neither) and whether it arrives as it is, wrapped, or as text.
//
// One analyzer traces each error backwards and publishes summaries. These stay open where an error comes
// through one of the module's interfaces or from a helper's importers. Another closes them through the module view.
// Conditions are not followed: a function that turns ErrNoRows into an error of its own still counts as returning it.
// One that returns a bare sentinel after asking about an error is taken to do so for all that wrap it.
package errtests

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Analyzer finds the error tests of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlinterrortests",
	Doc:        "work out where the errors that a package tests come from",
	Requires:   []*analysis.Analyzer{openAnalyzer, wiring.Analyzer},
	Run:        closeTests,
	ResultType: reflect.TypeFor[*Package](),
}

var openAnalyzer = &analysis.Analyzer{
	Name:       "pgxlinterrors",
	Doc:        "summarise where the errors of a package's functions come from",
	Requires:   []*analysis.Analyzer{calls.Analyzer},
	Run:        findTests,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary), new(inspects), new(known)},
}

// A Package holds the error tests of one package.
type Package struct {
	incomplete.Log
	Tests []*Test
	// OldV5 is set if the build's pgx is older than 5.7.0, since when its ErrNoRows wraps database/sql's.
	OldV5 bool

	methods map[moduleview.Object]flows
	routes  *route.Recorder
	view    *moduleview.View
}

// Contribute lists the calls that its facts name.
func (p *Package) Contribute(survey *moduleview.Survey) { p.routes.Contribute(survey) }

func findTests(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	built := pass.ResultOf[calls.Analyzer].(*calls.Package)
	if len(built.Funcs) == 0 {
		return pkg, nil
	}
	var k known
	importsHelper := false
	for _, imported := range pass.Pkg.Imports() {
		var fact known
		pass.ImportPackageFact(imported, &fact)
		k.OldV5, importsHelper = k.OldV5 || fact.OldV5 || model.IsOldV5(imported), importsHelper || fact.Inspects
		for _, given := range fact.Handed {
			k.hand(given)
		}
	}

	s := newSummariser(pass, &pkg.Log)
	pkg.OldV5, pkg.methods, pkg.routes = k.OldV5, s.export(pass.Pkg.Scope()), s.routes
	for _, decl := range built.Decls {
		pkg.Guard(decl.Pos(), func() { pkg.Tests = append(pkg.Tests, s.testsIn(decl)...) })
	}
	pkg.Guard(pass.Files[0].Package, func() { s.handOver(pass, &k, importsHelper) })
	if k.OldV5 || k.Inspects || k.Handed != nil {
		pass.ExportPackageFact(&k)
	}
	return pkg, nil
}

func closeTests(pass *analysis.Pass) (any, error) {
	open := pass.ResultOf[openAnalyzer].(*Package)
	pkg := &Package{OldV5: open.OldV5, routes: open.routes, view: wiring.Of(pass)}
	pkg.Include(open.Gaps())
	c := &closer{view: pkg.view, local: open.methods, answers: map[port]*answer{}}
	for _, test := range open.Tests {
		pkg.Guard(test.Instr.Pos(), func() {
			closed := *test
			closed.flows = c.close(test.flows)
			closed.Assumed = slices.ContainsFunc(test.flows, func(f flow) bool { return f.Port != port{} || f.Passage.Gate != port{} })
			closed.Origin = closed.flows.origin(Same, Wrapped)
			if closed.flows.origin(Same, Wrapped, Quoted).Has(SQL) {
				closed.Driver = wiring.SQLDriver(c.view, pass.Pkg)
			}
			closed.NoPq = test.Target == model.PqError && slices.ContainsFunc(pass.Pkg.Imports(), isPgx) && wiring.NeverOpens(c.view, model.PqDriver)
			pkg.Tests = append(pkg.Tests, &closed)
		})
	}
	if len(open.Tests) > 0 {
		wiring.NoteFailure(c.view, &pkg.Log, pass.Files[0].Package)
	}
	return pkg, nil
}

func isPgx(pkg *types.Package) bool { return horizon.IsPgx(pkg.Path()) }
