package ssautil

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Loop is the blocks from which control can come back to one head. The zero Loop has none.
type Loop struct {
	blocks map[*ssa.BasicBlock]bool
}

// LoopAt returns the loop with a head, which is empty if the block is no head.
func LoopAt(head *ssa.BasicBlock) (l Loop) {
	var pending []*ssa.BasicBlock
	for _, pred := range head.Preds {
		if head.Dominates(pred) {
			pending = append(pending, pred)
		}
	}
	if pending != nil {
		l.blocks = map[*ssa.BasicBlock]bool{head: true}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !l.blocks[block] {
			l.blocks[block], pending = true, append(pending, block.Preds...)
		}
	}
	return l
}

// Has reports whether a block is in the loop.
func (l Loop) Has(block *ssa.BasicBlock) bool { return l.blocks[block] }

// Blocks returns those of the loop, in their function's order.
func (l Loop) Blocks() []*ssa.BasicBlock {
	if l.blocks == nil {
		return nil
	}
	return slices.SortedFunc(maps.Keys(l.blocks), func(a, b *ssa.BasicBlock) int { return cmp.Compare(a.Index, b.Index) })
}

// Calls returns the calls, go and defer statements of the loop.
func (l Loop) Calls() (calls []ssa.CallInstruction) {
	for _, block := range l.Blocks() {
		for _, instr := range block.Instrs {
			if call, ok := instr.(ssa.CallInstruction); ok {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// OutermostLoop returns the largest loop that a block is in.
func OutermostLoop(block *ssa.BasicBlock) (outermost Loop) {
	for head := block; head != nil; head = head.Idom() {
		if l := LoopAt(head); l.Has(block) {
			outermost = l
		}
	}
	return outermost
}
