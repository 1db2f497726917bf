// Package ownership runs the engine on a package, callees first, and publishes the summaries as facts.
// It reports nothing. docs/architecture.md describes the layers below it.
package ownership

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

// Analyzer analyses the packages inside the horizon.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintownership",
	Doc:        "follow pools, connections, transactions, rows, batches and cancel funcs for pgxlint's rules",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary.Func), new(exports)},
}

// Requires is what a rule on the engine requires.
var Requires = []*analysis.Analyzer{Analyzer, wiring.Analyzer}

// A Package is the analysis of one package. Rules share it and never change it.
type Package struct {
	incomplete.Log

	Decls []*lifetime.Decl // in source order
	Calls *calls.Package
	Pools *pools.Survey

	byFunc map[*ssa.Function]*lifetime.Decl
}

func run(pass *analysis.Pass) (any, error) {
	graph := pass.ResultOf[calls.Analyzer].(*calls.Package)
	pkg := &Package{Calls: graph}
	pkg.Include(graph.Gaps())
	if len(graph.Decls) == 0 {
		return pkg, nil
	}
	s := newSummariser(pass, graph, &pkg.Log)
	for _, decl := range graph.Decls {
		if f := s.declOf(decl); f != nil {
			pkg.Decls = append(pkg.Decls, f)
		}
	}
	pkg.byFunc, pkg.Pools = s.decls, new(pools.Survey)
	pkg.Guard(pass.Files[0].Package, func() {
		files := pass.ResultOf[source.Analyzer].(source.Files)
		inProgram := list.Of[*lifetime.Decl](pkg.Decls).Without(func(f *lifetime.Decl) bool { return files.InTest(f.Decl.Pos()) })
		pkg.Pools = pools.NewSurvey(inProgram, graph, s.programs)
		s.publish(pkg.Pools)
	})
	return pkg, nil
}

// DeclOf returns the declaration that a function is or lies in, or nil if that is not analysed.
func (p *Package) DeclOf(fn *ssa.Function) *lifetime.Decl {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return p.byFunc[fn]
}

// Of returns the engine's result to a rule.
func Of(pass *rule.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// EachDecl checks each declaration in which the rule speaks.
func EachDecl(pass *rule.Pass, check func(*lifetime.Decl)) {
	for _, f := range Of(pass).Decls {
		pass.Visit(f.Decl, func() { check(f) })
	}
}

// EachTrace checks each resource of the given kinds.
func EachTrace(pass *rule.Pass, kinds model.Kind, check func(*lifetime.Decl, *lifetime.Trace)) {
	EachDecl(pass, func(f *lifetime.Decl) {
		for _, t := range f.Traces {
			if t.Kind.Is(kinds) {
				check(f, t)
			}
		}
	})
}
