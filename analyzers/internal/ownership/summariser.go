package ownership

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/export"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A summariser analyses each declaration on first need, and so tells the evaluator what its callees do.
type summariser struct {
	pass      *analysis.Pass
	graph     *calls.Package
	evaluator *effects.Evaluator
	gaps      *incomplete.Log

	decls     map[*ssa.Function]*lifetime.Decl // nil while in progress
	summaries map[*ssa.Function]*summary.Func
	byObject  map[types.Object]*summary.Func // for what has no body here: imported, refused, or a module
	boxed     map[string]*types.TypeName     // the types that this package puts in interfaces

	// From the imports:
	methodSets map[string]*summary.MethodSet
	programs   []pools.Program
}

func newSummariser(pass *analysis.Pass, graph *calls.Package, gaps *incomplete.Log) *summariser {
	s := &summariser{
		pass: pass, graph: graph, gaps: gaps,
		decls: map[*ssa.Function]*lifetime.Decl{}, summaries: map[*ssa.Function]*summary.Func{}, boxed: map[string]*types.TypeName{},
		byObject: map[types.Object]*summary.Func{}, methodSets: map[string]*summary.MethodSet{},
	}
	s.evaluator = effects.NewEvaluator(s)
	for _, imported := range pass.Pkg.Imports() {
		var theirs exports
		if pass.ImportPackageFact(imported, &theirs) {
			s.programs = append(s.programs, theirs.Program)
			for _, set := range theirs.MethodSets {
				s.methodSets[set.Type] = set
			}
		}
	}
	return s
}

// declOf analyses a declaration, callees first. It returns nil for one that is in progress, or that it gives up on.
func (s *summariser) declOf(decl *ssa.Function) *lifetime.Decl {
	if _, begun := s.decls[decl]; !begun {
		s.decls[decl] = nil
		s.attempt(decl, func() error {
			body, err := s.evaluator.Evaluate(decl)
			if err == nil {
				s.decls[decl] = lifetime.Follow(body)
				s.gaps.Include(s.decls[decl].Gaps())
			}
			return err
		})
		if s.decls[decl] == nil {
			s.summaries[decl] = export.Unknown(decl.Signature)
		}
	}
	return s.decls[decl]
}

// summaryOf summarises a declaration on first need: many, such as tests, have no caller.
// It returns nil for one that is in progress.
func (s *summariser) summaryOf(decl *ssa.Function) *summary.Func {
	if f := s.declOf(decl); f != nil && s.summaries[decl] == nil {
		s.summaries[decl] = export.Unknown(decl.Signature) // stays if that panics
		s.attempt(decl, func() (err error) {
			s.summaries[decl], err = export.Summarise(f)
			return err
		})
	}
	return s.summaries[decl]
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

// Summary does not follow a recursive call: what that shows would depend on where the analysis enters the cycle.
func (s *summariser) Summary(caller *ssa.Function, callee *types.Func) (does *summary.Func, isLibrary bool) {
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
		return s.Summary(caller, s.graph.Implementation(callee))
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
		return summary.Method{Name: name, Via: method.Via, Summary: does}, true
	}
	set := s.methodSets[typeName]
	if set == nil {
		return summary.Method{}, false
	}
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
