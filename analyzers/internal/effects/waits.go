package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

func isStop(channel ssa.Value) bool {
	if ctx := contexts.DoneOf(channel); ctx != nil {
		return len(contexts.Of(ctx).Deadlines) == 0
	}
	return isSignal(channel)
}

// isSignal reports whether a channel tells of the system's signals, itself or through a context.
func isSignal(channel ssa.Value) bool {
	if ctx := contexts.DoneOf(channel); ctx != nil {
		return slices.ContainsFunc(contexts.Of(ctx).Cancels, func(call *ssa.Call) bool { return model.Library(ssautil.Callee(call)).Signals })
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

// waitVerb returns what receiving from the channels waits for, or 0 for a timer or a poll; and the channel's name.
func waitVerb(instr ssa.Instruction) (model.Verb, string) {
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
	var stop, timer bool
	var others []ssa.Value
	for _, channel := range channels {
		carried, _ := channel.Type().Underlying().(*types.Chan)
		switch ctx := contexts.DoneOf(channel); {
		case carried == nil:
		case isStop(channel):
			stop = true
		case ctx != nil, model.IsTime(carried.Elem()):
			timer = true
		default:
			others = append(others, channel)
		}
	}
	switch {
	case stop && !timer && (len(channels) == 1 || !ssautil.InLoop(instr)):
		if slices.ContainsFunc(channels, isSignal) {
			return model.AwaitStop, systemSignal
		}
		return model.AwaitStop, ""
	case len(others) == 1:
		return model.Receive, channelName(others[0])
	case len(others) > 1:
		return model.Receive, ""
	}
	return 0, ""
}

// The names of channels. Any other is that of a field, or is empty for a channel that may be any.
const (
	systemSignal = "signal"
	private      = "private " // begins the name of one that only its maker's literals have
)

// AwaitsSignal reports whether the effect waits for the system's signal, and not for just any context to end.
func (e Effect) AwaitsSignal() bool { return e.Verb == model.AwaitStop && e.Name == systemSignal }

// MayWake reports whether a Signal may be on the channel that a Receive waits for.
func (e Effect) MayWake(receive Effect) bool {
	return e.Name == receive.Name || (e.Name == "" || receive.Name == "") && !strings.HasPrefix(e.Name+receive.Name, private) ||
		receive.Name == "" && receive.Ambiguous
}

// NameForCaller returns an effect's name without what only its own function can tell apart.
func (e Effect) NameForCaller() string {
	if strings.HasPrefix(e.Name, private) {
		return private
	}
	return e.Name
}

// channelName tells channels apart, for the graph does not hold them. Of fields it names only
// those that say "done": one that carries data often has another name at its other end.
func channelName(channel ssa.Value) string {
	if made, ok := origin.Sole(channel).(*ssa.MakeChan); ok && isPrivate(made) {
		return private + made.Parent().String() + made.Name()
	}
	if addr, ok := ssautil.Loaded(channel).(*ssa.FieldAddr); ok && types.Identical(channel.Type(), doneChannel) {
		if owner := ssautil.TypeName(addr.X.Type()); owner != nil {
			return ssautil.QualifiedName(owner) + "." + ssautil.Field(addr).Name()
		}
	}
	return ""
}

var doneChannel = types.NewChan(types.SendRecv, types.NewStruct(nil, nil))

// isPrivate reports whether a channel is only sent on, received from and closed, through a variable that holds no other.
func isPrivate(channel ssa.Value) bool {
	return list.Of[ssa.Instruction](*channel.Referrers()).All(func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store:
			cell := ssautil.Cell(use.Addr)
			if cell == nil {
				return false
			}
			uses := ssautil.AccessesOf(cell)
			return len(uses.Stores) == 1 && len(uses.Others) == 0 && list.Of[*ssa.UnOp](uses.Loads).All(func(load *ssa.UnOp) bool {
				return !list.Of[ssa.Instruction](*load.Referrers()).Any(is[*ssa.Store]) && origin.Sole(load) == channel && isPrivate(load)
			})
		case ssa.CallInstruction:
			_, isBuiltin := use.Common().Value.(*ssa.Builtin)
			return isBuiltin
		case *ssa.Send:
			return use.X != channel
		case *ssa.Select:
			return !slices.ContainsFunc(use.States, func(state *ssa.SelectState) bool { return state.Send == channel })
		}
		return is[*ssa.UnOp](use)
	})
}

// goroutineAt returns the schedule of a goroutine that an instruction starts.
func goroutineAt(start ssa.Instruction) summary.Schedule {
	if ssautil.InLoop(start) {
		return summary.InGoroutine | summary.InParallel
	}
	return summary.InGoroutine
}

// qualifyStart notes that a loop's goroutines need not run side by side if the loop also waits, as for each step or phase.
func (b *builder) qualifyStart(start ssa.Instruction) {
	s := b.sites[start]
	isParallel := s.Effects.Any(func(e Effect) bool { return e.Runs(summary.InParallel) }) ||
		slices.ContainsFunc(s.Literals, func(call LiteralCall) bool { return call.Runs(summary.InParallel) })
	if !isParallel || !loopsAround(start).Any(func(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Instrs, b.mayAwait) }) {
		return
	}
	for i := range s.Effects {
		s.Effects[i].Schedule &^= summary.InParallel
	}
	for i := range s.Literals {
		s.Literals[i].Schedule &^= summary.InParallel
	}
}

// mayAwait reports whether an instruction may wait for a goroutine, itself or in a literal that it calls.
func (b *builder) mayAwait(instr ssa.Instruction) bool {
	waits := func(instr ssa.Instruction) bool {
		return b.OwnEffects(instr).Any(func(e Effect) bool { return e.Waits() && !e.Runs(summary.Elsewhere) })
	}
	s := b.sites[instr]
	return s != nil && (waits(instr) || slices.ContainsFunc(s.Literals, func(call LiteralCall) bool {
		return !call.Runs(summary.Elsewhere) && slices.ContainsFunc(slices.Collect(b.instructionsWithSites(call.Literal)), waits)
	}))
}

// loopsAround returns the blocks that may run between one pass of an instruction and the next.
func loopsAround(instr ssa.Instruction) list.Of[*ssa.BasicBlock] {
	if ssautil.IsLoopBody(instr.Parent()) {
		return instr.Parent().Blocks
	}
	return ssautil.OutermostLoop(instr.Block()).Blocks()
}
