// Package txblocking reports slow calls that are made while a transaction is open.
package txblocking

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the txblocking rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txblocking",
	Group:    rule.Policy,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Tx, func(_ *lifetime.Decl, t *lifetime.Trace) {
		if t.IsBorrowed() {
			return
		}
		for _, step := range t.Steps {
			blocks := slices.IndexFunc(step.Effects, func(e effects.Effect) bool {
				return e.Verb == model.Block && !e.Runs(summary.Elsewhere) && !e.Under(summary.NoTx)
			})
			if blocks < 0 || step.Instr == t.At || !step.Before.Any(t.SurelyOpen) || slices.ContainsFunc(step.Effects[:blocks], t.EndsIn) {
				continue
			}
			call := step.Effects[blocks].Name
			if step.Effects[blocks].InCallee {
				call = fmt.Sprintf("%s, which calls %s,", pass.Callee(step.Instr), call)
			}
			pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Steps: steps.During(pass, t.Resource, step.Effects[blocks]), Message: fmt.Sprintf(
				"%s runs while %s from line %d is open, holding its connection and locks meanwhile", call, leaks.Name(pass, t), pass.Line(t.Named.Pos()))})
		}
	})
}
