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

	decls     map[*ssa.Function]*lifetime.Decl
	summaries map[*ssa.Function]*summary.Func // nil while in progress
	boxed     map[string]*types.TypeName      // the types that this package puts in interfaces

	// From the imports:
	imported   map[types.Object]*summary.Func
	methodSets map[string]*summary.MethodSet
	programs   []pools.Program
}

func newSummariser(pass *analysis.Pass, graph *calls.Package, gaps *incomplete.Log) *summariser {
	s := &summariser{
		pass: pass, graph: graph, gaps: gaps,
		decls: map[*ssa.Function]*lifetime.Decl{}, summaries: map[*ssa.Function]*summary.Func{}, boxed: map[string]*types.TypeName{},
		imported: map[types.Object]*summary.Func{}, methodSets: map[string]*summary.MethodSet{},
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

// summaryOf analyses a declaration, callees first. It returns nil for one that is in progress.
func (s *summariser) summaryOf(decl *ssa.Function) *summary.Func {
	if does, begun := s.summaries[decl]; begun {
		return does
	}
	s.summaries[decl] = nil
	pos := cmp.Or(decl.Pos(), s.pass.Files[0].Package)
	s.gaps.Guard(pos, func() {
		body, err := s.evaluator.Evaluate(decl)
		if err != nil {
			s.gaps.Add(pos, "%s: %v", decl.Name(), err)
			return
		}
		f := lifetime.Follow(body)
		s.gaps.Include(f.Gaps())
		does, err := export.Summarise(f)
		if err != nil {
			s.gaps.Add(pos, "%s: %v", decl.Name(), err)
		}
		s.summaries[decl], s.decls[decl] = does, f
	})
	if s.summaries[decl] == nil {
		s.summaries[decl] = export.Unknown(decl.Signature)
	}
	return s.summaries[decl]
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
		does = export.Unknown(callee.Signature())
	default:
		return s.Summary(caller, s.graph.Implementation(callee))
	}
	return does, does == nil
}

func (s *summariser) importedSummary(obj types.Object) *summary.Func {
	does, known := s.imported[obj]
	if !known {
		if does = new(summary.Func); obj.Pkg() == nil || !s.pass.ImportObjectFact(obj, does) {
			does = nil
		}
		s.imported[obj] = does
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
	if reader == initializer {
		return nil
	}
	if s.summaryOf(initializer); s.decls[initializer] == nil {
		return nil
	}
	return export.Module(s.decls[initializer], variable)
}
