package errlost

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// rollbackAt returns the Rollback of a call that returns just its error. One that is given the cause may return that.
func (c *checker) rollbackAt(call *ssa.Call) (effects.Effect, bool) {
	all := c.f.OwnEffects(call)
	i := slices.IndexFunc(all, func(e effects.Effect) bool {
		return e.Verb == model.Rollback && !e.Runs(summary.Elsewhere|summary.InDefer)
	})
	if i < 0 || len(c.failing(call)) > 0 || len(errorsIn(call)) > 0 {
		return effects.Effect{}, false
	}
	return all[i], true
}

func (c *checker) isFromRollback(err ssa.Value) bool {
	return list.Of[ssa.Value](ssautil.Sources(err)).All(func(source ssa.Value) bool {
		call, _ := ssautil.Producer(source)
		if call == nil {
			return false
		}
		_, rollsBack := c.rollbackAt(call)
		return rollsBack
	})
}

// checkRollback reports a Rollback whose result takes the place of the function's own.
func (c *checker) checkRollback(call *ssa.Call, rollback effects.Effect) {
	fn := c.fn
	for ssautil.IsDeferred(fn) { // it speaks through the results of the function that defers it
		fn = fn.Parent()
	}
	ending := ending{c, fn, call, rollback}
	var format string
	switch fate := errfate.Of(call); {
	case c.isGivenUp(call):
		return
	case fate == errfate.Propagated && c.followsFailure(call) && c.isWrappedAlone(call):
		format = "the result of %s takes the place of the failure, so the caller gets an error that wraps nil and not the cause"
	case fate == errfate.Stored && c.followsFailure(call) && isStoredAtOnce(call),
		fate == errfate.Propagated && ssautil.ErrorIndex(fn.Signature) >= 0 && ending.hidesFailure():
		format = "the result of %s takes the place of the failure, so the caller gets nil for work that is rolled back"
	case fate == errfate.Propagated && ssautil.ErrorIndex(fn.Signature) >= 0 && ending.spoilsCommit():
		format = "%s fails after a good Commit and its error is returned, so the caller gets an error for work that is stored"
	default:
		return
	}
	c.pass.Report(rule.Finding{At: c.pass.Syntax(call), Steps: steps.To(c.pass, rollback), Message: fmt.Sprintf(format, c.pass.Callee(call))})
}

// isGivenUp reports whether a failure is logged, and the function then plainly returns the Rollback's result: the work is optional.
func (c *checker) isGivenUp(call *ssa.Call) bool {
	path := c.pass.Path(call.Pos())
	if len(path) < 2 {
		return false
	}
	_, returned := path[1].(*ast.ReturnStmt)
	return returned && slices.ContainsFunc(call.Block().Instrs, func(instr ssa.Instruction) bool {
		logger, ok := instr.(*ssa.Call)
		return ok && model.Logs(ssautil.Callee(logger))
	})
}

// isWrappedAlone reports whether a call's error is put, untested, in a new one, and no other error is given to anything but a logger.
func (c *checker) isWrappedAlone(call *ssa.Call) (wrapped bool) {
	for _, instr := range call.Block().Instrs {
		other, ok := instr.(*ssa.Call)
		if !ok || model.Logs(ssautil.Callee(other)) {
			continue
		}
		if !errorsIn(other).All(func(err ssa.Value) bool { return ssautil.ComesFrom(err, call) }) {
			return false
		}
		wrapped = wrapped || len(errorsIn(other)) > 0 && model.MakesError(ssautil.Callee(other))
	}
	return wrapped
}

// isStoredAtOnce reports whether a call's error goes through a pointer parameter, nil or not.
func isStoredAtOnce(call *ssa.Call) bool {
	return slices.ContainsFunc(*ssautil.ErrorResult(call).Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		return ok && store.Block() == call.Block()
	})
}

