package provenance

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A surveyor lists the flows of a package's own code.
type surveyor struct {
	*Package

	out       *moduleview.Survey
	flows     map[[2]place]bool
	ports     map[moduleview.TextPort]bool
	described map[place]bool
	filled    map[types.Type]bool
}

// Contribute leaves out tests, and a dependency's code.
func (p *Package) Contribute(survey *moduleview.Survey) {
	if !p.calls.Own {
		return
	}
	s := &surveyor{p, survey, map[[2]place]bool{}, map[moduleview.TextPort]bool{}, map[place]bool{}, map[types.Type]bool{}}
	s.noteMessageRules()
	for _, fn := range p.calls.Funcs {
		if p.files.InTest(fn.Pos()) {
			continue
		}
		s.noteTests(fn)
		s.noteMessages(fn)
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			s.note(instr)
			s.noteKeys(instr)
		}
	}
}

// add notes a flow. It becomes a step of findings if it has a name for where the text goes.
func (s *surveyor) add(from, to place, at ssa.Instruction, name string) {
	if s.calls.ReachesDamage {
		from = moduleview.ConstantText
	}
	if from == to || s.flows[[2]place{from, to}] {
		return
	}
	flow := moduleview.TextFlow{From: from, To: to}
	if name != "" && !from.IsRoot() && at.Pos().IsValid() {
		flow.Via = s.describe(s.ofLine(at.Parent(), at.Pos(), name), at.Pos(), at, name)
	}
	s.flows[[2]place{from, to}], s.out.Texts = true, append(s.out.Texts, flow)
}

// describe gives the view a position, in the function of an instruction.
func (s *surveyor) describe(id place, pos token.Pos, in ssa.Instruction, callee string) moduleview.CallID {
	if !s.described[id] {
		s.described[id] = true
		s.out.Calls = append(s.out.Calls, moduleview.Call{
			ID: moduleview.CallID(id), At: s.pass.Fset.PositionFor(pos, false), Caller: route.Describe(in).Caller, Callee: callee,
		})
	}
	return moduleview.CallID(id)
}

// request describes a place where a client's text is read, and returns it.
func (s *surveyor) request(pos token.Pos, in ssa.Instruction) place {
	return place(s.describe(s.ofRequestRead(in.Parent(), pos), pos, in, ""))
}

func (s *surveyor) sources(v ssa.Value, in side, user ssa.Instruction) []place {
	t := s.newTrace()
	t.followOn(in, user, v)
	return t.places()
}

func (s *surveyor) copy(v ssa.Value, user ssa.Instruction, to place, name string) {
	if types.IsInterface(v.Type()) && hidesText(ssautil.Unwrap(v).Type()) {
		s.add(moduleview.UnknownText, to, user, "")
	} else if types.IsInterface(v.Type()) { // the place is filled, even if by a number
		s.add(moduleview.ConstantText, to, user, "")
	}
	for _, in := range sidesOf(ssautil.Unwrap(v).Type()) {
		for _, from := range s.sources(v, in, user) {
			s.add(from, in.of(to), user, name)
		}
	}
}

func (s *surveyor) note(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		s.noteStore(instr)
	case *ssa.MapUpdate:
		if variable := ssautil.Loaded(instr.Map); ofVariable(variable) != 0 {
			s.copy(instr.Key, instr, ofVariable(variable).Keys(), nameOf(variable))
			s.copy(instr.Value, instr, ofVariable(variable), nameOf(variable))
		}
	case *ssa.Return:
		s.noteReturn(instr)
	case *ssa.FieldAddr:
		s.noteField(instr)
	case *ssa.ChangeType:
		s.noteConversion(instr)
	case ssa.CallInstruction:
		if ssautil.Callee(instr) != nil {
			s.noteCall(instr)
		}
	}
}

// nameOf returns that of a field or a global.
func nameOf(variable ssa.Value) string {
	field := ssautil.Field(variable)
	if field == nil {
		return variable.Name()
	}
	if owner := ssautil.TypeName(holderOf(variable).Type()); owner != nil {
		return owner.Name() + "." + field.Name()
	}
	return field.Name()
}

