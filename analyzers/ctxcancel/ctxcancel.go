// Package ctxcancel reports cancel funcs that some path does not call.
package ctxcancel

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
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
	ownership.EachTrace(pass, model.Cancel, func(f *lifetime.Decl, t *lifetime.Trace) {
		exit, found := leaks.Of(pass, t)
		if !found || isExcused(pass, f, t, exit) || isRollback(f, t) {
			return
		}
		harm := ", so the context lives on until its deadline or its parent's end"
		if t.IsDiscarded() {
			pass.Report(rule.Finding{
				At:      pass.Syntax(t.At),
				Message: fmt.Sprintf("the cancel func of %s is discarded%s", pass.Callee(t.At), harm),
				Remedy:  deferCancel(pass, f, t, names),
			})
			return
		}
		leaks.Report(pass, t, exit, "%s is not called %s"+harm, deferCancel(pass, f, t, names))
	})
}

// isRollback reports whether a cancel func comes with a transaction that ends with it. To defer
// that is what txdefer and txleak ask, on the same line.
func isRollback(f *lifetime.Decl, t *lifetime.Trace) bool {
	return f.Traces.Any(func(tx *lifetime.Trace) bool {
		return tx.Kind.Is(model.AnyTx) && tx.Owed && tx.At == t.At && t.Result() != nil && f.Places(t.Result()).Any(func(p *effects.Place) bool {
			return p.Label.Func != nil && p.Label.Func.Effects.Any(tx.EndsIn)
		})
	})
}

// isExcused spares the cancel funcs whose leak is too slight or too uncertain to report.
func isExcused(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace, exit lifetime.Exit) bool {
	ends := list.Of[effects.Effect](slices.Collect(f.AllEffects)).Without(func(e effects.Effect) bool { return !t.EndsIn(e) })
	handedOn := t.Exits.Any(func(e lifetime.Exit) bool { return e.Returned || e.After.Has(summary.Escaped) })
	switch {
	case t.IsInObject():
		// An object may well cancel itself only when it fails, or be a fixture that starts nothing.
		return pass.InTest(t.At.Pos()) || handedOn ||
			len(ends) > 0 && !ends.Any(func(e effects.Effect) bool { return e.Runs(summary.InDefer) })
	case !t.Direct && exit.Fails():
		return handedOn // a constructor that gives up half-way
	}
	// A test that cancels in order to see the effect does so in a callback or half-way through a loop.
	return pass.InTest(t.At.Pos()) && ends.Any(func(e effects.Effect) bool { return e.Instr.Parent() != t.Fn || ssautil.InLoop(e.Instr) })
}
