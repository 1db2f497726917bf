package provenance

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// maxGuards bounds the conditions that are looked at for one use, and so the tests that may all have failed.
const maxGuards = 64

// isUntested reports whether a value has tests, and each comes too late for an instruction or is known to have failed there.
func (p *Package) isUntested(v ssa.Value, in side, user ssa.Instruction) bool {
	tests := p.testsOf(ssautil.Unwrap(v), in)
	if tests == nil || len(tests) > maxGuards {
		return false
	}
	known := map[ssa.Value]bool{}
	if branch, ok := user.(*ssa.If); ok {
		if first, second := takesOnEdge(v, branch, 0), takesOnEdge(v, branch, 1); first != second {
			known[branch.Cond] = first
		}
	}
	for cond, holds := range ssautil.Guards(user) {
		if known[cond] = holds; len(known) > maxGuards {
			break
		}
	}
	return !slices.ContainsFunc(tests, func(t test) bool {
		holds, isKnown := known[t.cond]
		return (!isKnown || holds == t.passing) && !comesTooLate(t, user)
	})
}

// takesOnEdge reports whether a join after one of a branch's edges gets a value by it.
func takesOnEdge(v ssa.Value, branch *ssa.If, edge int) bool {
	next := branch.Block().Succs[edge]
	i := slices.Index(next.Preds, branch.Block())
	for _, instr := range next.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		if ssautil.Unwrap(phi.Edges[i]) == ssautil.Unwrap(v) {
			return true
		}
	}
	return false
}

// comesTooLate reports whether a test is made by the very call that works with the value, or after that.
func comesTooLate(t test, user ssa.Instruction) bool {
	if t.at != user && !ssautil.Dominates(user, t.at) {
		return false
	}
	instrs := user.Block().Instrs
	for _, instr := range instrs[slices.Index(instrs, user):] {
		if call, ok := instr.(*ssa.Call); ok && takesContext(call) && (instr != t.at || instr == user) {
			return true
		}
		if instr == t.at {
			break
		}
	}
	return false
}

// isVetted reports whether a port has had the chance to refuse a value before an instruction, which may be nil.
func (p *Package) isVetted(v ssa.Value, in side, user ssa.Instruction) bool {
	if user == nil || len(p.declarationOf(user.Parent()).vetted) == 0 {
		return false
	}
	return slices.ContainsFunc(p.declarationOf(user.Parent()).vetted[subjectOf(v, in)], func(call *ssa.Call) bool {
		return call != user && ssautil.Dominates(call, user)
	})
}
