package ownership

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/export"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A summariser analyses each declaration on first need, and so tells the evaluator what its callees do.
type summariser struct {
	pass      *analysis.Pass
	graph     *calls.Package
	evaluator *effects.Evaluator
	files     source.Files
	survey    *pools.Survey
	routes    *route.Recorder // nil in a dependency: steps stay in the user's code
	gaps      incomplete.Log  // besides those of the declarations

	decls     map[*ssa.Function]*lifetime.Decl // nil while in progress
	summaries map[*ssa.Function]*summary.Func
	forTests  map[*summary.Func]*summary.Func
	byObject  map[types.Object]*summary.Func // for what has no body here: imported, refused, or a module
	boxed     map[string]*types.TypeName     // the types that this package puts in interfaces

	// From the imports:
	methodSets map[string]func() *summary.MethodSet
	programs   []pools.Program
}

func newSummariser(pass *analysis.Pass) *summariser {
	s := &summariser{
		pass: pass, graph: pass.ResultOf[calls.Analyzer].(*calls.Package), files: pass.ResultOf[source.Analyzer].(source.Files), survey: new(pools.Survey),
		decls: map[*ssa.Function]*lifetime.Decl{}, summaries: map[*ssa.Function]*summary.Func{}, boxed: map[string]*types.TypeName{},
		forTests: map[*summary.Func]*summary.Func{}, byObject: map[types.Object]*summary.Func{}, methodSets: map[string]func() *summary.MethodSet{},
	}
	s.evaluator = effects.NewEvaluator(s, s.graph.Declarations)
	if pass.Module == nil || pass.Module.Version == "" {
		s.routes = route.NewRecorder(pass.Fset)
	}
	for _, imported := range pass.Pkg.Imports() {
		var theirs exports
		if pass.ImportPackageFact(imported, &theirs) {
			s.programs = append(s.programs, theirs.Program)
			s.learnMethodSets(theirs.Boxed, func(into *methodSets) { pass.ImportPackageFact(imported, into) })
		}
	}
	return s
}

// learnMethodSets notes how to read those of a package's boxed types, should one be needed.
func (s *summariser) learnMethodSets(boxed []string, read func(into *methodSets)) {
	for i, name := range boxed {
		if s.methodSets[name] == nil {
			s.methodSets[name] = sync.OnceValue(func() *summary.MethodSet {
				var theirs methodSets
				read(&theirs)
				return theirs.Sets[i]
			})
		}
	}
}

// declOf analyses a declaration, callees first. It returns nil for one that is in progress, or that it gives up on.
func (s *summariser) declOf(decl *ssa.Function) *lifetime.Decl {
	if _, begun := s.decls[decl]; !begun {
		s.decls[decl] = nil
		if s.decls[decl] = s.evaluate(decl); s.decls[decl] == nil {
			s.summaries[decl] = export.Unknown(decl.Signature)
		}
	}
	return s.decls[decl]
}

// evaluate returns nil if it gives up.
func (s *summariser) evaluate(decl *ssa.Function) (f *lifetime.Decl) {
	s.attempt(decl, func() error {
		body, err := s.evaluator.Evaluate(decl)
		if err == nil {
			f = lifetime.Follow(body)
		}
		return err
	})
	return f
}

// summaryOf summarises a declaration on first need: many, such as tests, have no caller.
// It returns nil for one that is in progress.
func (s *summariser) summaryOf(decl *ssa.Function) *summary.Func {
	if f := s.declOf(decl); f != nil && s.summaries[decl] == nil {
		s.summaries[decl] = s.summarise(f)
	}
	return s.summaries[decl]
}

func (s *summariser) summarise(f *lifetime.Decl) (does *summary.Func) {
	s.attempt(f.Decl, func() (err error) {
		does, err = export.Summarise(f, s.routes)
		return err
	})
	if does == nil {
		return export.Unknown(f.Decl.Signature)
	}
	return does
}

