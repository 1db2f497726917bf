// Package connbusy reports statements on a connection that open rows or a batch keep busy.
package connbusy

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
)

//go:embed page.md
var page string

// Rule is the connbusy rule.
var Rule = rule.Define(rule.Rule{
	Name:     "connbusy",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.AnyRows|model.AnyRow|model.Batch, func(_ *lifetime.Decl, t *lifetime.Trace) {
		if calls := leaks.Collisions(pass, t); len(calls) > 0 {
			format := `%s %s while its connection is still taken by %s from line %d`
			if len(t.From) > 1 {
				format = `%s %s whenever the context carries a transaction, which is still taken by %s from line %d`
			}
			pass.Report(rule.Finding{At: pass.Syntax(calls[0].Instr), Steps: steps.During(pass, t.Resource, calls[0]), Message: fmt.Sprintf(format,
				pass.Callee(calls[0].Instr), leaks.Busy(t.Kind), leaks.Name(pass, t), pass.Line(t.Named.Pos()))})
		}
	})
}
