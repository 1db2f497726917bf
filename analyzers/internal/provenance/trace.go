package provenance

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A trace is one question about some values.
type trace struct {
	*Package

	solver origin.Trace[state]
	nested bool // it is one of [Package.requestsOf], which looks past tests and must not start another

	at    ssa.Value // the value at hand
	state state     // of that

	found  []place
	params []given
}

type state struct {
	side     side
	untested bool // see [Package.isUntested]
}

// given is the text of a parameter.
type given struct {
	param *ssa.Parameter
	side  side
}

// maxSteps bounds a trace, since a function may ask for one at each instruction.
const maxSteps = 500

func (p *Package) newTrace() *trace {
	t := &trace{Package: p}
	t.solver.IsSolved = func(v ssa.Value) bool {
		_, isJoin := v.(*ssa.Phi)
		return isJoin || ssautil.Cell(ssautil.Loaded(v)) != nil
	}
	return t
}

// places returns those of all that is followed.
func (t *trace) places() []place {
	steps := 0
	for t.at, t.state = range t.solver.Sources() {
		if steps++; steps > maxSteps {
			break
		}
		if t.isEnum(t.at.Type()) {
			t.add(moduleview.EscapedText)
		}
		if !t.nested && !t.state.untested && t.testsOf(t.at, t.state.side) != nil {
			t.add(moduleview.ConstantText)
		} else {
			t.step()
		}
	}
	slices.Sort(t.found)
	return slices.Compact(t.found)
}

func (t *trace) add(p place) { t.found = append(t.found, p) }

// reach adds a plain place.
func (t *trace) reach(p place) {
	if p = t.state.side.of(p); t.state.untested {
		p = p.Tagged(moduleview.Untested)
	}
	t.add(p)
}

// follow asks for the operands of an instruction, which may be nil.
func (t *trace) follow(user ssa.Instruction, operands ...ssa.Value) {
	t.followOn(t.state.side, user, operands...)
}

func (t *trace) followOn(in side, user ssa.Instruction, operands ...ssa.Value) {
	for _, v := range operands {
		if printer := printerOf(v, user); printer != nil {
			t.result(ofFunction(printer, moduleview.ResultSlot(0)), t.summaryOf(printer), 0, nil, []ssa.Value{v})
			continue
		}
		if t.isVetted(v, in, user) {
			t.add(moduleview.ConstantText)
			continue
		}
		if t.isEnum(v.Type()) {
			t.add(moduleview.EscapedText)
		}
		untested := t.state.untested && subjectOf(v, in) == subjectOf(t.at, t.state.side) || user != nil && t.isUntested(v, in, user)
		t.solver.FollowIn(state{in, untested}, v)
	}
}

func (t *trace) step() {
	switch v := t.at.(type) {
	case *ssa.Const:
		t.add(moduleview.ConstantText)
	case *ssa.Phi:
		for i, edge := range v.Edges {
			t.copy(ssautil.EdgeOf(v, i), edge)
		}
	case *ssa.Parameter:
		t.parameter(v)
	case *ssa.BinOp:
		t.follow(v, v.X, v.Y)
	case *ssa.Field, *ssa.FieldAddr, *ssa.Global:
		t.variable(v)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		t.contents(v)
	case *ssa.Convert:
		if carriesText(v.X.Type()) {
			t.follow(v, v.X)
		} else {
			t.add(moduleview.ConstantText)
		}
	default:
		t.derived(v)
	}
}

// copy follows what the value at hand may be, and so has its tests.
func (t *trace) copy(user ssa.Instruction, v ssa.Value) {
	if t.state.untested && len(t.testsOf(ssautil.Unwrap(v), t.state.side)) <= len(t.testsOf(t.at, t.state.side)) {
		t.solver.FollowIn(t.state, v)
	} else {
		t.follow(user, v)
	}
}

