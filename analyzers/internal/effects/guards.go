package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// qualify adds to an effect what only its surroundings tell.
func (b *builder) qualify(e *Effect) {
	switch {
	case (e.Verb == model.Create || IsOpen(e.Action)) && b.isGuardedOnce(e.Instr):
		e.Guards |= summary.Once
	case e.Verb == model.Acquire && !e.InCallee:
		e.Probe = isOnlyReleased(e.Instr)
	case (e.Verb == model.Begin || e.Verb == model.RunTx) && b.mayCallBackInstead(e.Instr):
		e.Guards |= summary.NoTx
	}
	b.qualifyClose(e, e.Instr)
	if _, deferred := e.Instr.(*ssa.Defer); e.Verb.Ends() && !deferred && isNilSafe(e.Instr) {
		e.Guards |= summary.NilCheck
	}
	b.qualifyError(e)
}

// isGuardedOnce keeps its answers: one instruction may have hundreds of effects.
func (e *Evaluator) isGuardedOnce(instr ssa.Instruction) bool {
	once, known := e.once[instr]
	if !known {
		once = isUnderNilCheck(instr) || isUnderLatch(instr)
		e.once[instr] = once
	}
	return once
}

// mayCallBackInstead reports whether a function calls one of its parameters on a path that avoids
// an instruction, as a runner does that joins its caller's transaction.
func (b *builder) mayCallBackInstead(begin ssa.Instruction) bool {
	for call := range ssautil.Instructions[*ssa.Call](begin.Parent()) {
		if !call.Call.IsInvoke() && b.Places(call.Call.Value).Any((*Place).IsParameter) &&
			call != begin && !ssautil.Reaches(begin, call) && !ssautil.Reaches(call, begin) {
			return true
		}
	}
	return false
}

// isOnlyReleased reports whether nothing but Release is called on the connection that an Acquire returns.
func isOnlyReleased(acquire ssa.Instruction) bool {
	call, ok := acquire.(*ssa.Call)
	if !ok || model.Lookup(ssautil.Callee(call)).Obtains == 0 {
		return false
	}
	conn := ssautil.Result(call, 0)
	return conn == nil || list.Of[ssa.Instruction](*conn.Referrers()).All(func(use ssa.Instruction) bool {
		release, ok := use.(ssa.CallInstruction)
		if !ok {
			return false
		}
		op, _ := model.Driver(ssautil.Callee(release))
		return op.Verb == model.Close
	})
}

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
			return tested != nil && isNil && model.DriverKind(tested.Type()) != 0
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

// qualifyClose notes whether the instruction that closes a pool, itself or through a literal, undoes a failed start.
func (b *Body) qualifyClose(e *Effect, by ssa.Instruction) {
	if e.Verb == model.Close && e.Kind.Has(model.LongLived) && b.isOnFailure(by) {
		e.Guards |= summary.Failure
	}
}

// isOnFailure reports whether instr runs only because a step of start-up failed.
func (b *Body) isOnFailure(instr ssa.Instruction) bool {
	if instrs := instr.Block().Instrs; is[*ssa.Panic](instrs[len(instrs)-1]) && ssautil.IsOnError(instr) {
		return true
	}
	for cond, holds := range ssautil.Guards(instr) {
		tested, isNil := ssautil.NilTest(cond, holds)
		if tested == nil || isNil || !ssautil.IsError(tested.Type()) {
			continue
		}
		if call, _ := ssautil.Producer(tested); call != nil && ssautil.Callee(call) != nil && model.IsPing(ssautil.Callee(call).Name()) {
			return true
		}
		halts := slices.ContainsFunc(instr.Block().Instrs, func(other ssa.Instruction) bool { return b.sites[other] != nil && b.sites[other].Halts })
		results := instr.Parent().Signature.Results().Len()
		return endsInReturn(instr.Block()) && results > 1 || halts && results > 0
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

// goesOnAfter reports whether a function logs the error of a call that it does not retry, and does nothing else about it.
func (b *builder) goesOnAfter(call *ssa.Call) bool {
	if errfate.Of(call) != errfate.Observed || len(errfate.Loggers(call)) == 0 || ssautil.InLoop(call) {
		return false
	}
	fn := call.Parent()
	failure := ssautil.ErrorIndex(fn.Signature)
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		acts := b.sites[instr] != nil || is[*ssa.Panic](instr)
		if ret, ok := instr.(*ssa.Return); ok {
			acts = failure < 0 || !list.Of[ssa.Value](ssautil.Sources(ret.Results[failure])).All(ssautil.IsNil)
		}
		if acts && followsFailure(call, instr) {
			return false
		}
	}
	return true
}

// followsFailure reports whether instr runs only where a call has returned an error.
func followsFailure(call *ssa.Call, instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		if tested, isNil := ssautil.NilTest(cond, holds); tested != nil && !isNil && slices.Contains(ssautil.Sources(tested), ssa.Value(call)) {
			return true
		}
	}
	return false
}
