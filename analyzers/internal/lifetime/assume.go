package lifetime

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// isTestedInField reports whether an error is stored in a field and is not itself compared.
func isTestedInField(err ssa.Value) bool {
	if err == nil {
		return false
	}
	uses := list.Of[ssa.Instruction](*err.Referrers())
	return uses.Any(func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		return ok && ssautil.Cell(store.Addr) == nil
	}) && !uses.Any(func(use ssa.Instruction) bool { _, compares := use.(*ssa.BinOp); return compares })
}

// known supplies what follows from the resource being there.
func (w *follower) known(v ssa.Value, s paths.State) paths.Truth {
	if call, ok := v.(*ssa.Call); ok && w.examinesNilError(call, s) {
		return w.verdictOnSuccess(call)
	}
	if ssautil.IsError(v.Type()) {
		if !w.shownOnly && w.body.MakesError(v) || w.repeatsFailure(v) {
			return paths.NonZero
		}
		if w.comesWithLookup(v) {
			return paths.Zero
		}
		return paths.Unknown
	}
	if !stateOf(s).Has(summary.Obtained) {
		return paths.Unknown
	}
	if found, ok := v.(*ssa.Extract); ok && found.Index == 1 {
		if assertion, ok := found.Tuple.(*ssa.TypeAssert); ok && w.Holds(assertion.X) {
			return paths.TruthOf(w.Holds(assertion))
		}
	}
	if w.Holds(v) {
		return paths.NonZero
	}
	return paths.Unknown
}

// comesWithLookup reports whether an error is that of a helper which finds the resource in a context. It is there, so that does not fail.
func (w *follower) comesWithLookup(err ssa.Value) bool {
	call, index := ssautil.Producer(err)
	if call == nil || index == 0 || ssa.Instruction(call) == w.At || w.asksPgx(call) {
		return false
	}
	found := ssautil.Result(call, 0)
	return found != nil && w.body.Places(found).Only() == w.Place &&
		slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return model.IsContext(arg.Type()) })
}

// repeatsFailure reports whether v is the Err of rows whose Err has just been found to be set:
//
//	if rows.Err() != nil { return rows.Err() }
func (w *follower) repeatsFailure(v ssa.Value) bool {
	rows := w.askedBy(v)
	if rows == nil {
		return false
	}
	for cond, holds := range ssautil.Guards(v.(*ssa.Call)) {
		if tested, isNil := ssautil.NilTest(cond, holds); tested != nil && !isNil && w.askedBy(tested) == rows {
			return true
		}
	}
	return false
}

// askedBy returns the rows that v is the Err of, or nil.
func (w *follower) askedBy(v ssa.Value) *effects.Place {
	if call, ok := v.(*ssa.Call); ok {
		if own := w.body.OwnEffects(call); len(own) == 1 && own[0].Verb == model.Err && !own[0].InCallee {
			return own[0].Target()
		}
	}
	return nil
}

// examinesNilError reports whether a call is a helper's look at the error that came with the resource.
func (w *follower) examinesNilError(call *ssa.Call, s paths.State) bool {
	return stateOf(s).Has(summary.Obtained) && !w.asksPgx(call) && slices.ContainsFunc(ssautil.Spread(call.Call.Args), func(arg ssa.Value) bool {
		return ssautil.IsError(ssautil.Unwrap(arg).Type()) && w.Truth(s, arg) == paths.Zero && slices.ContainsFunc(ssautil.Sources(arg), func(v ssa.Value) bool {
			maker, _ := ssautil.Producer(v)
			return maker != nil && ssa.Instruction(maker) == w.At
		})
	})
}

// verdictOnSuccess returns what such a helper says of a nil error. It wraps it
// as nil, or it skips the branch that makes no use of the resource.
func (w *follower) verdictOnSuccess(call *ssa.Call) paths.Truth {
	if ssautil.IsError(call.Type()) {
		return paths.Zero
	}
	for _, use := range *call.Referrers() {
		if branch, ok := use.(*ssa.If); ok {
			then := slices.IndexFunc(branch.Block().Succs, func(b *ssa.BasicBlock) bool { return b.Comment == "if.then" })
			if then < 0 {
				break
			}
			uses := slices.ContainsFunc(branch.Block().Succs[then].Instrs, func(instr ssa.Instruction) bool {
				return w.body.EffectsAt(instr).Any(w.Touches)
			})
			if uses == (then == 0) {
				return paths.NonZero
			}
			return paths.Zero
		}
	}
	return paths.Unknown
}

// guess flags a path that turns on a flag of the resource's own wrapper or context, or on
// any such flag in a deferred call: it most likely says "already ended".
func (w *follower) guess(cond ssa.Value, s paths.State) paths.State {
	if !stateOf(s).IsOpen() {
		return s
	}
	flag := cond
	if test, ok := flag.(*ssa.BinOp); ok {
		if _, constant := test.Y.(*ssa.Const); !constant {
			return s
		}
		flag = test.X
	}
	if ssautil.IsError(flag.Type()) {
		return s
	}
	holder := contexts.SearchedFor(flag)
	if field, ok := ssautil.Loaded(flag).(*ssa.FieldAddr); ok {
		holder = field.X
	} else if call, ok := flag.(*ssa.Call); ok && holder == nil && len(ssautil.Args(call)) > 0 && !w.asksPgx(call) && ssautil.IsBool(flag.Type()) {
		holder = ssautil.Args(call)[0]
	}
	for field, ok := holder.(*ssa.FieldAddr); ok; field, ok = holder.(*ssa.FieldAddr) {
		holder = field.X
	}
	if holder != nil && (w.InDefer() && !ssautil.IsError(holder.Type()) || w.Holds(holder)) && w.mayEnd() {
		return w.then(s, summary.Flagged)
	}
	return s
}

func (w *follower) asksPgx(call *ssa.Call) bool {
	return w.body.EffectsAt(call).Any(w.Touches)
}
