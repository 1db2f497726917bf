// Package nodeadline reports queries that provably have no deadline.
package nodeadline

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the nodeadline rule.
var Rule = rule.Define(rule.Rule{
	Name:     "nodeadline",
	Group:    rule.Strict,
	InGuide:  true,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		reported := map[ssa.Value]bool{}
		// A Begin is reported only if no statement shows the same cause.
		for _, verbs := range [][]model.Verb{{model.Statement}, {model.Begin, model.RunTx}} {
			for e := range f.AllEffects {
				if !slices.Contains(verbs, e.Verb) || e.Context == nil || e.Bounded || e.Runs(summary.InDefer) || ssautil.IsDeferred(e.Instr.Parent()) {
					continue
				}
				if ctx := contexts.Of(e.Context); isUnbounded(pass, ctx, e) && (e.Verb == model.Statement || !reported[ctx.Roots[0]]) {
					reported[ctx.Roots[0]] = true
					pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf(
						"%s has a context with no deadline, so it can wait for a connection or a lock for ever", pass.Callee(e.Instr))})
				}
			}
		}
	})
}

// isUnbounded knows that WithoutCancel drops a deadline, and that a request has none unless middleware sets one.
func isUnbounded(pass *rule.Pass, ctx contexts.Lineage, work effects.Effect) bool {
	switch {
	case len(ctx.Deadlines) > 0 || ctx.Opaque || len(ctx.Roots) == 0:
		return false
	case list.Of[ssa.Value](ctx.Roots).All(contexts.IsOfRequest):
		return ownership.Of(pass).InEveryProgram(work.Kind, func(h pools.Habits) bool { return !h.BoundsRequests })
	}
	return ctx.RootedIn(model.Background) || ctx.RootedIn(model.Background, model.Detach) && work.SQL.Session == 0 && !ssautil.IsOnError(work.Instr)
}