func (t *trace) derived(v ssa.Value) {
	user, _ := v.(ssa.Instruction)
	if call, i := ssautil.Producer(v); call != nil {
		t.call(call, i)
		return
	}
	if ssautil.Cell(ssautil.Loaded(v)) != nil {
		copied, isSource := ssautil.CopiedFrom(v)
		for _, stored := range copied {
			t.copy(nil, stored)
		}
		if !isSource {
			return
		}
	}
	if whole, in := wholeOf(v, t.state.side); whole != nil {
		t.followOn(in, user, whole)
	} else {
		t.add(moduleview.UnknownText)
	}
}

func (t *trace) parameter(param *ssa.Parameter) {
	fn := param.Parent()
	index := slices.Index(fn.Params, param)
	switch declared, callers := ssautil.Declared(fn), t.declarationOf(fn).callers[fn]; {
	case declared != nil:
		t.params = append(t.params, given{param, t.state.side})
		t.reach(ofFunction(declared, moduleview.Slot(index)))
	case callers != nil:
		for _, call := range callers {
			t.follow(call, call.Common().Args[index])
		}
	case iterated(param) != nil:
		t.derived(param)
	default: // a callback's, which may well be given constants
		t.add(moduleview.ConstantText)
	}
}

func (t *trace) variable(v ssa.Value) {
	field := ssautil.Field(v)
	switch {
	case ofVariable(v) == 0: // of a type parameter
		t.add(moduleview.UnknownText)
	case field == nil:
		t.reach(ofVariable(v))
	case model.IsRequest(holderOf(v).Type()):
		t.request(v.(ssa.Instruction), holderOf(v), field)
	case model.IsResponse(holderOf(v).Type()):
		t.add(moduleview.UnknownText)
	case model.IsStandardPath(pathOf(field)): // a URL's, or a form's
		t.follow(v.(ssa.Instruction), holderOf(v))
	case model.IsRestricted(tagOf(v)), isTypeParam(field.Origin().Type()): // a container's would mix all its uses
		t.add(moduleview.ConstantText)
	case tagOf(v) != "": // reflection may fill it
		t.add(moduleview.UnknownText)
		fallthrough
	default:
		t.reach(ofVariable(v))
	}
}

// contents follows what is put into a variable, a map, a slice or a buffer.
func (t *trace) contents(holder ssa.Value) {
	t.add(moduleview.ConstantText) // it starts empty
	if isBusy(holder) {
		return
	}
	if _, isMap := holder.(*ssa.MakeMap); !isMap {
		t.follow(nil, ssautil.StoredIn(holder)...)
	}
	for _, use := range usesOf(holder) {
		switch use := use.(type) {
		case *ssa.MapUpdate:
			if t.state.side == inKeys {
				t.followOn(inValues, use, use.Key)
			} else {
				t.follow(use, use.Value)
			}
		case *ssa.Call:
			switch op := model.Library(ssautil.Callee(use)); {
			case op.Transfer == model.AppendsFormat:
				t.format(use, model.Pick(use.Call.Args, op.Value))
			case op.Transfer == model.AppendsText:
				t.follow(use, use.Call.Args[1:]...)
			case op.Transfer != 0 || !ssautil.PointsToVariable(holder.Type()):
			case t.decodesRequest(use, holder):
				t.add(t.ofRequestRead(use.Parent(), use.Pos()))
			default:
				t.add(moduleview.UnknownText)
			}
		}
	}
}

// isBusy reports whether a value has too many uses to go through them at each.
func isBusy(v ssa.Value) bool { return len(*v.Referrers()) > maxSteps }

// usesOf returns those of a value, also where it is put in an interface or among variadic arguments.
func usesOf(v ssa.Value) (uses []ssa.Instruction) {
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case *ssa.MakeInterface:
			uses = append(uses, usesOf(use)...)
		case *ssa.Store:
			if list := ssautil.VariadicOf(use); list != nil {
				uses = append(uses, *list.Referrers()...)
			}
		default:
			uses = append(uses, use)
		}
	}
	return uses
}
