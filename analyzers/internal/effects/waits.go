package effects

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

func isStop(channel ssa.Value) bool {
	if ctx := contexts.DoneOf(channel); ctx != nil {
		return len(contexts.Of(ctx).Deadlines) == 0
	}
	carried, ok := channel.Type().Underlying().(*types.Chan)
	return ok && model.IsSignal(carried.Elem())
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
		case ctx != nil, model.IsTime(carried.Elem()):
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
