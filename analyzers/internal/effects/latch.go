package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isUnderLatch reports whether instr runs only after a test of something that outlives the call,
// and that the function goes on to set. The test and the store may each be in a helper of the package.
func isUnderLatch(instr ssa.Instruction) bool {
	tests := map[variable]ssa.Instruction{}
	for cond := range ssautil.Guards(instr) {
		test, ok := operandOf(cond).(ssa.Instruction)
		if !ok || ssautil.IsError(operandOf(cond).Type()) {
			continue
		}
		for _, read := range withHelper(test) {
			if tested, _ := accessed(read); tested != nil && (read == test || ssautil.IsBool(operandOf(cond).Type())) {
				tests[tested] = test
			}
		}
	}
	if len(tests) == 0 {
		return false
	}
	for later := range ssautil.Instructions[ssa.Instruction](instr.Parent()) {
		for _, write := range withHelper(later) {
			set, writes := accessed(write)
			if test := tests[set]; writes && test != nil && (later != test || write == test) && ssautil.Dominates(test, later) {
				return true
			}
		}
	}
	return false
}

// operandOf returns what a condition compares with a constant for equality, or else the condition.
func operandOf(cond ssa.Value) ssa.Value {
	if test, ok := cond.(*ssa.BinOp); ok && (test.Op == token.EQL || test.Op == token.NEQ) {
		if _, ok := test.Y.(*ssa.Const); ok {
			return test.X
		}
	}
	return cond
}

// withHelper returns an instruction, and those of the function of its package that it calls.
func withHelper(instr ssa.Instruction) []ssa.Instruction {
	all := []ssa.Instruction{instr}
	if call, ok := instr.(*ssa.Call); ok {
		if helper := call.Call.StaticCallee(); helper != nil && helper.Pkg == instr.Parent().Pkg {
			all = slices.AppendSeq(all, ssautil.Instructions[ssa.Instruction](helper))
		}
	}
	return all
}

// A variable is a field, a global or a captured variable.
type variable interface{ Type() types.Type }

// accessed returns the one that an instruction reads or writes, or nil.
func accessed(instr ssa.Instruction) (_ variable, writes bool) {
	var addr ssa.Value
	switch instr := instr.(type) {
	case *ssa.UnOp:
		addr = ssautil.Loaded(instr)
	case *ssa.Store:
		addr, writes = instr.Addr, true
	case *ssa.Call:
		addr, writes = AtomicAccess(instr)
	}
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		if _, isLocal := addr.X.(*ssa.Alloc); !isLocal && ssautil.Field(addr) != nil {
			return ssautil.Field(addr), writes
		}
	case *ssa.Global, *ssa.FreeVar:
		if declared := ssautil.Binding(addr); declared.Pos().IsValid() { // not the state of a range-over-func loop
			return declared, writes
		}
	}
	return nil, false
}

// AtomicAccess returns the address that a call of sync/atomic works on, or nil; and whether it may write there.
func AtomicAccess(call *ssa.Call) (addr ssa.Value, writes bool) {
	callee := ssautil.Callee(call)
	if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != "sync/atomic" || len(call.Call.Args) == 0 {
		return nil, false
	}
	return call.Call.Args[0], !strings.HasPrefix(callee.Name(), "Load")
}
