package stops

import (
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// chainOf returns a context and those that it surely ends with, nearest first.
func chainOf(ctx ssa.Value) (chain []ssa.Value) {
	for ctx != nil && !slices.Contains(chain, ctx) {
		if sole := origin.Sole(ctx); sole != nil {
			ctx = sole
		}
		chain = append(chain, ctx)
		if verb := contexts.VerbOf(ctx); verb != model.WithCancel && verb != model.WithDeadline && verb != model.WithValue {
			break
		}
		call, _ := ssautil.Producer(ctx)
		ctx = contexts.Argument(call)
	}
	return chain
}

// signalContexts returns the ancestors of a context that a signal ends.
func signalContexts(ctx ssa.Value) (ancestors []ssa.Value) {
	if ctx != nil {
		for _, call := range contexts.Of(ctx).Cancels {
			if model.Subscribes(ssautil.Callee(call)) {
				ancestors = append(ancestors, ssautil.Result(call, 0))
			}
		}
	}
	return ancestors
}

func endsOnSignal(ctx ssa.Value) bool { return len(signalContexts(ctx)) > 0 }

// An End is how a context comes to be done.
type End uint8

// The ends.
const (
	Awaited   End = iota + 1 // the function has waited for that
	Cancelled                // it has called the cancel func
	Expired                  // its time began to run before the wait for the stop signal
)

// DoneContext returns why the context of a drain is done by then when the program stops, and what shows that; or nil.
func (d Decl) DoneContext(drain Site) (End, ssa.Instruction) {
	links := []Ref{drain.Context}
	if ctx := drain.Context.Value(); ctx != nil {
		links = refsOf(chainOf(ctx))
	}
	for _, link := range links {
		if wait := d.waitFor(link, drain); wait != nil {
			return Awaited, wait
		}
		maker, _ := ssautil.Producer(link.Value())
		if maker == nil {
			continue
		}
		verb := contexts.VerbOf(maker)
		for _, s := range d.Sites {
			switch {
			case verb != model.WithCancel && verb != model.WithDeadline:
			case s.Verb == Tells && s.Way == "" && s.On.Is(refOf(ssautil.Result(maker, 1))) && precedesOnStop(s, drain):
				return Cancelled, s.Instr
			case s.Verb == Awaits && verb == model.WithDeadline && awaitsSignal(s) && precedesOnStop(s, drain) && ssautil.Dominates(maker, s.Instr):
				return Expired, maker
			}
		}
	}
	return 0, nil
}

func awaitsSignal(s Site) bool { return s.Context.IsZero() || endsOnSignal(s.Context.Value()) }

// waitFor returns the wait for a context's end after which a site comes, or nil.
func (d Decl) waitFor(ctx Ref, site Site) ssa.Instruction {
	for _, s := range d.Sites {
		if s.Verb == Awaits && !s.Context.Derived && (s.Context.Is(ctx) || ctx.Value() != nil && slices.Contains(signalContexts(s.Context.Value()), ctx.Value())) && precedesOnStop(s, site) {
			return s.Instr
		}
	}
	for at := range around(site.Instr) {
		for cond, holds := range ssautil.Guards(at) {
			if chosen := ssautil.SelectCase(cond); chosen != nil && holds && refOf(contexts.DoneOf(chosen.Chan)).Is(ctx) {
				return cond.(*ssa.BinOp).X.(*ssa.Extract).Tuple.(*ssa.Select)
			}
		}
		for call := range ssautil.Instructions[*ssa.Call](at.Parent()) {
			if hook, ok := at.(*ssa.MakeClosure); ok && model.Library(ssautil.Callee(call)).Verb == model.OnSignal &&
				slices.Contains(call.Call.Args, ssa.Value(hook)) && refOf(contexts.Argument(call)).Is(ctx) {
				return call
			}
		}
	}
	return nil
}

// around yields an instruction, and those that make the literals around it.
func around(instr ssa.Instruction) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for at := instr; yield(at) && ssautil.Closure(at.Parent()) != nil; {
			at = ssautil.Closure(at.Parent())
		}
	}
}

// precedesOnStop reports whether one event has surely happened before another, when a signal stops the program.
func precedesOnStop(first, second Site) bool {
	if first.Apart && first.Way != "" || first.Instr == second.Instr {
		return false
	}
	if _, isCall := first.Instr.(*ssa.Call); !isCall && isCallInstruction(first.Instr) { // go or defer
		return !first.Apart && second.IsDeferred() && first.outer == first.Instr && ssautil.Dominates(second.outer, first.Instr)
	}
	if second.IsDeferred() && first.outer == first.Instr && first.Verb == Awaits {
		return ssautil.Dominates(second.outer, first.Instr) || ssautil.Dominates(first.Instr, second.outer)
	}
	for at := range around(second.Instr) {
		switch {
		case at.Parent() != first.Instr.Parent():
		case ssautil.Dominates(first.Instr, at):
			return !isInFailureCase(at, first.Instr)
		default:
			return isInSignalCase(first.Instr) && ssautil.Reaches(first.Instr, at)
		}
	}
	return false
}

func isCallInstruction(instr ssa.Instruction) bool {
	_, ok := instr.(ssa.CallInstruction)
	return ok
}

// isInFailureCase reports whether an instruction is in a case of a select that is not the stop's.
func isInFailureCase(instr, choice ssa.Instruction) bool {
	cases, ok := choice.(*ssa.Select)
	for cond, holds := range ssautil.Guards(instr) {
		if chosen := ssautil.SelectCase(cond); ok && slices.Contains(cases.States, chosen) && holds {
			return contexts.DoneOf(chosen.Chan) == nil && !carries(chosen.Chan, model.IsSignal)
		}
	}
	return false
}

// isInSignalCase reports whether the innermost condition of an instruction is that a select has received a signal.
func isInSignalCase(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		chosen := ssautil.SelectCase(cond)
		return chosen != nil && holds && carries(chosen.Chan, model.IsSignal)
	}
	return false
}

func hasTimer(decl *ssa.Function) bool {
	for _, fn := range ssautil.Family(decl) {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			switch instr := instr.(type) {
			case *ssa.Select:
				if slices.ContainsFunc(instr.States, func(state *ssa.SelectState) bool { return isTimer(state.Chan) }) && !ssautil.InLoop(instr) {
					return true
				}
			case *ssa.UnOp:
				if isTimer(instr.X) && fn != decl && instr.Op == token.ARROW && !ssautil.InLoop(instr) {
					return true
				}
			case *ssa.Call:
				if model.SetsTimer(ssautil.Callee(instr)) {
					return true
				}
			}
		}
	}
	return false
}
