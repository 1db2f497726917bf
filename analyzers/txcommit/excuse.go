package txcommit

import (
	"go/token"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// isExcused reports whether a return is taken because the write turned out to
// do nothing: its condition asks what the write returned, or which error.
func isExcused(f *lifetime.Decl, t *lifetime.Trace, ret ssa.Instruction) bool {
	// Each operand of "a || b" leads to the return by an edge of its own.
	for _, pred := range ret.Block().Preds {
		if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && len(ret.Block().Preds) > 1 {
			if tested, _ := ssautil.NilTest(branch.Cond, true); tested == nil && !saysSome(branch.Cond, pred.Succs[0] == ret.Block()) && judgesWrite(f, t, branch.Cond) {
				return true
			}
		}
	}
	for cond, holds := range ssautil.Guards(ret) {
		if tested, isNil := ssautil.NilTest(cond, holds); tested != nil && ssautil.IsError(tested.Type()) {
			if isNil && isBatchFailure(f, tested, ret) {
				return true
			}
			if isNil {
				continue
			}
			return false
		}
		if !rulesOutError(cond, holds) && !ssautil.EndsLoop(cond) {
			return !saysSome(cond, holds) && judgesWrite(f, t, cond)
		}
	}
	return false
}

// isBatchFailure reports whether a nil error is one that cannot be: after a failed result, a batch's Close repeats the error.
func isBatchFailure(f *lifetime.Decl, err ssa.Value, ret ssa.Instruction) bool {
	return ssautil.IsOnError(ret) && slices.ContainsFunc(ssautil.Sources(err), func(v ssa.Value) bool {
		call, _ := ssautil.Producer(v)
		return call != nil && ssautil.IsOnError(call) && f.EffectsAt(call).Any(func(e effects.Effect) bool { return e.Verb == model.Close && e.Kind == model.Batch })
	})
}

var needsNoCommit = regexp.MustCompile(`(?i)\b(create\s+(local\s+)?temp|prepare\s+transaction)`)

// isScratch reports whether a transaction is not meant to be committed: it fills a temporary table, or is prepared.
func isScratch(t *lifetime.Trace) bool {
	return t.Steps.Any(func(step *lifetime.Step) bool {
		call, ok := step.Instr.(ssa.CallInstruction)
		return ok && slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
			return needsNoCommit.MatchString(origin.TextOf(arg).String())
		})
	})
}

// rulesOutError reports whether a condition, as it came out, says that an error is not a certain one.
func rulesOutError(cond ssa.Value, holds bool) bool {
	if test, ok := cond.(*ssa.BinOp); ok {
		return ssautil.IsError(test.X.Type()) && holds == (test.Op == token.NEQ)
	}
	call, _ := ssautil.Producer(cond)
	return !holds && call != nil && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return ssautil.IsError(arg.Type()) })
}

// saysSome reports whether a comparison, as it came out, means that a count is not zero.
func saysSome(cond ssa.Value, holds bool) bool {
	test, ok := cond.(*ssa.BinOp)
	if !ok {
		return false
	}
	bound, ok := test.Y.(*ssa.Const)
	return ok && bound.Value != nil && bound.Value.String() == "0" && holds != (test.Op == token.EQL || test.Op == token.LEQ)
}

// judgesWrite reports whether a condition is computed from an error, or from what a write of the transaction returned.
func judgesWrite(f *lifetime.Decl, t *lifetime.Trace, cond ssa.Value) bool {
	trace := origin.From(cond)
	for source := range trace.Sources() {
		if ssautil.IsError(source.Type()) || model.IsPgError(source.Type()) || isCount(source) {
			return true
		}
		for _, input := range producers(source) {
			statements := f.EffectsAt(input).Without(func(e effects.Effect) bool { return e.Verb != model.Statement })
			if statements.Any(func(e effects.Effect) bool { return t.Touches(e) && e.SQL.Access == summary.Writes }) {
				return true
			}
			for _, operand := range input.Operands(nil) {
				if *operand != nil && len(statements) == 0 {
					trace.Follow(*operand)
				}
			}
		}
	}
	return false
}

// isCount reports whether v is a sum in a loop, as of the rows that were written.
func isCount(v ssa.Value) bool {
	sum, ok := v.(*ssa.BinOp)
	return ok && sum.Op == token.ADD && ssautil.InLoop(sum)
}

// producers returns the instruction that computes v, or the calls that fill it through its address.
func producers(v ssa.Value) []ssa.Instruction {
	if cell := ssautil.Cell(v); cell != nil {
		return errfate.Fillers(cell)
	}
	if instr, ok := v.(ssa.Instruction); ok {
		return []ssa.Instruction{instr}
	}
	return nil
}