// followsFailure reports whether a Rollback runs because of an error, of no kind in particular, or after one is made in vain.
func (c *checker) followsFailure(call *ssa.Call) bool {
	for _, instr := range call.Block().Instrs[:slices.Index(call.Block().Instrs, ssa.Instruction(call))] {
		if maker, ok := instr.(*ssa.Call); ok && c.isMadeInVain(maker, errfate.Observed) {
			return true
		}
	}
	// Each operand of "a || b" leads here by an edge of its own.
	if slices.ContainsFunc(call.Block().Preds, func(pred *ssa.BasicBlock) bool {
		_, failed := failureBranch(pred)
		return failed == call.Block() && failed.Comment == "if.then"
	}) {
		return true
	}
	for cond, holds := range ssautil.Guards(call) {
		if tested, isNil := ssautil.NilTest(cond, holds); tested != nil {
			return !isNil && ssautil.IsError(tested.Type())
		}
		if test, ok := cond.(*ssa.Call); holds || !ok || len(errorsIn(test)) == 0 {
			return false
		}
	}
	return false
}

// An ending is a Rollback, with the function whose error it may set.
type ending struct {
	*checker

	owner    *ssa.Function
	call     *ssa.Call
	rollback effects.Effect
}

// What has happened on a path.
const (
	committed = 1 << iota
	rolledBack
)

// walk follows the paths on which Commit works. So does the Rollback, unless it follows that: its error is then as given.
func (e ending) walk(afterCommit paths.Truth) (*paths.Walker, list.Of[paths.Exit]) {
	w, exits := e.f.Walk(e.owner, &e.pass.Gaps, effects.Automaton{Learn: func(w *paths.Walker, instr ssa.Instruction, s paths.State) (paths.State, bool) {
		call, ok := instr.(*ssa.Call)
		own := e.f.OwnEffects(instr)
		switch {
		case !ok:
		case call == e.call:
			if s.Marks |= rolledBack; s.Marks&committed != 0 {
				return w.Assume(s, ssautil.ErrorResult(call), afterCommit)
			}
			return w.Assume(s, ssautil.ErrorResult(call), paths.Zero)
		case own.Any(func(other effects.Effect) bool { return other.Verb == model.Begin }):
			s.Marks = 0
		case own.Any(e.isCommit):
			s.Marks = committed
			return w.Assume(s, ssautil.ErrorResult(call), paths.Zero)
		}
		return s, true
	}})
	if w.GaveUp() {
		return w, nil
	}
	return w, exits
}

func (e ending) isCommit(other effects.Effect) bool {
	return other.Verb == model.Commit && !other.Runs(summary.Elsewhere) && len(other.On) == 1 && other.On.Meets(e.rollback.On)
}

// hidesFailure reports whether the function returns the Rollback's nil on a path that has failed.
func (e ending) hidesFailure() bool {
	failure := ssautil.ErrorIndex(e.owner.Signature)
	follows := e.followsFailure(e.call)
	if !follows && e.owner == e.fn {
		return false
	}
	w, exits := e.walk(paths.Unknown)
	return exits.Any(func(exit paths.Exit) bool {
		result := exit.Return.Results[failure]
		return exit.After.Marks == rolledBack && w.Truth(exit.After, result) == paths.Zero && ssautil.ComesFrom(result, e.call) &&
			(w.ReturnedAs(exit, failure) == paths.NonZero || follows && (e.owner == e.fn || w.ReturnedAs(exit, failure) != paths.Zero)) && !e.isUncommitted(exit.Return)
	})
}

// spoilsCommit reports whether some return after a good Commit always fails, and only because the Rollback does.
func (e ending) spoilsCommit() bool {
	if errfate.IsSifted(e.call) || e.rollback.InCallee && e.rollback.Error != summary.ErrorReturned ||
		!e.f.Effects(e.owner).Any(func(other effects.Effect) bool {
			return e.isCommit(other) && (e.owner != e.fn || ssautil.Reaches(other.Instr, e.call))
		}) {
		return false
	}
	failure := ssautil.ErrorIndex(e.owner.Signature)
	harmless, ideal := e.walk(paths.Zero)
	w, exits := e.walk(paths.NonZero)
	return ideal.Any(func(success paths.Exit) bool {
		result := success.Return.Results[failure]
		return success.After.Marks == committed|rolledBack && harmless.ReturnedAs(success, failure) != paths.NonZero &&
			exits.All(func(exit paths.Exit) bool {
				return exit.Return != success.Return || exit.After.Marks&committed == 0 || w.Truth(exit.After, result) == paths.NonZero
			})
	})
}
