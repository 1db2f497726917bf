// Package stops lists what each function does towards a graceful stop: it serves, drains, awaits the signal,
// runs until it is told to stop, tells, or waits. The object layer has some of these, but follows no channel or context.
//
// One analyzer works callees first and publishes each function's events as a fact. A call through a port stays
// open in it, and another analyzer puts the events of the implementations in its place.
//
// The approximations: an event is one that may happen; an object is known by its access path, and what a function
// makes by the one field that it stores it in; a func value that is kept in a field or a list may run at any time.
package stops

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

var openAnalyzer = &analysis.Analyzer{
	Name:       "pgxlintstopfacts",
	Doc:        "summarise how a package's functions start and stop servers and workers",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer, ownership.Summaries},
	Run:        summarise,
	ResultType: reflect.TypeFor[*open](),
	FactTypes:  []analysis.Fact{new(summary), new(Program)},
}

var analyzer = &analysis.Analyzer{
	Name:       "pgxlintstops",
	Doc:        "follow a graceful stop through the module's interfaces for pgxlint's rules",
	Requires:   []*analysis.Analyzer{openAnalyzer, wiring.Analyzer},
	Run:        closePorts,
	ResultType: reflect.TypeFor[*Package](),
}

// Requires is what a rule on this view requires.
var Requires = append([]*analysis.Analyzer{analyzer}, ownership.Requires...)

// open is a package with its calls through ports not followed.
type open struct {
	incomplete.Log

	decls   []Decl
	methods map[moduleview.Object][]Event
	fields  *fields
	routes  *route.Recorder
	program Program
}

// Contribute lists the calls that its facts name.
func (o *open) Contribute(survey *moduleview.Survey) { o.routes.Contribute(survey) }

// A Package holds the events of one package. Rules share it and never change it.
type Package struct {
	incomplete.Log

	Decls   []Decl  // that have events, outside tests
	Program Program // of the package and what it imports

	routes *route.Recorder
	view   *moduleview.View
}

// A Decl is a declaration with its function literals.
type Decl struct {
	*ssa.Function

	Sites    list.Of[Site] // in the order of the source, with deferred calls last
	HasTimer bool          // it may give up on a drain after a time, whatever the context of that
}

func newDecl(fn *ssa.Function, sites list.Of[Site]) Decl {
	return Decl{fn, sites, len(sites) > 0 && hasTimer(fn)}
}

// Of returns the view to a rule.
func Of(pass *rule.Pass) *Package { return pass.ResultOf[analyzer].(*Package) }

func summarise(pass *analysis.Pass) (any, error) {
	pkg := &open{methods: map[moduleview.Object][]Event{}}
	defer pkg.program.publish(pass)
	graph, files := pass.ResultOf[calls.Analyzer].(*calls.Package), pass.ResultOf[source.Analyzer].(source.Files)
	pkg.program.begin(pass, graph)
	if !graph.Own || len(graph.Decls) == 0 {
		return pkg, nil
	}
	pkg.fields, pkg.routes = newFields(graph), route.NewRecorder(pass.Fset)
	r := newReader(pass, pkg)
	for _, decl := range graph.Decls {
		if files.InTest(decl.Pos()) {
			continue
		}
		declared := ssautil.Declared(decl)
		does := r.summaries.OfCallee(calls.Callee{Func: declared, Body: decl})
		if declared != nil {
			r.summaries.Export(declared)
			pkg.methods[calls.ObjectOf(declared)] = does.Events
		}
		pkg.Guard(decl.Pos(), func() {
			d := newDecl(decl, r.sites[decl])
			if pkg.program.add(d, graph); len(d.Sites) > 0 {
				pkg.decls = append(pkg.decls, d)
			}
		})
	}
	return pkg, nil
}

func closePorts(pass *analysis.Pass) (any, error) {
	o := pass.ResultOf[openAnalyzer].(*open)
	pkg := &Package{Program: o.program, routes: o.routes, view: wiring.Of(pass)}
	pkg.Include(o.Gaps())
	c := &closer{open: o, view: pkg.view, answers: map[port][]Event{}}
	for _, decl := range o.decls {
		pkg.Guard(decl.Pos(), func() {
			if decl.Sites = c.close(decl.Sites); len(decl.Sites) > 0 {
				pkg.Decls = append(pkg.Decls, decl)
			}
		})
	}
	return pkg, nil
}

// Steps returns the calls that lead to an event, and for the site's own a step with a message.
func (p *Package) Steps(pass *rule.Pass, site Site, message string) []rule.Step {
	first := rule.Step{Pos: ssautil.Position(site.Instr), Message: message}
	if node := pass.Syntax(site.Instr); node != nil {
		first.Pos = node.Pos()
	}
	return append([]rule.Step{first}, p.Hops(pass, route.Describe(site.Instr), site.Way)...)
}

// Hops returns a step for each call on a way that goes on from another call.
func (p *Package) Hops(pass *rule.Pass, from moduleview.Call, way route.Route) (steps []rule.Step) {
	for _, hop := range p.routes.Hops(pass.Fset, p.view, from, way) {
		steps = append(steps, rule.Step{Pos: hop.Pos, Message: hop.String(), InCallee: true})
	}
	return steps
}

// Calls returns the steps to an event in a callee; none for the site's own.
func (p *Package) Calls(pass *rule.Pass, site Site) []rule.Step {
	if site.Way == "" {
		return nil
	}
	return p.Steps(pass, site, route.Describe(site.Instr).Caller+" calls "+pass.Callee(site.Instr))
}
