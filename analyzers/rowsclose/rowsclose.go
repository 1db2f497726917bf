// Package rowsclose reports rows that some path leaves open.
package rowsclose

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rowsclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rowsclose",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.AnyRows|model.AnyRow, func(f *lifetime.Decl, t *lifetime.Trace) {
		exits := leaks.All(pass, t)
		if len(exits) == 0 || t.From.Any(effects.Is(model.Batch)) || len(leaks.Collisions(pass, t)) > 0 {
			return
		}
		exit, found := leaks.Of(pass, t)
		switch {
		case !found:
			leaks.Report(pass, t, exits[0], "%s are still open %s: a defer runs only when the function returns, so until then "+harmInLoop(t), mend.NewEnding(pass, f, t).Manual())
		case t.Kind == model.DBRow:
			leaks.Report(pass, t, exit, "%s is not scanned %s, so "+leaks.Harm(t), rule.Remedy{})
		case t.Kind == model.Row:
			leaks.Report(pass, t, exit, "%s is not scanned %s, so its error is lost and "+leaks.Harm(t), rule.Remedy{})
		case t.IsDiscarded():
			leaks.Report(pass, t, exit, "%s are discarded, not closed %s, so "+leaks.Harm(t)+"; use Exec", useExec(pass, t))
		default:
			leaks.Report(pass, t, exit, "%s are not closed %s, so "+leaks.Harm(t), mend.NewEnding(pass, f, t).DeferMethod())
		}
	})
}

func harmInLoop(t *lifetime.Trace) string {
	if t.From.Any(effects.Is(model.Session)) {
		return "the connection stays busy"
	}
	return "every pass holds one more connection"
}
