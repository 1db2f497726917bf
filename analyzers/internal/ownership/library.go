package ownership

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// callLibrary applies one row of the table of other libraries.
func (f *Function) callLibrary(at invocation, callee *types.Func, verb model.Verb) {
	last := at.arg(len(at.args) - 1)
	switch verb {
	case model.Halt:
		f.site(at.instr).halts = f.site(at.instr).halts || at.own && !at.how.Is(Elsewhere|Ambiguous)
	case model.Collect:
		f.callPgx(at, model.Op{Verb: verb, Name: callee.Name()}, callee)
	case model.Spawn:
		f.callValue(at.handing(Async), last)
		f.emit(at.handing(Async).effect(model.Done, "", at.arg(0)))
	case model.OnSignal:
		f.callValue(at.handing(Maybe|OnSignal), last)
	case model.AtomicStore, model.AtomicLoad:
		if verb == model.AtomicStore {
			f.store(at.instr, slots(at.arg(0), stepAtomic), last)
		}
		f.setResult(at, 0, contents(fields(at.arg(0), stepAtomic)))
	case model.Once:
		f.callValue(at.handing(Once), last)
	case model.OnStop:
		f.callValue(at.handing(Maybe|AtStop), last)
	case model.Provide:
		f.provide(at, callee)
	case model.Background, model.WithCancel, model.WithDeadline, model.Detach, model.WithValue, model.ContextValue:
		if at.own {
			f.callContext(at, verb)
		}
	case model.Serve:
		// http.ListenAndServe has no server: its handler stands for one.
		f.callForeign(at, callee)
		server := at.arg(0)
		if callee.Signature().Recv() == nil {
			server = last
		}
		f.emit(at.effect(verb, model.Label(callee), server))
	case model.Lock:
		if at.own && !admitsSeveral(at.values[len(at.values)-1]) {
			f.emit(Effect{Action: Action{Verb: verb, How: at.how}, Instr: at.instr})
		}
	case model.Drain, model.Kill, model.Ping, model.Done, model.Wait:
		f.emit(at.effect(verb, model.Label(callee), at.arg(0)))
	default:
		f.emit(Effect{Action: Action{Verb: verb, Name: model.Label(callee), How: at.how}, Instr: at.instr})
	}
}

// callContext lets a derived context carry what its parent does.
func (f *Function) callContext(at invocation, verb model.Verb) {
	parent := at.arg(0)
	switch verb {
	case model.WithCancel, model.WithDeadline:
		cancel := f.obtain(f.madeBy(at.instr, 1, local), at.instr, model.Cancel, nil)
		cancel.Direct, cancel.Owed, cancel.Certain = true, true, true
		cancel.Lifelong = contexts.Of(at.values[0]).RootedIn(model.Background, model.Detach)
		f.setResult(at, 0, parent)
		f.setResult(at, 1, Set{cancel.Place})
	case model.Detach:
		f.setResult(at, 0, parent)
	case model.WithValue:
		derived := Set{f.madeBy(at.instr, 0, local)}
		f.link(slots(derived, valueStep(at.values[1])), at.arg(2))
		f.setResult(at, 0, derived.union(parent))
	case model.ContextValue:
		f.setResult(at, 0, contents(fields(parent, valueStep(at.values[1]))))
	}
}

// admitsSeveral reports whether the argument of an errgroup's SetLimit is a constant other than 1.
func admitsSeveral(arg ssa.Value) bool {
	limit, ok := arg.(*ssa.Const)
	return ok && limit.Value != nil && limit.Value.String() != "1"
}

// valueStep tells context keys apart by their type, as their users must.
func valueStep(key ssa.Value) string {
	if name := ssautil.TypeName(ssautil.Unwrap(key).Type()); name != nil && !types.IsInterface(name.Type()) {
		return stepValue + name.Name()
	}
	return stepValue
}
