package ssautil

import (
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// Comparison returns the == or != that a block branches on, and where control goes if its operands differ; or nil.
func Comparison(block *ssa.BasicBlock) (test *ssa.BinOp, unequal *ssa.BasicBlock) {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		test, _ = branch.Cond.(*ssa.BinOp)
	}
	switch {
	case test != nil && test.Op == token.NEQ:
		return test, block.Succs[0]
	case test != nil && test.Op == token.EQL:
		return test, block.Succs[1]
	}
	return nil, nil
}

// IsNilTest reports whether an instruction compares a value with nil.
func IsNilTest(instr ssa.Instruction) bool {
	test, ok := instr.(*ssa.BinOp)
	return ok && (IsNil(test.X) || IsNil(test.Y))
}
