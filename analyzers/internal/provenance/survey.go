package provenance

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A surveyor lists the flows of a package's own code.
type surveyor struct {
	*Package

	out  *moduleview.Survey
	seen map[moduleview.TextFlow]bool
	fn   *ssa.Function
}

// Contribute leaves out tests, and a dependency's code.
func (p *Package) Contribute(survey *moduleview.Survey) {
	s := &surveyor{Package: p, out: survey, seen: map[moduleview.TextFlow]bool{}}
	for _, fn := range p.calls.Funcs {
		if s.fn = fn; p.calls.Own && !p.files.InTest(fn.Pos()) {
			s.noteSignature()
			for instr := range ssautil.Instructions[ssa.Instruction](fn) {
				s.note(instr)
			}
		}
	}
}

func (s *surveyor) add(from, to place) {
	if flow := (moduleview.TextFlow{From: from, To: to}); from != to && !s.seen[flow] {
		s.seen[flow], s.out.Texts = true, append(s.out.Texts, flow)
	}
}

func (s *surveyor) copy(v ssa.Value, user ssa.Instruction, to place) {
	for _, from := range s.OfOperand(v, user) {
		s.add(from, to)
	}
}

// request describes a place where a client's text is read, and returns it.
func (s *surveyor) request(at token.Pos, caller string) place {
	read := s.ofRequestRead(s.fn, at)
	if flow := (moduleview.TextFlow{From: read}); !s.seen[flow] {
		s.seen[flow] = true
		s.out.Calls = append(s.out.Calls, moduleview.Call{ID: moduleview.CallID(read), At: s.pass.Fset.PositionFor(at, false), Caller: caller})
	}
	return read
}

func (s *surveyor) noteSignature() {
	declared := ssautil.Declared(s.fn)
	if declared == nil {
		return
	}
	isMethod := declared.Signature().Recv() != nil
	for i, param := range s.fn.Params {
		switch {
		case !carriesText(param.Type()):
			if i > 0 && model.IsMessage(param.Type()) && model.IsRPC(s.fn) {
				s.fill(param.Type(), s.request(param.Pos(), declared.Name()), maxNesting)
			}
		case isMethod && i > 0:
			s.add(ofAnyMethod(declared, i), ofFunction(declared, i))
		}
	}
}

func (s *surveyor) note(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if to := ofVariable(instr.Addr); to != 0 && carriesText(instr.Val.Type()) {
			s.copy(instr.Val, instr, to)
		}
	case *ssa.MapUpdate:
		if to := ofVariable(ssautil.Loaded(instr.Map)); to != 0 && carriesText(instr.Value.Type()) {
			s.copy(instr.Value, instr, to)
		}
	case *ssa.Return:
		s.noteReturn(instr)
	case *ssa.FieldAddr:
		s.noteField(instr)
	case *ssa.UnOp, *ssa.Field:
		v := instr.(ssa.Value)
		if p := subjectOf(v).place; p != 0 && s.testsOf(v) != nil {
			s.add(moduleview.TestedText, p)
		}
	case ssa.CallInstruction:
		s.noteCall(instr)
	}
}

// noteReturn leaves out the function's own parameters, which its summary has.
func (s *surveyor) noteReturn(exit *ssa.Return) {
	declared := ssautil.Declared(s.fn)
	if declared == nil || len(exit.Results) == 0 || !carriesText(exit.Results[0].Type()) {
		return
	}
	to := ofFunction(declared, result)
	s.add(moduleview.ConstantText, to)
	for _, from := range s.OfOperand(exit.Results[0], exit) {
		isParam := slices.ContainsFunc(s.passed[declared].Params, func(i int) bool { return ofFunction(declared, i) == from.Tagged(0) })
		if !isParam {
			s.add(from, to)
		}
	}
	if declared.Signature().Recv() != nil {
		s.add(to, ofAnyMethod(declared, result))
	}
}

func (s *surveyor) noteField(address *ssa.FieldAddr) {
	field := ssautil.Field(address)
	switch {
	case field == nil:
	case model.IsRequest(address.X.Type()):
		s.request(address.Pos(), route.Describe(address).Caller)
	case carriesText(field.Type()) && slices.ContainsFunc(usesOf(address), func(use ssa.Instruction) bool { _, isCall := use.(*ssa.Call); return isCall }):
		s.add(moduleview.UnknownText, ofVariable(address))
	}
}

func (s *surveyor) noteCall(call ssa.CallInstruction) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	if callee == nil {
		return
	}
	if s.trace().isRouters(callee, args) {
		s.request(call.Pos(), route.Describe(call).Caller)
	}
	if op := model.Library(callee); op.Verb == model.WithValue && carriesText(ssautil.Unwrap(model.Pick(args, op.Value)).Type()) {
		s.copy(model.Pick(args, op.Value), call, ofContextKey(model.Pick(args, op.Key)))
	}
	for i, arg := range args {
		if filled, ok := ssautil.Unwrap(arg).(*ssa.Alloc); ok && (arg != filled || callee.Signature().TypeParams() != nil) && isBlank(filled, call) && s.trace().readsRequest(call) {
			s.fill(filled.Type(), s.request(call.Pos(), route.Describe(call).Caller), maxNesting)
		}
		switch {
		case isLibrary(callee) || model.Prints(callee) || !carriesText(ssautil.Unwrap(arg).Type()) || ssautil.IsAny(ssautil.SliceElem(arg.Type())):
		case call.Common().IsInvoke():
			s.copy(arg, call, ofAnyMethod(callee, i))
		default:
			s.copy(arg, call, ofFunction(callee, i))
		}
	}
}

// isBlank reports whether a call is the first to be given a variable, and nothing has been put in that but constants. So the call is to fill it.
func isBlank(variable *ssa.Alloc, call ssa.Instruction) bool {
	for _, use := range usesOf(variable) {
		if _, isCall := use.(ssa.CallInstruction); isCall && use != call && ssautil.Reaches(use, call) && !ssautil.Dominates(call, use) {
			return false
		}
	}
	return !slices.ContainsFunc(ssautil.StoredIn(variable), func(v ssa.Value) bool {
		_, isConst := v.(*ssa.Const)
		instr, isMade := v.(ssa.Instruction)
		return !isConst && (!isMade || !ssautil.Dominates(call, instr))
	})
}

// maxNesting is how deep the structs in a request's body are followed.
const maxNesting = 4

// fill has a request flow to each field of a type that it is decoded into.
func (s *surveyor) fill(t types.Type, read place, depth int) {
	for elem, ok := t.Underlying().(interface{ Elem() types.Type }); ok && depth > 0; elem, ok = t.Underlying().(interface{ Elem() types.Type }) {
		if t = elem.Elem(); ssautil.TypeName(t) != nil && !ssautil.IsStruct(ssautil.Elem(t)) { // it may hold itself
			depth--
		}
	}
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && depth > 0 && i < fields.NumFields(); i++ {
		switch field := fields.Field(i); {
		case !field.Exported() || strings.Contains(fields.Tag(i), `json:"-"`):
		case model.IsRestricted(fields.Tag(i)):
			s.add(moduleview.TestedText, ofField(t, field))
		case carriesText(field.Type()):
			s.add(read, ofField(t, field))
		default:
			s.fill(field.Type(), read, depth-1)
		}
	}
}
