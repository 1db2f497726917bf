// Package txblocking reports slow calls that are made while a transaction is open.
package txblocking

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the txblocking rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txblocking",
	Group:    rule.Policy,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Tx, func(_ *ownership.Function, t *ownership.Trace) {
		if t.IsBorrowed() {
			return
		}
		for _, step := range t.Steps {
			blocks := slices.IndexFunc(step.Effects, func(e ownership.Effect) bool { return e.Verb == model.Block && !e.How.Is(ownership.Elsewhere) })
			if blocks < 0 || step.Instr == t.At || !step.Before.Any(t.SurelyOpen) || slices.ContainsFunc(step.Effects[:blocks], t.EndsIn) {
				continue
			}
			call := step.Effects[blocks].Name
			if step.Effects[blocks].How.Is(ownership.Indirect) {
				call = fmt.Sprintf("%s, which calls %s,", flow.Callee(pass, step.Instr), call)
			}
			pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Message: fmt.Sprintf(
				"%s runs while %s from line %d is open, holding its connection and locks meanwhile", call, flow.Name(pass, t), pass.Line(t.Named.Pos()))})
		}
	})
}
