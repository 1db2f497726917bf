package wiring

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"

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

	out      moduleview.Survey
	seen     map[moduleview.Flow]bool
	operands []*ssa.Value
}

func (s surveyor) survey() *moduleview.Survey {
	s.out = moduleview.Survey{Package: s.pkg.Path(), Program: s.pkg.Name() == "main", Partial: len(s.graph.Gaps()) > 0}
	s.seen = map[moduleview.Flow]bool{}
	s.out.Open = filledByIllTyped(s.graph.IllTyped, s.info)
	for _, imported := range s.pkg.Imports() {
		if !model.IsStandardPath(imported.Path()) {
			s.out.Imports = append(s.out.Imports, imported.Path())
		}
	}
	s.describeTypes()
	s.noteHabits()
	s.checkDeclarations()
	for _, fn := range s.graph.Funcs {
		if !s.files.InTest(fn.Pos()) {
			for instr := range ssautil.Instructions[ssa.Instruction](fn) {
				s.noteFlows(instr)
				s.noteFuncValues(instr)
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
		} else if box, ok := v.(*ssa.MakeInterface); ok { // fx.As(new(Repo))
			s.noteAsserted(ssautil.Elem(box.X.Type()))
		}
	case *ssa.TypeAssert:
		s.noteAsserted(instr.AssertedType)
	case *ssa.FieldAddr:
		if t := ssautil.Elem(instr.Type()); calls.IsPort(t) && isPassedOn(instr) {
			s.add(calls.TypeHolder(t), calls.AddressHolder(instr, t))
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

func (s *surveyor) noteAsserted(t types.Type) {
	if calls.IsPort(t) && !slices.Contains(s.out.Asserted, calls.TypeHolder(t).Type) {
		s.out.Asserted = append(s.out.Asserted, calls.TypeHolder(t).Type)
	}
}

// isPassedOn reports whether an address is used for more than a load or a store.
func isPassedOn(address ssa.Value) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		store, stores := use.(*ssa.Store)
		_, loads := use.(*ssa.UnOp)
		return !loads && (!stores || store.Val == address)
	})
}

// noteFuncValues lets a function that is taken as a value, as a DI container's constructor is, be given anything.
func (s *surveyor) noteFuncValues(instr ssa.Instruction) {
	s.operands = instr.Operands(s.operands[:0])
	call, isCall := instr.(ssa.CallInstruction)
	for _, operand := range s.operands {
		fn, ok := (*operand).(*ssa.Function)
		if !ok || isCall && operand == &call.Common().Value || ssautil.Declared(fn) == nil {
			continue
		}
		for i := range fn.Signature.Params().Len() {
			if t := fn.Signature.Params().At(i).Type(); calls.IsPort(t) {
				s.add(calls.TypeHolder(t), calls.ParameterHolder(ssautil.Declared(fn), i, t))
			}
		}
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
		} else if results := callee.Signature().Results(); results.Len() > 0 && results.At(0).Type() == param { // container.Get[Repo]()
			s.noteAsserted(arg)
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
