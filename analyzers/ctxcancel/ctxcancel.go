// Package ctxcancel reports cancel funcs that some path does not call.
package ctxcancel

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the ctxcancel rule.
var Rule = rule.Define(rule.Rule{
	Name:     "ctxcancel",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	names := edit.NewNamer(pass.Pass)
	flow.EachTrace(pass, model.Cancel, func(f *ownership.Function, t *ownership.Trace) {
		exit, leaks := flow.Leak(pass, t)
		if !leaks || isExcused(pass, f, t, exit) {
			return
		}
		harm := ", so the context lives on until its deadline or its parent's end"
		if flow.IsDiscarded(t) {
			pass.Report(rule.Finding{
				At:      pass.Syntax(t.At),
				Message: fmt.Sprintf("the cancel func of %s is discarded%s", flow.Callee(pass, t.At), harm),
				Remedy:  deferCancel(pass, f, t, names),
			})
			return
		}
		flow.ReportLeak(pass, t, exit, "%s is not called %s"+harm, deferCancel(pass, f, t, names))
	})
}

// isExcused spares the cancel funcs whose leak is too slight or too uncertain to report.
func isExcused(pass *rule.Pass, f *ownership.Function, t *ownership.Trace, exit ownership.Exit) bool {
	ends := list.Of[ownership.Effect](slices.Collect(f.AllEffects)).Without(func(e ownership.Effect) bool { return !t.EndsIn(e) })
	handedOn := t.Exits.Any(func(e ownership.Exit) bool { return e.Returned || e.After.Has(ownership.Handed) })
	switch {
	case t.IsInObject():
		// An object may well cancel itself only when it fails, or be a fixture that starts nothing.
		return pass.InTest(t.At.Pos()) || handedOn ||
			len(ends) > 0 && !ends.Any(func(e ownership.Effect) bool { return e.How.Is(ownership.Deferred) })
	case !t.Direct && exit.Fails():
		return handedOn // a constructor that gives up half-way
	}
	// A test that cancels in order to see the effect does so in a callback or half-way through a loop.
	return pass.InTest(t.At.Pos()) && ends.Any(func(e ownership.Effect) bool { return e.Instr.Parent() != t.Fn || ssautil.InLoop(e.Instr) })
}
