package wiring

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Surveyor describes a package for the view. Only a driver that builds one calls for its work.
var Surveyor = &analysis.Analyzer{
	Name:       "pgxlintsurvey",
	Doc:        "list what a package puts in interfaces, for pgxlint",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	ResultType: reflect.TypeFor[moduleview.Surveyor](),
	Run: func(pass *analysis.Pass) (any, error) {
		s := &surveyor{pkg: pass.Pkg, info: pass.TypesInfo, graph: pass.ResultOf[calls.Analyzer].(*calls.Package), files: pass.ResultOf[source.Analyzer].(source.Files)}
		return moduleview.Surveyor(s.survey), nil
	},
}

type surveyor struct {
	pkg   *types.Package
	info  *types.Info
	graph *calls.Package
	files source.Files

	out  moduleview.Survey
	seen map[moduleview.Flow]bool
}

func (s surveyor) survey() *moduleview.Survey {
	s.out = moduleview.Survey{Package: s.pkg.Path(), Program: s.pkg.Name() == "main", Partial: len(s.graph.Gaps()) > 0}
	s.seen = map[moduleview.Flow]bool{}
	s.out.Open = filledByIllTyped(s.graph.IllTyped, s.info)
	s.describeTypes()
	for _, fn := range s.graph.Funcs {
		if !s.files.InTest(fn.Pos()) {
			for instr := range ssautil.Instructions[ssa.Instruction](fn) {
				s.noteFlows(instr)
			}
		}
	}
	return new(s.out) // a pointer into s would keep the whole package in memory
}

func (s *surveyor) noteFlows(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		if v := instr.(ssa.Value); calls.IsPort(v.Type()) && len(*v.Referrers()) > 0 { // "var _ Repo = mock{}" wires nothing
			s.copy(v, calls.TypeHolder(v.Type()))
		}
	case *ssa.Store:
		if calls.IsPort(instr.Val.Type()) {
			s.copy(instr.Val, calls.AddressHolder(instr.Addr, instr.Val.Type()))
		}
	case *ssa.Return:
		for i, result := range instr.Results {
			if calls.IsPort(result.Type()) {
				s.copy(result, calls.ResultHolder(ssautil.Declared(instr.Parent()), i, result.Type()))
			}
		}
	case ssa.CallInstruction:
		s.noteArguments(instr)
	}
}

// noteArguments also takes a type argument to be put in its constraint.
func (s *surveyor) noteArguments(call ssa.CallInstruction) {
	callee := ssautil.Callee(call)
	if callee == nil || callee.Signature().Recv() != nil {
		return
	}
	for i, arg := range call.Common().Args {
		if t := callee.Signature().Params().At(i).Type(); calls.IsPort(t) {
			s.copy(arg, calls.ParameterHolder(callee, i, t))
		}
	}
	for i, arg := range call.Common().StaticCallee().TypeArgs() {
		if param := callee.Signature().TypeParams().At(i); calls.IsPort(param) {
			s.add(calls.TypeHolder(arg), calls.TypeHolder(param))
		}
	}
}

func (s *surveyor) copy(v ssa.Value, to moduleview.Holder) {
	for source := range origin.From(v).Sources() {
		if !ssautil.IsNil(source) || !types.IsInterface(source.Type()) {
			s.add(calls.SourceHolder(source), to)
		}
	}
}

// add leaves out a flow within one interface to the holder of all its values, which has them already.
func (s *surveyor) add(from, to moduleview.Holder) {
	if flow := (moduleview.Flow{From: from, To: to}); (to.Place != "" || from.Type != to.Type) && !s.seen[flow] {
		s.seen[flow], s.out.Flows = true, append(s.out.Flows, flow)
	}
}
