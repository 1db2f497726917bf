// Package rowserr reports rows whose end is taken for success without asking Err.
package rowserr

import (
	_ "embed"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the rowserr rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rowserr",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, model.Rows, func(f *ownership.Function, t *ownership.Trace) {
		if !t.Owed || isReportedByBatch(f, t) {
			return
		}
		// Where Err is checked, another failure may well return first.
		checked := t.Exits.Any(func(e ownership.Exit) bool { return e.After.Has(ownership.Drained) && e.After.Has(ownership.Checked) })
		unchecked := t.Exits.Without(func(e ownership.Exit) bool {
			return !e.After.Has(ownership.Drained) || e.After.Has(ownership.Checked|ownership.Handed) || e.Returned || checked && e.Fails()
		})
		if len(unchecked) == 0 && isDrainedElsewhere(f, t) {
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Message: flow.Name(pass, t) +
				" are read in a loop and nothing asks their Err, so a failed query passes for the end of the result"})
		} else if len(unchecked) > 0 {
			exit := unchecked[max(0, slices.IndexFunc(unchecked, ownership.Exit.Succeeds))]
			flow.ReportLeak(pass, t, exit, "once Next returns false, the Err of %s is not reported %s, so a failed query passes for the end of the result", checkErr(pass, f, t))
		}
	})
}

// isDrainedElsewhere reports whether a goroutine or an iterator loops over the rows, and all else only scans or closes them.
func isDrainedElsewhere(f *ownership.Function, t *ownership.Trace) bool {
	effects := f.Effects(t.Fn).Without(func(e ownership.Effect) bool {
		return !t.Touches(e) || e.Verb == model.Scan || e.Verb == model.Close
	})
	if len(effects) != 1 || effects[0].Verb != model.Next {
		return false
	}
	next, async := effects[0], effects[0].How.Is(ownership.Async)
	return (next.How.Is(ownership.InCalleeLoop) || async && ssautil.InLoop(next.Instr)) &&
		!t.Exits.Any(func(e ownership.Exit) bool { return e.Returned || e.After.Has(ownership.Handed) && !async })
}

// isReportedByBatch reports whether the rows are a batch's whose Close, which gives their error too, is checked or is the caller's.
func isReportedByBatch(f *ownership.Function, t *ownership.Trace) bool {
	return t.From.Any(func(p *ownership.Place) bool { return p.Kind() == model.Batch && p.Resource() == nil }) || f.Effects(f.Decl).Any(func(e ownership.Effect) bool {
		return e.Verb == model.Close && e.Kind == model.Batch && e.On.Meets(t.From) && !e.How.Is(ownership.ErrorLost)
	})
}
