// Package txleak reports transactions that some path leaves open.
package txleak

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the txleak rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txleak",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		exit, found := leaks.Of(pass, t)
		if !found || t.IsSavepoint() {
			return
		}
		remedy := rule.Manual("commit what it has written") // a Rollback would hide a missing Commit, not mend it
		if len(t.LostWrites()) == 0 {
			remedy = mend.NewEnding(pass, f, t).DeferMethod()
		}
		leaks.Report(pass, t, exit, "%s is neither committed nor rolled back %s, so "+leaks.Harm(t), remedy)
	})
}
