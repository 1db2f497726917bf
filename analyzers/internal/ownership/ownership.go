// Package ownership runs the engine on a package, in two steps. It reports nothing.
//
// [Summaries] goes through the declarations callees first, and publishes their summaries as facts. Those leave
// each call through a port open. [Analyzer] then evaluates again, with the module view, the declarations
// in which that tells more. docs/architecture.md describes the layers below them.
package ownership

import (
	"go/token"
	"reflect"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Summaries analyses the packages inside the horizon. An analyzer that has facts may require it, and not [Analyzer].
var Summaries = &analysis.Analyzer{
	Name:       "pgxlintownership",
	Doc:        "follow pools, connections, transactions, rows, batches and cancel funcs for pgxlint's rules",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        summarise,
	ResultType: reflect.TypeFor[*Open](),
	FactTypes:  []analysis.Fact{new(summary.Func), new(exports), new(methodSets)},
}

// Analyzer gives the rules a package's declarations.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintports",
	Doc:        "follow resources through the module's interfaces for pgxlint's rules",
	Requires:   []*analysis.Analyzer{Summaries, wiring.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// Requires is what a rule on the engine requires.
var Requires = []*analysis.Analyzer{Analyzer}

// A Package is the analysis of one package. Rules share it and never change it.
type Package struct {
	incomplete.Log

	Decls  []*lifetime.Decl // in source order
	Calls  *calls.Package
	Pools  *pools.Survey
	View   *moduleview.View
	Routes *route.Recorder

	byFunc  map[*ssa.Function]*lifetime.Decl
	talking map[ssa.Instruction]bool // the calls that reach the database through a port
}

// Open is a package's declarations with their calls through ports not followed.
type Open struct {
	Decls list.Of[*lifetime.Decl] // in source order

	summariser *summariser // goes on working for [Analyzer] alone
}

// Contribute lists the calls that its facts name.
func (o *Open) Contribute(survey *moduleview.Survey) { o.summariser.routes.Contribute(survey) }

func summarise(pass *analysis.Pass) (any, error) {
	s := newSummariser(pass)
	open := &Open{summariser: s}
	if len(s.graph.Decls) == 0 {
		return open, nil
	}
	for _, decl := range s.graph.Decls {
		if f := s.declOf(decl); f != nil {
			open.Decls = append(open.Decls, f)
		}
	}
	s.gaps.Guard(pass.Files[0].Package, func() {
		inProgram := open.Decls.Without(func(f *lifetime.Decl) bool { return s.files.InTest(f.Decl.Pos()) })
		s.survey = pools.NewSurvey(inProgram, s.graph, s.programs)
		s.publish()
	})
	return open, nil
}

func run(pass *analysis.Pass) (any, error) {
	open := pass.ResultOf[Summaries].(*Open).summariser
	pkg := &Package{Calls: open.graph, Pools: open.survey, View: wiring.Of(pass), Routes: open.routes}
	r := newResolver(open, pkg.View)
	pkg.byFunc, pkg.talking = map[*ssa.Function]*lifetime.Decl{}, map[ssa.Instruction]bool{}
	for _, decl := range open.graph.Decls {
		f := open.declOf(decl)
		if file := open.files.At(decl.Pos()); file == nil || !file.Generated { // where nothing is reported, the view is not needed
			f = r.declOf(decl)
			r.noteTalking(decl, pkg.talking)
		}
		if f != nil {
			pkg.Decls, pkg.byFunc[decl] = append(pkg.Decls, f), f
			pkg.Include(f.Gaps())
		}
	}
	pkg.Include(open.graph.Gaps())
	pkg.Include(open.gaps.Gaps())
	if len(pkg.Decls) > 0 {
		wiring.NoteDeclarations(pkg.View, open.graph.Declarations, &pkg.Log, pass.Files[0].Package)
		wiring.NoteFailure(pkg.View, &pkg.Log, pass.Files[0].Package)
	}
	return pkg, nil
}

// DeclOf returns the declaration that a function is or lies in, or nil if that is not analysed.
func (p *Package) DeclOf(fn *ssa.Function) *lifetime.Decl {
	return p.byFunc[ssautil.DeclarationOf(fn)]
}

// TalksThroughPort reports whether a call may reach the database through a port, followed or not.
func (p *Package) TalksThroughPort(call ssa.Instruction) bool { return p.talking[call] }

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

// InEveryProgram reports whether the module has programs that make a pool for a kind of resource, and their habits all pass a test.
func (p *Package) InEveryProgram(kind model.Kind, test func(pools.Habits) bool) (holds bool) {
	for _, main := range p.View.Programs() {
		var theirs exports
		if !p.View.Fact(moduleview.Object{Package: main}, &theirs) {
			return false
		}
		if habits := theirs.Program.Habits; habits.Of(kind).MakesAny() {
			if holds = test(habits); !holds {
				return false
			}
		}
	}
	return holds
}

// IsTheOnePool reports whether a pool that a function is given is the only one of its kind in each program. A test may have others.
func IsTheOnePool(pass *rule.Pass, p *effects.Place, kind model.Kind, at token.Pos) bool {
	return p.IsShared() && !effects.IsFromContext(p) && !pass.InTest(at) &&
		Of(pass).InEveryProgram(kind, func(h pools.Habits) bool { return h.Of(kind).MakesOne() })
}

// HabitsOf returns those of the program with a main package.
func (p *Package) HabitsOf(main string) pools.Habits {
	var theirs exports
	p.View.Fact(moduleview.Object{Package: main}, &theirs)
	return theirs.Program.Habits
}

// SQLDriver returns what may be behind database/sql in the package that a rule checks.
func SQLDriver(pass *rule.Pass) model.SQLDriver { return wiring.SQLDriver(Of(pass).View, pass.Pkg) }

// IsOnPostgres reports whether a kind of resource is known to be PostgreSQL's there. A test may open any driver.
func IsOnPostgres(pass *rule.Pass, kind model.Kind, at token.Pos) bool {
	return !kind.Is(model.Standard) || !pass.InTest(at) && SQLDriver(pass).IsPostgres()
}
