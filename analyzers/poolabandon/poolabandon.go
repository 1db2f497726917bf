// Package poolabandon reports pools that a failing constructor leaves open.
package poolabandon

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolabandon rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolabandon",
	Group:    rule.Strict,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

const harm = ", so its goroutine and its connections stay behind"

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Pool, func(f *lifetime.Decl, t *lifetime.Trace) {
		if !t.Owed {
			return
		}
		pool := pools.Of(f, t.Resource)
		if !pool.Passed && (!pool.Closed || pool.InGlobal) { // that one is poolclose's
			return
		}
		for _, exit := range t.Leaks() {
			if exit.Fails() || exit.Again && pool.Passed {
				leaks.Report(pass, t, exit, "%s is not closed %s"+harm, rule.Remedy{})
				return
			}
		}
		if ret := dropsCollection(f, t); ret != nil && !pool.Exposed {
			leaks.Report(pass, t, lifetime.Exit{At: ret}, "%s is one of several, and not all are closed %s"+harm, rule.Remedy{})
		}
	})
}

// dropsCollection returns a failing return that leaves pools open in a slice or a map of the function's own, or nil.
// A loop that closes them counts only where it has run to its end.
func dropsCollection(f *lifetime.Decl, t *lifetime.Trace) *ssa.Return {
	failure := ssautil.ErrorIndex(t.Fn.Signature)
	if failure < 0 || !ssautil.InLoop(t.At) || !t.Place.HeldBy().Any((*effects.Place).IsElement) {
		return nil
	}
	for p := range t.Place.Holders() {
		if p.IsOpaque() || p.Outlives(t.Fn) {
			return nil
		}
	}
	closers := map[*ssa.BasicBlock]bool{}
	for call := range ssautil.Instructions[ssa.CallInstruction](t.Fn) {
		switch _, inTurn := call.(*ssa.Call); {
		case !f.EffectsAt(call).Any(t.EndsIn):
		case !inTurn:
			return nil
		case !ssautil.InLoop(call):
			closers[call.Block()] = true
		default:
			closers[blockAfterLoop(call)] = true
		}
	}
	var work ssautil.Worklist[*ssa.BasicBlock]
	work.Push(t.At.Block())
	for block := range work.Drain() {
		if closers[block] || slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool { return f.Site(instr) != nil && f.Site(instr).Halts }) {
			continue
		}
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && ssautil.IsOnError(ret) && !ssautil.IsNil(ret.Results[failure]) &&
			!slices.ContainsFunc(ret.Results, t.Holds) {
			return ret
		}
		work.Push(block.Succs...)
	}
	return nil
}

// blockAfterLoop returns where the innermost loop around instr goes when its condition fails; its own block if that is not plain.
func blockAfterLoop(instr ssa.Instruction) *ssa.BasicBlock {
	for cond, holds := range ssautil.Guards(instr) {
		if holds && ssautil.EndsLoop(cond) {
			return cond.(ssa.Instruction).Block().Succs[1]
		}
	}
	return instr.Block()
}
