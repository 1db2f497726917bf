package provenance

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A trace is one question about some values. Its state is whether a test of the value at hand is known to have failed.
type trace struct {
	*Package
	origin.Trace[bool]

	passed func(*types.Func) passes
	user   ssa.Instruction // of the values that it starts from; may be nil
	nested bool            // it is on behalf of another, which it must not ask about in turn

	found  []place
	params []*ssa.Parameter
}

func (p *Package) newTrace(passed func(*types.Func) passes) *trace {
	t := &trace{Package: p, passed: passed}
	t.IsSolved = func(v ssa.Value) bool { _, isJoin := v.(*ssa.Phi); return isJoin || p.testsOf(v) != nil }
	return t
}

func (t *trace) places(values ...ssa.Value) []place {
	t.follow(t.user, values...)
	for v, failed := range t.Sources() {
		switch phi, isJoin := v.(*ssa.Phi); {
		case !failed && t.testsOf(v) != nil:
			t.found = append(t.found, moduleview.ConstantText)
		case isJoin:
			for i, edge := range phi.Edges {
				t.FollowIn(failed || t.isUntested(edge, ssautil.EdgeOf(phi, i), phi.Block()), edge)
			}
		default:
			t.step(v, failed)
		}
	}
	slices.Sort(t.found)
	return slices.Compact(t.found)
}

func (t *trace) follow(user ssa.Instruction, operands ...ssa.Value) {
	for _, v := range operands {
		t.FollowIn(user != nil && t.isUntested(v, user, nil), v)
	}
}

func (t *trace) reach(p place, failed bool) {
	if failed {
		p = p.Tagged(moduleview.Untested)
	}
	t.found = append(t.found, p)
}

func (t *trace) step(v ssa.Value, failed bool) {
	instr, _ := v.(ssa.Instruction)
	switch v := v.(type) {
	case *ssa.Const:
		t.found = append(t.found, moduleview.ConstantText)
	case *ssa.Parameter:
		t.parameter(v, failed)
	case *ssa.BinOp:
		t.follow(v, v.X, v.Y)
	case *ssa.Call:
		t.call(v, v)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok && v.Index == 0 {
			t.call(call, v)
		} else if ok {
			t.found = append(t.found, moduleview.UnknownText)
		} else {
			t.follow(v, v.Tuple)
		}
	case *ssa.UnOp:
		t.load(v, failed)
	case *ssa.Field, *ssa.FieldAddr, *ssa.Global:
		t.variable(v, failed)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		t.contents(v)
	case *ssa.Convert:
		if !carriesText(v.X.Type()) {
			t.found = append(t.found, moduleview.ConstantText)
			return
		}
		t.follow(v, v.X)
	case *ssa.Slice, *ssa.Index, *ssa.IndexAddr, *ssa.Lookup, *ssa.Range, *ssa.Next, *ssa.TypeAssert:
		t.follow(instr, *instr.Operands(nil)[0])
	default:
		t.found = append(t.found, moduleview.UnknownText)
	}
}

func (t *trace) parameter(param *ssa.Parameter, failed bool) {
	t.params = append(t.params, param)
	fn := param.Parent()
	index := slices.Index(fn.Params, param)
	if declared := ssautil.Declared(fn); declared != nil {
		t.reach(ofFunction(declared, index), failed)
		return
	}
	sites := literalCalls(fn)
	for _, call := range sites {
		t.follow(call, call.Common().Args[index])
	}
	if sites == nil {
		t.found = append(t.found, moduleview.UnknownText)
	}
}

// literalCalls returns the calls of a function literal in the declaration around it.
func literalCalls(literal *ssa.Function) (sites []ssa.CallInstruction) {
	for _, fn := range ssautil.Family(literal.Parent()) {
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			if common := call.Common(); !common.IsInvoke() && ssautil.FuncOf(origin.Sole(common.Value)) == literal {
				sites = append(sites, call)
			}
		}
	}
	return sites
}

func (t *trace) load(load *ssa.UnOp, failed bool) {
	if load.Op != token.MUL {
		t.found = append(t.found, moduleview.UnknownText)
	} else if cell := ssautil.Cell(load.X); cell != nil {
		t.FollowIn(failed, cell)
	} else {
		t.FollowIn(failed, load.X)
	}
}

func (t *trace) variable(v ssa.Value, failed bool) {
	field := ssautil.Field(v)
	switch {
	case field == nil && ofVariable(v) == 0: // of a type parameter
		t.found = append(t.found, moduleview.UnknownText)
	case field == nil:
		t.reach(ofVariable(v), failed)
	case model.IsRequest(holderOf(v).Type()):
		t.request(v.(ssa.Instruction), field.Name())
	case model.IsStandardPath(pathOf(field)): // a URL's, or a form's
		t.follow(v.(ssa.Instruction), holderOf(v))
	default:
		if t.reach(ofVariable(v), failed); tagOf(holderOf(v).Type(), field) != "" { // reflection may fill it
			t.found = append(t.found, moduleview.UnknownText)
		}
	}
}

func tagOf(owner types.Type, field *types.Var) string {
	if fields, ok := ssautil.Elem(owner).Underlying().(*types.Struct); ok {
		return fields.Tag(max(0, slices.Index(slices.Collect(fields.Fields()), field)))
	}
	return ""
}

func (t *trace) request(at ssa.Instruction, member string) {
	if model.GivesClientText(member) {
		t.found = append(t.found, t.ofRequestRead(at.Parent(), at.Pos()))
	} else {
		t.found = append(t.found, moduleview.UnknownText)
	}
}

