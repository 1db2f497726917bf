package mend

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// An EarlyReturn is a new return of an error, at the end of a loop over rows.
type EarlyReturn struct {
	Pass  *rule.Pass
	Owner *lifetime.Decl
	Rows  *lifetime.Trace
	Next  *ssa.Call // the loop's condition
}

// Done returns the block that the return would precede.
func (r EarlyReturn) Done() *ssa.BasicBlock { return r.Next.Block().Succs[1] }

// Risk is the one check that the return skips no clean-up.
func (r EarlyReturn) Risk() rule.Risk {
	if ssautil.IsLoopBody(r.Next.Parent()) {
		return rule.Unproven("check Err after the loop")
	}
	for _, other := range r.Owner.Traces {
		if other != r.Rows && other.Owed && r.isOpen(other) && r.Owner.Effects(other.Fn).Any(other.EndsIn) && !r.isSurelyEnded(other) {
			return rule.Harmful(fmt.Sprintf("check Err after the loop, and end the %s of line %d if it fails", other.Kind, r.Pass.Line(other.At.Pos())))
		}
	}
	failsAlready := r.failsInLoop()
	for block := range ssautil.Reachable(r.Done()) {
		for _, instr := range block.Instrs {
			if hasEffect(instr) && !r.isOnRows(instr) && (!failsAlready || !r.isWork(instr)) {
				return rule.Unproven(fmt.Sprintf("check Err after the loop, and return unless line %d must run all the same", r.Pass.Line(ssautil.Position(instr))))
			}
		}
	}
	return rule.Risk{}
}

func (r EarlyReturn) isOpen(t *lifetime.Trace) bool {
	return t.Steps.Any(func(s *lifetime.Step) bool {
		return s.Instr == ssa.Instruction(r.Next) && s.Before.Any(summary.State.IsOpen)
	})
}

// isSurelyEnded reports whether a defer above the loop ends a resource whatever happens, or on seeing the returned error.
func (r EarlyReturn) isSurelyEnded(t *lifetime.Trace) bool {
	fn := r.Next.Parent()
	results := fn.Signature.Results()
	seesError := results.At(results.Len()-1).Name() != ""
	return slices.ContainsFunc(slices.Collect(ssautil.Instructions[*ssa.Defer](fn)), func(deferred *ssa.Defer) bool {
		return ssautil.Dominates(deferred, r.Next) && r.Owner.EffectsAt(deferred).Any(func(end effects.Effect) bool {
			always := !end.InCallee && (end.Instr == ssa.Instruction(deferred) || end.Instr.Block().Index == 0)
			return t.EndsIn(end) && (always || seesError && end.Verb != model.Commit)
		})
	})
}

// failsInLoop reports whether the loop returns an error with no clean-up, which shows that none is needed.
func (r EarlyReturn) failsInLoop() bool {
	body := r.Next.Block().Succs[0]
	for ret := range ssautil.Instructions[*ssa.Return](r.Next.Parent()) {
		if block := ret.Block(); body.Dominates(block) && !r.Done().Dominates(block) && ssautil.IsOnError(ret) &&
			!slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool { return hasEffect(instr) && !r.isOnRows(instr) && !isUsed(instr) }) {
			return true
		}
	}
	return false
}

func (r EarlyReturn) isOnRows(instr ssa.Instruction) bool {
	return r.Owner.EffectsAt(instr).Any(func(e effects.Effect) bool { return e.Target() == r.Rows.Place && !e.InCallee })
}

// isWork reports whether an instruction is a step toward the function's result, which any failure would skip, and no clean-up.
func (r EarlyReturn) isWork(instr ssa.Instruction) bool {
	if store, ok := instr.(*ssa.Store); ok {
		_, isFlag := store.Val.Type().Underlying().(*types.Basic) // or a counter
		return !isFlag && !ssautil.IsNil(store.Val)
	}
	all := r.Owner.EffectsAt(instr)
	if all.Any(func(e effects.Effect) bool {
		return e.SQL.Session != 0 || e.Verb == model.Signal || e.Verb == model.Done
	}) {
		return false
	}
	if ends := all.Without(func(e effects.Effect) bool { return !e.Verb.Ends() }); len(ends) > 0 {
		// The function's own resources have been judged; nobody has looked at its caller's.
		return ends.All(func(e effects.Effect) bool { return e.Target() != nil && e.Target().Label.Resource != nil })
	}
	call, ok := instr.(*ssa.Call)
	return ok && isUsed(call) && !model.IsEndShaped(call.Call.Signature())
}

func isUsed(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && len(*call.Referrers()) > 0
}

// hasEffect reports whether an instruction may do anything but compute, log, or set its function's own variables.
func hasEffect(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return !isOwn(instr.Addr)
	case *ssa.MapUpdate:
		return !isOwn(instr.Map)
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Send, *ssa.Select, *ssa.Go:
		return true
	case ssa.CallInstruction:
		if builtin, ok := instr.Common().Value.(*ssa.Builtin); ok {
			return slices.Contains([]string{"close", "delete", "clear", "recover"}, builtin.Name())
		}
		callee := ssautil.Callee(instr)
		op, _ := model.Driver(callee)
		return op.Verb != model.Err && !model.Computes(callee) && (!model.Logs(callee) || !model.Prints(callee) && model.IsEndShaped(callee.Signature()))
	}
	return false
}

func isOwn(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return isOwn(addr.X)
	case *ssa.IndexAddr:
		return isOwn(addr.X)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		return true
	}
	return false
}