func (s *surveyor) noteStore(store *ssa.Store) {
	if !carriesText(store.Val.Type()) && !hasKeys(store.Val.Type()) || ofVariable(store.Addr) == 0 {
		return
	}
	to := ofVariable(store.Addr)
	s.copy(store.Val, store, to, nameOf(store.Addr))
	// f.Sort = quote(f.Sort)
	if call, _ := ssautil.Producer(origin.Sole(store.Val)); call != nil &&
		slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool { return slices.Contains(s.Of(arg), to) }) && !slices.Contains(s.Of(store.Val), to) {
		s.markTested(to)
	}
}

// noteReturn leaves out the function's own parameters, which its summary has.
func (s *surveyor) noteReturn(exit *ssa.Return) {
	declared := ssautil.Declared(exit.Parent())
	if declared == nil {
		return
	}
	for i, result := range exit.Results {
		for _, in := range sidesOf(result.Type()) {
			to := in.of(ofFunction(declared, moduleview.ResultSlot(i)))
			s.add(moduleview.ConstantText, to, exit, "")
			for _, from := range s.sources(result, in, exit) {
				if !slices.ContainsFunc(s.summaryOf(declared).Passes, func(way passage) bool {
					return way.From.of(ofFunction(declared, moduleview.Slot(way.Param))) == from.Tagged(0)
				}) {
					s.add(from, to, exit, "")
				}
			}
		}
	}
}

func (s *surveyor) noteField(address *ssa.FieldAddr) {
	field := ssautil.Field(address)
	switch {
	case field == nil:
	case model.IsRequest(address.X.Type()):
		s.request(address.Pos(), address)
	case carriesText(field.Type()) && slices.ContainsFunc(usesOf(address), func(use ssa.Instruction) bool { _, isCall := use.(*ssa.Call); return isCall }):
		s.add(moduleview.UnknownText, ofVariable(address), address, "")
	}
}

// noteConversion copies the fields of one struct to those of another.
func (s *surveyor) noteConversion(conversion *ssa.ChangeType) {
	from, to := conversion.X.Type(), conversion.Type()
	if fields, ok := ssautil.Elem(from).Underlying().(*types.Struct); ok && ssautil.IsStruct(ssautil.Elem(to)) {
		for i := range fields.NumFields() {
			if field := fields.Field(i); model.IsRestricted(reflect.StructTag(fields.Tag(i))) {
				s.add(moduleview.ConstantText, ofField(to, field), conversion, "")
			} else if carriesText(field.Type()) {
				s.add(ofField(from, field), ofField(to, field), conversion, "")
			}
		}
	}
}

func (s *surveyor) noteCall(call ssa.CallInstruction) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	if isRouters(callee, args) {
		s.request(call.Pos(), call)
	}
	if op := model.Library(callee); op.Verb == model.WithValue && ofContextKey(model.Pick(args, op.Key)) != 0 {
		s.copy(model.Pick(args, op.Value), call, ofContextKey(model.Pick(args, op.Key)), "a context")
	}
	if call.Value() != nil {
		for _, filled := range s.decodedTypes(call.Value()) {
			s.fill(filled, s.request(call.Pos(), call))
		}
	}
	if isLibrary(callee) {
		return
	}
	for i, arg := range args {
		if sidesOf(arg.Type()) != nil && !ssautil.IsAny(ssautil.SliceElem(arg.Type())) {
			s.notePort(call, moduleview.Slot(i))
			s.copy(arg, call, ofCallee(call, moduleview.Slot(i)), route.Describe(call).Callee)
		}
	}
	for i := range callee.Signature().Results().Len() {
		if sidesOf(callee.Signature().Results().At(i).Type()) != nil {
			s.notePort(call, moduleview.ResultSlot(i))
		}
	}
}

func (s *surveyor) notePort(call ssa.CallInstruction, slot moduleview.Slot) {
	if port := portOf(call, slot); !port.Holder.IsZero() && !s.ports[port] {
		s.ports[port], s.out.TextPorts = true, append(s.out.TextPorts, port)
	}
}
