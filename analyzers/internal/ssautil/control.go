package ssautil

import (
	"go/token"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Reaches reports whether to may run after from, in one function.
func Reaches(from, to ssa.Instruction) bool {
	if from.Parent() != to.Parent() {
		return false
	}
	if from != to && Dominates(from, to) {
		return true
	}
	for block := range Reachable(from.Block().Succs...) {
		if block == to.Block() {
			return true
		}
	}
	return false
}

// Dominates reports whether first runs on every path to second, in one function.
func Dominates(first, second ssa.Instruction) bool {
	if first.Block() != second.Block() {
		return first.Parent() == second.Parent() && first.Block().Dominates(second.Block())
	}
	instrs := first.Block().Instrs
	return slices.Index(instrs, first) <= slices.Index(instrs, second)
}

// InLoop reports whether instr may run again in the same call of its function.
func InLoop(instr ssa.Instruction) bool {
	return IsLoopBody(instr.Parent()) || Reaches(instr, instr)
}

// IsLoopBody reports whether fn is the body of a range-over-func loop.
func IsLoopBody(fn *ssa.Function) bool { return fn.Synthetic == "range-over-func yield" }

// Guards yields the conditions that hold wherever instr runs, innermost first.
func Guards(instr ssa.Instruction) iter.Seq2[ssa.Value, bool] {
	return func(yield func(cond ssa.Value, holds bool) bool) {
		for block := instr.Block(); block != nil; block = block.Idom() {
			if len(block.Preds) != 1 {
				continue
			}
			pred := block.Preds[0]
			if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && !yield(branch.Cond, pred.Succs[0] == block) {
				return
			}
		}
	}
}

// IsOnError reports whether instr runs only where some error is not nil.
func IsOnError(instr ssa.Instruction) bool {
	for cond, holds := range Guards(instr) {
		if tested, isNil := NilTest(cond, holds); tested != nil && !isNil && IsError(tested.Type()) {
			return true
		}
	}
	return false
}

// IsOnFailureOf reports whether the innermost condition of an instruction is that a call has failed.
func IsOnFailureOf(call, instr ssa.Instruction) bool {
	for cond, holds := range Guards(instr) {
		tested, isNil := NilTest(cond, holds)
		return tested != nil && !isNil && ComesFrom(tested, call)
	}
	return false
}

// Between reports whether middle lies on a path from first to last that does not go round a loop.
func Between(first, middle, last ssa.Instruction) bool {
	return Dominates(first, middle) && !Dominates(last, middle) && Reaches(middle, last)
}

// EndsLoop reports whether a condition is that of a for statement.
func EndsLoop(cond ssa.Value) bool {
	instr, ok := cond.(ssa.Instruction)
	return ok && (strings.HasSuffix(instr.Block().Comment, ".loop") || strings.HasPrefix(instr.Block().Comment, "rangeint."))
}

// SelectCase returns the case of a select that a condition tests for, or nil.
func SelectCase(cond ssa.Value) *ssa.SelectState {
	test, ok := cond.(*ssa.BinOp)
	if !ok {
		return nil
	}
	chosen, ok := test.X.(*ssa.Extract)
	if !ok || chosen.Index != 0 {
		return nil
	}
	if cases, ok := chosen.Tuple.(*ssa.Select); ok {
		return cases.States[test.Y.(*ssa.Const).Int64()]
	}
	return nil
}

// NilTest returns the value that a condition compares with nil, and whether it
// is nil when the condition is as given; nil for any other condition.
func NilTest(cond ssa.Value, holds bool) (tested ssa.Value, isNil bool) {
	test, ok := cond.(*ssa.BinOp)
	if !ok || test.Op != token.EQL && test.Op != token.NEQ {
		return nil, false
	}
	isNil = holds == (test.Op == token.EQL)
	switch {
	case IsNil(test.Y):
		return test.X, isNil
	case IsNil(test.X):
		return test.Y, isNil
	}
	return nil, false
}

// IsNil reports whether v is the constant nil.
func IsNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// Ordered returns fn's reachable blocks so that each comes before its
// successors, loops aside, and a loop's body before what follows the loop.
func Ordered(fn *ssa.Function) []*ssa.BasicBlock {
	if len(fn.Blocks) <= 1 {
		return fn.Blocks
	}
	order := make([]*ssa.BasicBlock, 0, len(fn.Blocks))
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		for _, next := range slices.Backward(block.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		order = append(order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// Outermost returns the instruction of fn that makes the function literal around instr, or instr itself.
func Outermost(instr ssa.Instruction, fn *ssa.Function) ssa.Instruction {
	for instr.Parent() != fn && Closure(instr.Parent()) != nil {
		instr = Closure(instr.Parent())
	}
	return instr
}

// Position returns where an instruction is written, or else the nearest one after it or its function's end.
func Position(instr ssa.Instruction) token.Pos {
	instrs := instr.Block().Instrs
	for _, next := range instrs[slices.Index(instrs, instr):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	if syntax := instr.Parent().Syntax(); syntax != nil {
		return syntax.End() - 1
	}
	return token.NoPos
}

// Reachable yields the blocks that may run from the start of any of the given ones, nearest first.
func Reachable(from ...*ssa.BasicBlock) iter.Seq[*ssa.BasicBlock] {
	return func(yield func(*ssa.BasicBlock) bool) {
		if len(from) == 0 {
			return
		}
		blocks := from[0].Parent().Blocks
		seen, found := make([]bool, len(blocks)), make([]int32, 0, len(blocks))
		for next, done := from, 0; ; next, done = blocks[found[done]].Succs, done+1 {
			for _, block := range next {
				if !seen[block.Index] {
					if seen[block.Index], found = true, append(found, int32(block.Index)); !yield(block) {
						return
					}
				}
			}
			if done == len(found) {
				return
			}
		}
	}
}

// EdgeOf returns the jump that gives a join its i'th value.
func EdgeOf(phi *ssa.Phi, i int) ssa.Instruction {
	from := phi.Block().Preds[i]
	return from.Instrs[len(from.Instrs)-1]
}
