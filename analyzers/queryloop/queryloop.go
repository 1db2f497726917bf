// Package queryloop reports one query for each element of another's result.
package queryloop

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the queryloop rule.
var Rule = rule.Define(rule.Rule{
	Name:     "queryloop",
	Group:    rule.Strict,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		if !f.Effects(f.Decl).Any(isQuery) && len(f.Family) == 1 {
			return
		}
		for _, fn := range f.Family {
			for _, block := range fn.Blocks {
				if loop := ssautil.LoopAt(block); loop.Has(block) {
					checkLoop(pass, f, block, loop)
				}
			}
		}
	})
}

// isQuery leaves out what is sent only once, or by a callee under its lock, as a cache does.
func isQuery(e effects.Effect) bool {
	return e.Verb == model.Statement && e.SQL.Session == 0 && !e.Runs(summary.InCallback) &&
		!e.Under(summary.Once) && (!e.InCallee || !e.Under(summary.Mutex))
}

// checkLoop reports the first statement that is sent with something of each element.
func checkLoop(pass *rule.Pass, f *lifetime.Decl, head *ssa.BasicBlock, loop ssautil.Loop) {
	calls := list.Of[ssa.CallInstruction](loop.Calls())
	has := func(test func(effects.Effect) bool) bool {
		return calls.Any(func(call ssa.CallInstruction) bool { return f.EffectsAt(call).Any(test) })
	}
	if !has(isQuery) || has(setsApart) {
		return
	}
	source, elements := elementsOf(f, head, loop)
	if source == nil {
		return
	}
	derived := derivedFrom(elements, loop)
	for _, call := range calls {
		sent := f.EffectsAt(call).Without(func(e effects.Effect) bool {
			return !isQuery(e) || e.Runs(summary.InGoroutine) && e.Instr == call && e.InCallee // a callee's work in the background
		})
		if len(sent) > 0 && derived[call] && call != source && (sent.All(reads) || len(sent) == 1 && isPlainWrite(sent[0], call, head, derived)) {
			query := sent[0]
			pass.Report(rule.Finding{
				At:    pass.Syntax(query.Instr),
				Steps: append([]rule.Step{{Pos: ssautil.Position(source), Message: "the elements are read here"}}, steps.To(pass, query)...),
				Message: fmt.Sprintf("%s sends a statement for each row that line %d reads, so the round trips grow with the data; "+
					"join them, pass all the keys to ANY($1), or send a batch", pass.Callee(query.Instr), pass.Line(ssautil.Position(source))),
			})
			return
		}
	}
}

func reads(e effects.Effect) bool { return e.SQL.Access == summary.Reads }

// isPlainWrite reports whether each pass sends the same statement. A write under a condition is more often the outcome of
// a job, and one whose text differs names a table.
func isPlainWrite(e effects.Effect, call ssa.Instruction, head *ssa.BasicBlock, derived map[ssa.Instruction]bool) bool {
	text, _ := e.Text.(ssa.Instruction)
	return !derived[text] && list.Of[*ssa.BasicBlock](head.Preds).All(func(pred *ssa.BasicBlock) bool { return !head.Dominates(pred) || call.Block().Dominates(pred) })
}

// setsApart reports whether an effect makes each pass a job of its own, which one statement for all could not replace.
func setsApart(e effects.Effect) bool {
	return e.Verb == model.Begin || e.Verb == model.RunTx || e.Verb == model.Block
}