// contents follows what is put into a variable, a map, a slice or a buffer.
func (t *trace) contents(holder ssa.Value) {
	t.found = append(t.found, moduleview.ConstantText) // it starts empty
	t.follow(nil, ssautil.StoredIn(holder)...)
	for _, use := range usesOf(holder) {
		switch use := use.(type) {
		case *ssa.MapUpdate:
			t.follow(use, use.Key)
		case *ssa.Call:
			switch op := model.Library(ssautil.Callee(use)); {
			case op.Transfer == model.AppendsText || op.Transfer == model.AppendsFormat:
				t.follow(use, use.Call.Args[1:]...)
			case op.Transfer != 0 || !ssautil.PointsToVariable(holder.Type()):
			case t.readsRequest(use):
				t.request(use, "")
			default:
				t.found = append(t.found, moduleview.UnknownText)
			}
		}
	}
}

// usesOf returns those of a value, also where it is put in an interface or among variadic arguments.
func usesOf(v ssa.Value) (uses []ssa.Instruction) {
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case *ssa.MakeInterface:
			uses = append(uses, usesOf(use)...)
		case *ssa.Store:
			if element, ok := use.Addr.(*ssa.IndexAddr); ok && ssautil.IsVarargs(element.X) {
				for _, whole := range *element.X.Referrers() {
					if slice, ok := whole.(*ssa.Slice); ok {
						uses = append(uses, *slice.Referrers()...)
					}
				}
			}
		default:
			uses = append(uses, use)
		}
	}
	return uses
}

func isLibrary(fn *types.Func) bool {
	return fn.Pkg() == nil || model.IsStandardPath(fn.Pkg().Path()) || model.TextWorkOf(fn) != 0
}

func (t *trace) call(call *ssa.Call, v ssa.Value) {
	if _, isBuiltin := call.Call.Value.(*ssa.Builtin); isBuiltin {
		t.follow(call, call.Call.Args...)
		return
	}
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	switch work := model.TextWorkOf(callee); {
	case callee == nil:
		t.literal(call)
	case work == model.Escapes:
		t.found = append(t.found, moduleview.EscapedText)
	case work == model.Encodes, callee.Name() == "String" && len(args) == 1 && isPlainValue(args[0].Type()):
		t.found = append(t.found, moduleview.ConstantText)
	case model.Library(callee).Verb == model.ContextValue:
		t.reach(ofContextKey(model.Pick(args, model.Second)), false)
	case t.isRouters(callee, args):
		t.request(call, callee.Name())
	case work == model.Carries:
		t.follow(call, slices.DeleteFunc(slices.Clone(ssautil.Spread(args)), func(arg ssa.Value) bool { return !mayCarry(ssautil.Unwrap(arg).Type()) })...)
	case call.Call.IsInvoke():
		t.found = append(t.found, ofAnyMethod(callee, result))
	case len(args) == 1 && model.IsMessage(args[0].Type()) && strings.HasPrefix(callee.Name(), "Get"):
		t.getter(args[0].Type(), strings.TrimPrefix(callee.Name(), "Get"), v)
	default:
		t.found = append(t.found, ofFunction(callee, result))
		for _, i := range t.passed(callee).Params {
			t.follow(call, args[i])
		}
	}
}

func (t *trace) literal(call *ssa.Call) {
	if fn := ssautil.FuncOf(origin.Sole(call.Call.Value)); fn != nil && fn.Parent() != nil {
		t.follow(nil, slices.Collect(ssautil.Returned(fn, 0))...)
	} else {
		t.found = append(t.found, moduleview.UnknownText)
	}
}

// getter stands for one of protobuf's, whose bodies are not read.
func (t *trace) getter(message types.Type, name string, v ssa.Value) {
	field, _, _ := types.LookupFieldOrMethod(message, true, nil, name)
	if field, ok := field.(*types.Var); ok {
		t.reach(ofField(message, field), t.testsOf(v) != nil)
	}
	t.found = append(t.found, moduleview.UnknownText)
}

// isRouters reports whether a function is a request's method, or one of a library that takes nothing but a request and keys.
func (t *trace) isRouters(callee *types.Func, args []ssa.Value) bool {
	if len(args) == 0 || !model.IsRequest(args[0].Type()) {
		return false
	}
	return callee.Signature().Recv() != nil || model.IsRouter(callee.Pkg())
}

// isPlainValue reports whether t is a number or an array, such as an enum or a UUID, which prints as no text of anyone's choice.
func isPlainValue(t types.Type) bool {
	_, isArray := t.Underlying().(*types.Array)
	return isArray || ssautil.IsBasic(t, types.IsNumeric|types.IsBoolean)
}

// mayCarry also takes the standard library's holders of text: a URL, a buffer, a reader.
func mayCarry(t types.Type) bool {
	name := ssautil.TypeName(t)
	return carriesText(t) || name != nil && name.Pkg() != nil && model.CarriesText(name.Pkg())
}

// readsRequest reports whether a call is given a request, or something that its function has from one.
func (t *trace) readsRequest(call ssa.CallInstruction) bool {
	return slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool {
		if arg = ssautil.Unwrap(arg); model.IsRequest(arg.Type()) {
			return true
		}
		_, isAddress := arg.(*ssa.Alloc)
		if isAddress || !mayCarry(arg.Type()) || ssautil.IsString(arg.Type()) || t.nested {
			return false
		}
		inner := t.newTrace(t.passed)
		inner.nested = true
		return slices.ContainsFunc(inner.places(arg), func(p place) bool { return p.Provenance().Request != 0 })
	})
}
