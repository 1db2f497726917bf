package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// An invocation is one call that an instruction makes, itself or on a callee's behalf.
type invocation struct {
	instr  ssa.Instruction
	how    How
	own    bool        // it is the instruction's own call: these arguments, these results
	args   []Set       // a receiver first
	values []ssa.Value // the arguments, where this function has them
	ctx    ssa.Value   // for a call on a callee's behalf
	within Set         // with InTx
}

func (f *Function) setResult(at invocation, i int, places Set) {
	if !at.own {
		return
	}
	results := f.results[at.instr]
	for len(results) <= i {
		results = append(results, nil)
	}
	results[i] = results[i].union(places)
	f.results[at.instr] = results
}

// effect starts an effect of the invocation.
func (at invocation) effect(verb model.Verb, name string, on Set) Effect {
	e := Effect{Action: Action{Verb: verb, Name: name, How: at.how}, On: on, Instr: at.instr, Context: at.ctx, Within: at.within}
	if at.own {
		if e.Context = contexts.Among(at.values); verb.ErrorMatters() {
			e.How |= errorHow(at.instr)
		}
	}
	return e
}

func (at invocation) arg(i int) Set {
	if i < 0 || i >= len(at.args) {
		return nil
	}
	return at.args[i]
}

// valueOf returns the argument or the func value that is exactly one of several places, or nil.
// A path may then know which of them it is.
func (f *Function) valueOf(at invocation, places Set) ssa.Value {
	call, ok := at.instr.(ssa.CallInstruction)
	if !ok || len(places) < 2 && !at.how.Is(Ambiguous) {
		return nil
	}
	for _, v := range append(slices.Clip(call.Common().Args), call.Common().Value) {
		if all := f.places[v]; len(all) > 1 && !places.Any(func(p *Place) bool { return !all.Has(p) }) {
			return v
		}
	}
	return nil
}

// withReceiver returns the invocation with another first argument.
func (at invocation) withReceiver(receiver Set) invocation {
	at.args = slices.Concat([]Set{receiver}, at.args[min(1, len(at.args)):])
	return at
}

// handing returns an invocation for a callback that the call is given.
func (at invocation) handing(how How) invocation {
	return invocation{instr: at.instr, how: at.how&^(ErrorReturned|ErrorLost|InTx) | how}
}

// unknownResults adds "something else" to what a call with several callees returns.
func (f *Function) unknownResults(at invocation) {
	if call, ok := at.instr.(*ssa.Call); ok && at.own && at.how.Is(Ambiguous) {
		for i := range call.Call.Signature().Results().Len() {
			f.setResult(at, i, Set{f.madeBy(call, i, opaque)})
		}
	}
}