// attempt records an error or a panic as a gap.
func (s *summariser) attempt(decl *ssa.Function, work func() error) {
	pos := cmp.Or(decl.Pos(), s.pass.Files[0].Package)
	s.gaps.Guard(pos, func() {
		if err := work(); err != nil {
			s.gaps.Add(pos, "%s: %v", decl.Name(), err)
		}
	})
}

// Summary spares a test what it has no use for.
func (s *summariser) Summary(caller *ssa.Function, callee *types.Func) (*summary.Func, bool) {
	does, isLibrary := s.find(caller, callee)
	if does == nil || caller == nil || !s.files.InTest(caller.Pos()) {
		return does, isLibrary
	}
	if s.forTests[does] == nil {
		s.forTests[does] = export.ForTests(does)
	}
	return s.forTests[does], false
}

// find does not follow a recursive call: what that shows would depend on where the analysis enters the cycle.
func (s *summariser) find(caller *ssa.Function, callee *types.Func) (does *summary.Func, isLibrary bool) {
	switch body := s.graph.Body(callee); {
	case callee == nil:
	case callee.Pkg() != s.pass.Pkg:
		does = s.importedSummary(callee)
	case body != nil && caller != nil && s.graph.IsRecursive(caller, body):
		return nil, false
	case body != nil:
		return s.summaryOf(body), false
	case slices.Contains(s.graph.Refused, callee):
		s.byObject[callee] = cmp.Or(s.byObject[callee], s.unread(callee))
		does = s.byObject[callee]
	default:
		return s.find(caller, s.graph.Implementation(callee))
	}
	return does, does == nil
}

func (s *summariser) unread(fn *types.Func) *summary.Func {
	if sketch, dropped := s.graph.Dropped[fn]; dropped {
		return export.Dropped(fn.Signature(), sketch.Halts)
	}
	return export.Unknown(fn.Signature())
}

func (s *summariser) importedSummary(obj types.Object) *summary.Func {
	does, known := s.byObject[obj]
	if !known {
		if does = new(summary.Func); obj.Pkg() == nil || !s.pass.ImportObjectFact(obj, does) {
			does = nil
		}
		s.byObject[obj] = does
	}
	return does
}

// Targets knows none: a fact must not depend on the module view.
func (*summariser) Targets(moduleview.Holder, string) effects.Targets { return effects.Targets{} }

func (s *summariser) Box(typ *types.TypeName) string {
	name := ssautil.QualifiedName(typ)
	s.boxed[name] = cmp.Or(s.boxed[name], typ)
	return name
}

func (s *summariser) Method(caller *ssa.Function, typeName, name string) (summary.Method, bool) {
	if typ := s.boxed[typeName]; typ != nil {
		method, ok := calls.MethodOf(typ, name)
		if !ok {
			return summary.Method{}, true
		}
		does, _ := s.Summary(caller, method.Func)
		return summary.Method{Name: name, Via: method.Via, Summary: does, Holder: method.Holder}, true
	}
	if s.methodSets[typeName] == nil {
		return summary.Method{}, false
	}
	set := s.methodSets[typeName]()
	if i, found := slices.BinarySearchFunc(set.Methods, name, func(m summary.Method, name string) int { return strings.Compare(m.Name, name) }); found {
		return set.Methods[i], true
	}
	return summary.Method{}, true
}

func (s *summariser) Module(reader *ssa.Function, variable *ssa.Global) *summary.Func {
	if variable.Pkg.Pkg != s.pass.Pkg {
		return s.importedSummary(variable.Object())
	}
	initializer := variable.Pkg.Func("init")
	if reader == initializer || s.declOf(initializer) == nil {
		return nil
	}
	if s.byObject[variable.Object()] == nil {
		s.byObject[variable.Object()] = export.Module(s.decls[initializer], variable)
	}
	return s.byObject[variable.Object()]
}
