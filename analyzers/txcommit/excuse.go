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
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// isExcused reports whether a return is taken because the write turned out to
// do nothing: its condition asks what the write returned, or which error.
func isExcused(f *lifetime.Decl, t *lifetime.Trace, ret ssa.Instruction) bool {
	// Each operand of "a || b" leads to the return by an edge of its own.
	for _, pred := range ret.Block().Preds {
		if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && len(ret.Block().Preds) > 1 {
			if tested, _ := ssautil.NilTest(branch.Cond, true); tested == nil && !saysSome(branch.Cond, pred.Succs[0] == ret.Block()) && judgesWrite(f, t, branch.Cond, 0) {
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
			return !saysSome(cond, holds) && judgesWrite(f, t, cond, 0)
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
			sql, _ := ssautil.String(arg)
			return needsNoCommit.MatchString(sql)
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

func judgesWrite(f *lifetime.Decl, t *lifetime.Trace, v ssa.Value, depth int) bool {
	if ssautil.IsError(v.Type()) {
		return true
	}
	if name, _ := model.NameOfType(v.Type()); name.Name == "PgError" {
		return true
	}
	const maxDepth = 6
	return depth < maxDepth && slices.ContainsFunc(ssautil.Sources(v), func(source ssa.Value) bool {
		if sum, ok := source.(*ssa.BinOp); ok && sum.Op == token.ADD && ssautil.InLoop(sum) {
			return true // a count of the writes
		}
		var inputs []ssa.Instruction
		if instr, ok := source.(ssa.Instruction); ok {
			inputs = append(inputs, instr)
		}
		if cell := ssautil.Cell(source); cell != nil {
			inputs = errfate.Fillers(cell)
		}
		return slices.ContainsFunc(inputs, func(instr ssa.Instruction) bool {
			if all := f.EffectsAt(instr); all.Any(func(e effects.Effect) bool { return e.Verb == model.Statement }) {
				return all.Any(func(e effects.Effect) bool { return t.Touches(e) && e.SQL.Access == summary.Writes })
			}
			return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
				return *operand != nil && judgesWrite(f, t, *operand, depth+1)
			})
		})
	})
}
