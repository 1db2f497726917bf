// Package txdefer reports transactions that a panic would leak.
package txdefer

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the txdefer rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txdefer",
	Group:    rule.Policy,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		if !t.Owed || t.IsSavepoint() || t.EndsWithRequest || len(t.Exits) == 0 || ssautil.InLoop(t.At) || canOnlyCommit(f, t) ||
			t.Exits.Any(func(e lifetime.Exit) bool {
				return !e.After.Has(summary.Ended) || e.After.Has(summary.Escaped)
			}) ||
			f.Effects(t.Fn).Any(func(e effects.Effect) bool { return t.EndsIn(e) && e.Runs(summary.InDefer) }) {
			return
		}
		pass.Report(rule.Finding{
			At:      pass.Syntax(t.Named),
			Steps:   steps.Obtaining(pass, t.Resource),
			Message: fmt.Sprintf("%s has no deferred Rollback, so after a recovered panic %s", leaks.Name(pass, t), leaks.Harm(t)),
			Remedy:  mend.NewEnding(pass, f, t).DeferMethod(),
		})
	})
}

// canOnlyCommit reports whether all that a helper gives of its transaction is a func that commits, which leaves no Rollback to defer:
//
//	return tx.Commit, nil
func canOnlyCommit(f *lifetime.Decl, t *lifetime.Trace) bool {
	holders := t.Place.Holders()
	given := slices.Concat(f.Results(t.At)...).Without(func(p *effects.Place) bool { return !holders[p] })
	return len(given) > 0 && !given.Any(func(p *effects.Place) bool {
		return p.Label.Func == nil || p.Label.Func.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Rollback })
	})
}
