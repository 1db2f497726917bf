// Package txdefer reports transactions that a panic would leak.
package txdefer

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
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
	flow.EachTrace(pass, model.Tx, func(f *ownership.Function, t *ownership.Trace) {
		if !t.Owed || t.IsSavepoint() || len(t.Exits) == 0 || ssautil.InLoop(t.At) ||
			t.Exits.Any(func(e ownership.Exit) bool { return !e.After.Has(ownership.Ended) || e.After.Has(ownership.Handed) }) ||
			f.Effects(t.Fn).Any(func(e ownership.Effect) bool { return t.EndsIn(e) && e.How.Is(ownership.Deferred) }) {
			return
		}
		pass.Report(rule.Finding{
			At:      pass.Syntax(t.Named),
			Message: fmt.Sprintf("%s has no deferred Rollback, so after a recovered panic %s", flow.Name(pass, t), flow.Harm(t)),
			Remedy:  mend.NewEnding(pass, f, t).DeferMethod(),
		})
	})
}
