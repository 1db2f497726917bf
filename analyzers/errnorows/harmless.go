package errnorows

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"

	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/errtests"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// changesNothing reports whether a match would only lead to what an empty result does anyway:
//
//	if err != nil && err != pgx.ErrNoRows { return err }
//	if errors.Is(err, pgx.ErrNoRows) { return []Order{}, nil }
func changesNothing(test *errtests.Test) bool {
	if slices.ContainsFunc(test.Instr.Operands(nil), isCountedToo) {
		return true
	}
	matched := onMatch(test)
	return matched != nil && (followsSuccess(matched) || returnsNothing(matched, test.Subject()) && slices.ContainsFunc(test.Instr.Operands(nil), isHandledOtherwise))
}

// onMatch returns the block to which a match leads, or nil if the test decides no branch.
func onMatch(test *errtests.Test) *ssa.BasicBlock {
	for _, use := range *test.Instr.(ssa.Value).Referrers() {
		if branch, ok := use.(*ssa.If); ok {
			if comparison, ok := test.Instr.(*ssa.BinOp); ok && comparison.Op == token.NEQ {
				return branch.Block().Succs[1]
			}
			return branch.Block().Succs[0]
		}
	}
	return nil
}

// isCountedToo reports whether the length of the list that comes with an error is compared with 0.
func isCountedToo(err *ssa.Value) bool {
	call, index := ssautil.Producer(*err)
	if call == nil || index == 0 || ssautil.Result(call, 0) == nil {
		return false
	}
	return slices.ContainsFunc(errfate.Examiners(ssautil.Result(call, 0)), func(use ssa.Instruction) bool {
		length, ok := use.(*ssa.Call)
		return ok && length.Call.Value.Name() == "len" && slices.ContainsFunc(*length.Referrers(), func(use ssa.Instruction) bool {
			test, ok := use.(*ssa.BinOp)
			return ok && test.Op == token.EQL && isEmpty(test.Y)
		})
	})
}

func isHandledOtherwise(err *ssa.Value) bool {
	_, isSentinel := ssautil.Loaded(*err).(*ssa.Global)
	return !isSentinel && ssautil.IsError((*err).Type()) && len(errfate.Examiners(*err)) > 1
}

func followsSuccess(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool {
		branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
		if !ok {
			return false
		}
		tested, isNil := ssautil.NilTest(branch.Cond, pred.Succs[0] == block)
		return isNil && ssautil.IsError(tested.Type())
	})
}

func returnsNothing(block *ssa.BasicBlock, err ssa.Value) bool {
	ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	if !ok || len(ret.Results) == 0 || slices.ContainsFunc(block.Instrs, isWork) {
		return false
	}
	_, isList := ret.Results[0].Type().Underlying().(*types.Slice)
	return (isList || ssautil.IsError(ret.Results[0].Type())) && list.Of[ssa.Value](ret.Results).All(func(result ssa.Value) bool {
		return list.Of[ssa.Value](ssautil.Sources(result)).All(isEmpty) || isList && isFilledBy(err, result)
	})
}

// isFilledBy reports whether a list is the destination of the call that gave an error, which an empty result leaves as it is.
func isFilledBy(err, result ssa.Value) bool {
	call, _ := ssautil.Producer(err)
	return call != nil && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return ssautil.Unwrap(arg) == ssautil.Loaded(result) })
}

// isWork reports whether an instruction does more than log.
func isWork(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return ssautil.Cell(instr.Addr) == nil && ssautil.VariadicOf(instr) == nil
	case ssa.CallInstruction:
		return !model.Logs(ssautil.Callee(instr))
	}
	return false
}

func isEmpty(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return v.Value == nil || v.Value.String() == "0"
	case *ssa.MakeSlice:
		return true
	case *ssa.Slice:
		array, ok := ssautil.Elem(v.X.Type()).Underlying().(*types.Array)
		return ok && array.Len() == 0
	}
	return false
}
