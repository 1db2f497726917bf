// Package connrelease reports connections that some path does not release or close.
package connrelease

import (
	_ "embed"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the connrelease rule.
var Rule = rule.Define(rule.Rule{
	Name:     "connrelease",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Conn|model.Borrowed, func(f *lifetime.Decl, t *lifetime.Trace) {
		format := "%s is not released %s, so the pool never gets it back"
		switch t.Kind {
		case model.Conn:
			format = "%s is not closed %s, so its socket and its session stay open"
		case model.DBConn:
			format = "%s is not closed %s, so the pool never gets it back"
		}
		switch exits := leaks.All(pass, t); {
		case len(exits) == 0:
		case t.Several:
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(
				"the connections from %s are never released, so the pool never gets them back; call Release on each", pass.Callee(t.At))})
		case t.IsPostponed(exits[0]):
			leaks.Report(pass, t, exits[0], "%s is still held %s: a defer runs only when the function returns, so every pass takes one more", mend.NewEnding(pass, f, t).Manual())
		default:
			leaks.Report(pass, t, exits[0], format, mend.NewEnding(pass, f, t).DeferMethod())
		}
	})
}
