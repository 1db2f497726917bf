// Package rowserr reports rows whose end is taken for success without asking Err.
package rowserr

import (
	_ "embed"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the rowserr rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rowserr",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Rows, func(f *lifetime.Decl, t *lifetime.Trace) {
		if !t.Owed || isReportedByBatch(f, t) {
			return
		}
		// Where Err is checked, another failure may well return first.
		checked := t.Exits.Any(func(e lifetime.Exit) bool { return e.After.Has(summary.Drained) && e.After.Has(summary.Checked) })
		unchecked := t.Exits.Without(func(e lifetime.Exit) bool {
			return !e.After.Has(summary.Drained) || e.After.Has(summary.Checked|summary.Escaped) || e.Returned || checked && e.Fails()
		})
		if len(unchecked) == 0 && isDrainedElsewhere(f, t) {
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Message: leaks.Name(pass, t) +
				" are read in a loop and nothing asks their Err, so a failed query passes for the end of the result"})
		} else if len(unchecked) > 0 {
			exit := unchecked[max(0, slices.IndexFunc(unchecked, lifetime.Exit.Succeeds))]
			leaks.Report(pass, t, exit, "once Next returns false, the Err of %s is not reported %s, so a failed query passes for the end of the result", checkErr(pass, f, t))
		}
	})
}

// isDrainedElsewhere reports whether a goroutine or an iterator loops over the rows, and all else only scans or closes them.
func isDrainedElsewhere(f *lifetime.Decl, t *lifetime.Trace) bool {
	var all []effects.Effect
	for _, e := range f.Effects(t.Fn) {
		if e.Verb != model.Scan && e.Verb != model.Close && t.Touches(e) {
			all = append(all, e)
		}
	}
	if len(all) != 1 || all[0].Verb != model.Next {
		return false
	}
	next, async := all[0], all[0].Runs(summary.InGoroutine)
	return (next.Runs(summary.InLoop) || async && ssautil.InLoop(next.Instr)) &&
		!t.Exits.Any(func(e lifetime.Exit) bool { return e.Returned || e.After.Has(summary.Escaped) && !async })
}

// isReportedByBatch reports whether the rows are a batch's whose Close, which gives their error too, is checked or is the caller's.
func isReportedByBatch(f *lifetime.Decl, t *lifetime.Trace) bool {
	return t.From.Any(func(p *effects.Place) bool {
		return p.Label.Kind == model.Batch && (p.Label.Resource == nil || f.Effects(f.Decl).Any(func(e effects.Effect) bool {
			return e.Verb == model.Close && e.Kind == model.Batch && e.On.Has(p) && !e.Error.IsLost()
		}))
	})
}
