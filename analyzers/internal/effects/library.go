package effects

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// callLibrary applies a row of the model for a library other than the driver.
func (b *builder) callLibrary(at invocation, op model.Op, callee *types.Func) {
	if op.Verb.IsOnResource() {
		b.callDriver(at, op)
		return
	}
	object, callback := at.role(op.Object), at.role(op.Callback)
	switch op.Verb {
	case model.Halt:
		b.site(at.instr).Halts = b.site(at.instr).Halts || at.isCertain()
		if at.own && op.Value != 0 && meansSuccess(at.instr, model.Pick(at.values, op.Value)) {
			b.emit(at.bareEffect(model.Quit, model.Label(callee), nil))
		}
	case model.Run:
		b.callValue(at.handing(0), callback)
	case model.Spawn:
		b.callValue(at.handing(goroutineAt(at.instr)), callback)
		b.emit(at.handing(summary.InGoroutine).effect(model.Done, "", object))
	case model.OnSignal:
		b.callValue(at.handing(summary.InCallback|summary.InSignalHook), callback)
	case model.OnStop:
		b.callValue(at.handing(summary.InCallback|summary.InStopHook), callback)
	case model.Once:
		at.Guards |= summary.Once
		b.callValue(at.handing(0), callback)
	case model.Provide:
		b.provide(at, callback)
	case model.AtomicStore, model.AtomicLoad:
		if op.Value != 0 {
			b.store(at.instr, b.graph.Slots(object, stepAtomic), at.role(op.Value))
		}
		b.setResult(at, 0, b.graph.LoadField(object, stepAtomic))
	case model.Background, model.WithCancel, model.WithDeadline, model.Detach, model.WithValue, model.ContextValue:
		if at.own {
			b.callContext(at, op, object)
		}
	case model.Lock:
		if at.own && !admitsSeveral(model.Pick(at.values, op.Object), model.Pick(at.values, op.Value)) {
			b.emit(at.bareEffect(op.Verb, "", nil))
		}
	case model.Serve:
		b.callForeign(at, callee)
		e := at.effect(op.Verb, model.Label(callee), object)
		e.Server = op.Server
		b.emit(e)
	case model.Block, model.Migrate:
		b.emit(at.bareEffect(op.Verb, model.Label(callee), nil))
	default:
		b.emit(at.effect(op.Verb, model.Label(callee), object))
	}
}

// callContext lets a derived context carry what its parent does.
func (b *builder) callContext(at invocation, op model.Op, parent Set) {
	switch op.Verb {
	case model.WithValue:
		derived := Set{b.madeBy(at.instr, 0, heap.Local)}
		b.graph.Store(b.graph.Slots(derived, valueStep(model.Pick(at.values, op.Key))), at.role(op.Value))
		b.setResult(at, 0, derived.Union(parent))
	case model.ContextValue:
		b.setResult(at, 0, b.contextValue(parent, valueStep(model.Pick(at.values, op.Key))))
	default:
		b.setResult(at, 0, parent)
	}
	if op.Obtains != 0 {
		cancel := b.obtain(b.madeBy(at.instr, 1, heap.Local), at.instr, op.Obtains, nil)
		cancel.Direct, cancel.Owed, cancel.Certain = true, true, true
		cancel.Lifelong = contexts.Of(model.Pick(at.values, op.Object)).RootedIn(model.Background, model.Detach)
		b.setResult(at, 1, Set{cancel.Place})
	}
}

// contextValue returns what contexts carry under a key. A resource that this function put there hides the parent's value.
func (b *builder) contextValue(contexts Set, step string) Set {
	values := b.graph.LoadField(contexts, step)
	own := values.Without(IsFromContext)
	if own.Any(func(p *Place) bool { return p.Label.Kind != 0 || p.IsWritten() }) {
		return own
	}
	return values
}

// manyKeys ends the step for a struct with fields, each of whose values is a key of its own.
const manyKeys = "{…}"

// IsOneKey reports whether all the values at a context's step are under the same key.
func IsOneKey(step string) bool { return !strings.HasSuffix(step, manyKeys) }

// IsContextStep reports whether a step leads from a context to one of its values.
func IsContextStep(step string) bool { return strings.HasPrefix(step, stepValue) }

// admitsSeveral reports whether a limit on goroutines is a constant other than 1, or a semaphore has room for a weight twice.
func admitsSeveral(semaphore, amount ssa.Value) bool {
	n, known := amount.(*ssa.Const)
	if !known || semaphore == nil {
		return known && n.Int64() != 1
	}
	if maker, _ := ssautil.Producer(origin.Sole(semaphore)); maker != nil {
		size, known := model.Pick(maker.Call.Args, model.Library(ssautil.Callee(maker)).Value).(*ssa.Const)
		return known && size.Int64() >= 2*n.Int64()
	}
	return false
}

// meansSuccess reports whether an exit that no error leads to may have the status 0, as with os.Exit(run()).
func meansSuccess(exit ssa.Instruction, status ssa.Value) bool {
	if uses := status.Referrers(); uses != nil && list.Of[ssa.Instruction](*uses).Any(is[*ssa.BinOp]) || ssautil.IsOnError(exit) {
		return false
	}
	trace := origin.From(status)
	for v := range trace.Sources() {
		if call, i := ssautil.Producer(v); call != nil && call.Call.StaticCallee() != nil && call.Call.StaticCallee().Pkg == exit.Parent().Pkg {
			trace.Follow(slices.Collect(ssautil.Returned(call.Call.StaticCallee(), i))...)
		} else if c, ok := v.(*ssa.Const); ok && c.Int64() == 0 {
			return true
		}
	}
	return false
}

func is[T ssa.Instruction](instr ssa.Instruction) bool {
	_, ok := instr.(T)
	return ok
}

// valueStep tells context keys apart by their type, as their users must.
func valueStep(key ssa.Value) string {
	if name := ssautil.TypeName(ssautil.Unwrap(key).Type()); name != nil && !types.IsInterface(name.Type()) {
		if fields, ok := ssautil.Unwrap(key).Type().Underlying().(*types.Struct); ok && fields.NumFields() > 0 {
			return stepValue + ssautil.QualifiedName(name) + manyKeys
		}
		return stepValue + ssautil.QualifiedName(name)
	}
	return stepValue
}
