package effects

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// invoke calls a method on each thing that the receiver may be. declared is nil on a callee's behalf.
func (b *builder) invoke(at invocation, name string, declared *types.Func) {
	b.dispatch(at, func() { b.invokeEach(at, name, declared) })
}

func (b *builder) invokeEach(at invocation, name string, declared *types.Func) {
	op, isDriver := model.Driver(declared)
	isDriver = isDriver && !b.isOutranked(op, declared)
	var resources, unknown Set
	receivers := at.arg(0)
	if len(receivers) > 1 {
		at.Ambiguous = true
	}
	for _, p := range receivers {
		switch {
		case b.applyDeclaredMethod(at, p, name):
		case p.Label.Kind != 0 && !p.Label.Kind.Has(model.Callable):
			resources = append(resources, p)
		case !b.callBoxed(at, p, name):
			unknown = append(unknown, p)
		}
	}
	if isDriver && len(resources) == 0 && (len(unknown) > 0 || len(receivers) == 0) {
		b.callDriver(at.withReceiver(unknown), op)
		return
	}
	if len(resources) > 0 {
		if kind := kindOf(resources); kind != 0 || !isDriver {
			op = model.Method(resources[0].Label.Kind, name)
		}
		if isDriver {
			resources, unknown = resources.Union(unknown), nil
		}
		b.callDriver(at.withReceiver(resources), op)
	}
	if len(unknown) > 0 || len(receivers) == 0 {
		b.invokeUnknown(at.withReceiver(unknown), name, declared)
	}
}

func (b *builder) invokeUnknown(at invocation, name string, declared *types.Func) {
	if declared != nil && (model.Logs(declared) && b.implementation(declared) == nil || model.IsContext(declared.Signature().Recv().Type())) {
		return
	}
	if b.callTargets(at, name) {
		return
	}
	receiver := at.arg(0)
	call := at.effect(model.Invoke, name, receiver)
	if at.verb == model.Use || declared != nil && !model.MayEnd(declared) && !receiver.Any((*Place).IsParameter) {
		call.Verb = model.Use
	}
	if call.Holder = at.holder; call.Verb == model.Use && call.Holder.IsZero() {
		b.emit(at.bareEffect(model.Use, "", receiver))
		b.lend(at, at.args[1:])
	} else {
		if call.Always = at.own || at.always; !call.Holder.IsZero() {
			call.Results, call.Yields = b.openResults(at), at.own || at.yields
		}
		b.callUnknown(at, call, at.args[1:])
	}
	if model.Registers(name) {
		b.register(at)
	}
	b.lend(at, []Set{filled(receiver)})
	if does := b.implementation(declared); does != nil {
		b.apply(at, does)
	} else {
		b.unknownResults(at)
		b.passContext(at)
	}
}

// passContext takes a context that an unknown method returns to carry what the one it was given does, as a tracer's does.
func (b *builder) passContext(at invocation) {
	call, ok := at.instr.(*ssa.Call)
	if !ok || !at.own || contexts.Argument(call) == nil {
		return
	}
	for i := range call.Call.Signature().Results().Len() {
		if model.IsContext(call.Call.Signature().Results().At(i).Type()) {
			b.setResult(at, i, b.of(contexts.Argument(call)).Union(Set{b.madeBy(call, i, heap.Opaque)}))
		}
	}
}

// implementation returns what a function, or the only implementation of an interface's method, does; nil if that is not read.
func (b *builder) implementation(method *types.Func) *summary.Func {
	does, _ := b.callees.Summary(b.Decl, method)
	return does
}

// filled returns the places that hold something and whose contents are all known.
func filled(places Set) Set {
	return places.Without(func(p *Place) bool { return p.IsOpaque() || !p.IsWritten() })
}

func isInvoke(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	return ok && call.Common().IsInvoke()
}
