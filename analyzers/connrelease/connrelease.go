// Package connrelease reports connections that some path does not release or close.
package connrelease

import (
	_ "embed"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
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
	ownership.EachTrace(pass, model.Conn|model.PoolConn, func(f *lifetime.Decl, t *lifetime.Trace) {
		format := "%s is not released %s, so the pool never gets it back"
		if t.Kind == model.Conn {
			format = "%s is not closed %s, so its socket and its session stay open"
		}
		for _, exit := range t.Leaks() {
			if leaks.IsMocked(pass, t) {
				return
			}
			if exit.Again && t.EndedBy(exit.Pending) {
				leaks.Report(pass, t, exit, "%s is still held %s: a defer runs only when the function returns, so every pass takes one more", mend.NewEnding(pass, f, t).Manual())
				return
			}
			if exit.Again || !livesAsLongAsMain(f, t) {
				leaks.Report(pass, t, exit, format, mend.NewEnding(pass, f, t).DeferMethod())
				return
			}
		}
	})
}

// livesAsLongAsMain excuses a connection unless its pool's Close would wait for it for ever.
func livesAsLongAsMain(f *lifetime.Decl, t *lifetime.Trace) bool {
	return ssautil.IsMain(t.Fn) && !f.Effects(t.Fn).Any(func(e effects.Effect) bool {
		return t.Kind == model.PoolConn && e.Verb == model.Close && e.On.Meets(t.From)
	})
}
