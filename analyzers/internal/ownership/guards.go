package ownership

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isUnderNilCheck reports whether instr runs only when something kept from an
// earlier call is missing or dead: a nil field or global, a failed map lookup.
func isUnderNilCheck(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		if tested, isNil := ssautil.NilTest(cond, holds); tested != nil && isNil && !isParameter(tested) && !ssautil.IsError(tested.Type()) {
			return true
		}
		if found, ok := cond.(*ssa.Extract); ok && !holds && isLookup(found) {
			return true
		}
	}
	// "if c == nil || c.IsClosed()" joins two edges, so neither is a guard.
	for block := instr.Block(); block != nil; block = block.Idom() {
		if len(block.Preds) > 1 && slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool {
			branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
			if !ok {
				return false
			}
			tested, isNil := ssautil.NilTest(branch.Cond, pred.Succs[0] == block)
			return tested != nil && isNil && model.KindOf(tested.Type()) != 0
		}) {
			return true
		}
	}
	return false
}

func isParameter(v ssa.Value) bool {
	_, ok := v.(*ssa.Parameter)
	return ok
}

// isLookup reports whether a comma-ok result may say that a cache has an entry.
func isLookup(found *ssa.Extract) bool {
	switch found.Tuple.(type) {
	case *ssa.Lookup, *ssa.Call:
		return true
	}
	return false
}

// isOnFailure reports whether instr runs only because a step of start-up failed.
func isOnFailure(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		tested, isNil := ssautil.NilTest(cond, holds)
		if tested == nil || isNil || !ssautil.IsError(tested.Type()) {
			continue
		}
		if call, _ := ssautil.Producer(tested); call != nil && ssautil.Callee(call) != nil && ssautil.Callee(call).Name() == "Ping" {
			return true
		}
		_, returns := instr.Block().Instrs[len(instr.Block().Instrs)-1].(*ssa.Return)
		return returns && instr.Parent().Signature.Results().Len() > 1
	}
	return false
}

// isNilSafe reports whether instr is skipped if a value is nil, an error is set or a flag is not.
func isNilSafe(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		tested, isNil := ssautil.NilTest(cond, holds)
		if tested == nil && holds || tested != nil && isNil == ssautil.IsError(tested.Type()) {
			return true
		}
	}
	return false
}

func isStop(channel ssa.Value) bool {
	if ctx := contexts.DoneOf(channel); ctx != nil {
		return len(contexts.Of(ctx).Deadlines) == 0
	}
	carried, ok := channel.Type().Underlying().(*types.Chan)
	return ok && ssautil.IsType(carried.Elem(), "os", "Signal")
}

// IsInStopCase reports whether instr is in the case of a select that receives the stop signal.
func IsInStopCase(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		if chosen := ssautil.SelectCase(cond); chosen != nil && holds && isStop(chosen.Chan) {
			return true
		}
	}
	return false
}

// waitVerb returns what receiving from the channels waits for, or 0 for a timer or a poll.
func waitVerb(instr ssa.Instruction) model.Verb {
	var channels []ssa.Value
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			channels = append(channels, instr.X)
		}
	case *ssa.Select:
		for _, state := range instr.States {
			if instr.Blocking && state.Dir == types.RecvOnly {
				channels = append(channels, state.Chan)
			}
		}
	}
	var stop, timer, other bool
	for _, channel := range channels {
		carried, _ := channel.Type().Underlying().(*types.Chan)
		switch ctx := contexts.DoneOf(channel); {
		case carried == nil:
		case isStop(channel):
			stop = true
		case ctx != nil, ssautil.IsType(carried.Elem(), "time", "Time"):
			timer = true
		default:
			other = true
		}
	}
	switch {
	case stop && !timer && (len(channels) == 1 || !ssautil.InLoop(instr)):
		return model.AwaitStop
	case other:
		return model.Receive
	}
	return 0
}
