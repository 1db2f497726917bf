package errlost

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// checkCount reports a count of rows that decides what happens before the error of its statement is looked at.
func (c *checker) checkCount(call *ssa.Call) bool {
	if call.Call.Signature().Results().Len() != 2 || errfate.Of(call) == errfate.Dropped {
		return false
	}
	uses := list.Of[ssa.Instruction](errfate.Examiners(ssautil.ErrorResult(call)))
	for _, asked := range countUses(ssautil.Result(call, 0)) {
		if asked.Parent() != c.fn || uses.Any(func(use ssa.Instruction) bool {
			return ssautil.IsNilTest(use) && ssautil.Dominates(use, asked.Instruction)
		}) || !c.decides(call, asked) {
			continue
		}
		format := "the count of rows decides before the error of %s on line %d is looked at, so a failure passes for no match"
		if _, onNil := asked.Instruction.(*ssa.Call); onNil {
			format = "the result of %s on line %d is used before its error is looked at, so a failure panics"
		}
		c.report(call, asked.Instruction, fmt.Sprintf(format, c.pass.Callee(call), c.pass.Line(call.Pos())))
		return true
	}
	return false
}

// A countUse compares a count, or asks a result of database/sql's for it.
type countUse struct {
	ssa.Instruction

	holdsForZero bool // of a comparison
}

// countUses returns the uses of a result that is a count, or has one.
func countUses(result ssa.Value) (found []countUse) {
	if result == nil {
		return nil
	}
	for _, use := range *result.Referrers() {
		if converted, ok := use.(*ssa.Convert); ok {
			found = append(found, countUses(converted)...)
		}
	}
	for _, use := range errfate.Examiners(result) {
		switch use := use.(type) {
		case *ssa.BinOp:
			if ssautil.IsBasic(use.X.Type(), types.IsInteger) && ssautil.IsBool(use.Type()) {
				found = append(found, countUse{use, constant.Compare(onFailure(use.X, result), use.Op, onFailure(use.Y, result))})
			}
		case *ssa.Call:
			switch {
			case !model.CountsRows(ssautil.Callee(use)):
			case use.Call.Signature().Results().Len() > 1:
				found = append(found, countUse{Instruction: use})
			default:
				found = append(found, countUses(use)...)
			}
		}
	}
	return found
}

// onFailure returns the value of one side of a comparison with a count of 0. What is expected, if not constant, is taken for some rows.
func onFailure(side, count ssa.Value) constant.Value {
	if bound, ok := side.(*ssa.Const); ok && bound.Value != nil {
		return bound.Value
	}
	if slices.Contains(ssautil.Sources(side), count) {
		return constant.MakeInt64(0)
	}
	return constant.MakeInt64(1)
}

// The states of the walk after a failed statement.
const (
	failed  = 1 + iota
	counted // and its error is still unseen
	seen
)

// decides reports whether, once a call has failed and its count is used, no path looks at its error.
func (c *checker) decides(call *ssa.Call, asked countUse) bool {
	test, compares := asked.Instruction.(*ssa.BinOp)
	reached, rescued := false, false
	isTheError := func(w *paths.Walker, s paths.State, v ssa.Value) bool {
		return ssautil.IsError(v.Type()) && w.Value(s, v) != nil && ssautil.ComesFrom(w.Value(s, v), call)
	}
	w, exits := c.f.Walk(c.fn, &c.pass.Gaps, effects.Automaton{Fails: call, Learn: func(w *paths.Walker, instr ssa.Instruction, s paths.State) (paths.State, bool) {
		switch {
		case instr == ssa.Instruction(call):
			s.Marks = failed
		case s.Marks == 0:
		case instr == asked.Instruction && s.Marks == failed:
			if s.Marks, reached = counted, true; !compares {
				return s, false
			}
			return w.Assume(s, test, paths.TruthOf(asked.holdsForZero))
		case isMatch(instr): // the failure is of another kind
			return w.Assume(s, instr.(ssa.Value), paths.Zero)
		case c.looks(instr) && slices.ContainsFunc(instr.Operands(nil), func(v *ssa.Value) bool { return *v != nil && isTheError(w, s, *v) }):
			rescued = rescued || s.Marks == counted
			s.Marks = seen
		}
		return s, true
	}})
	return reached && !rescued && !w.GaveUp() && !slices.ContainsFunc(exits, func(exit paths.Exit) bool {
		return exit.After.Marks == counted && slices.ContainsFunc(exit.Return.Results, func(v ssa.Value) bool { return isTheError(w, exit.After, v) })
	})
}

// isMatch reports whether an instruction is errors.Is or errors.As.
func isMatch(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && slices.Contains([]model.Transfer{model.FindsSentinel, model.FindsTarget}, model.ErrorsFunc(ssautil.Callee(call)).Transfer)
}

// looks reports whether an instruction does more with its operands than keep them in the function's variables.
func (c *checker) looks(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Phi:
		return false
	case *ssa.Store:
		return ssautil.Cell(instr.Addr) == nil || ssautil.Cell(instr.Addr).Parent() != c.fn
	}
	return true
}
