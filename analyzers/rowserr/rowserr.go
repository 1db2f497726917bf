// Package rowserr reports rows whose end is taken for success without asking Err.
package rowserr

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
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
	reported := map[ssa.Instruction]bool{} // the loops, for one may read the rows of either of two queries
	ownership.EachTrace(pass, model.AnyRows, func(f *lifetime.Decl, t *lifetime.Trace) {
		if t.IsBorrowed() || isReportedByBatch(f, t) || t.Kind == model.DBRows && !mayReadOn(f, t) {
			return
		}
		report := func(message string) {
			pass.Report(rule.Finding{At: pass.Syntax(t.Named), Steps: steps.Obtaining(pass, t.Resource), Message: fmt.Sprintf(message, leaks.Name(pass, t))})
		}
		switch exits := unchecked(t); {
		case len(exits) > 0 && reported[firstNext(t)]:
		case len(exits) > 0:
			reported[firstNext(t)] = !pass.IsSuppressed(t.Named.Pos())
			format := "once Next returns false, the Err of %s is not reported %s, so a failed query passes for the end of the result" +
				wrongVariable(pass, f, t)
			leaks.Report(pass, t, exits[max(0, slices.IndexFunc(exits, lifetime.Exit.Succeeds))], format, checkErr(pass, f, t))
		case !t.Owed:
		case isDrainedElsewhere(f, t):
			report("%s are read in a loop and nothing asks their Err, so a failed query passes for the end of the result")
		case t.Kind == model.Rows && isUnreadWrite(f, t):
			report("%s of a write are closed unread and nothing then asks their Err, so a failed write passes for success; use Exec")
		}
	})
}

// mayReadOn reports whether rows may be advanced past the first. database/sql gives any error before that one with the query.
func mayReadOn(f *lifetime.Decl, t *lifetime.Trace) bool {
	nexts := effectsOn(f, t, model.Next)
	return len(nexts) > 1 || len(nexts) == 1 && (nexts[0].Runs(summary.InLoop) || ssautil.InLoop(nexts[0].Instr))
}

// wrongVariable words the first test of Err that returns another error, or returns "".
func wrongVariable(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) string {
	for _, asked := range effectsOn(f, t, model.Err) {
		if wrong := leaks.WrongVariable(pass, asked.Instr); wrong != "" && asked.Error.IsLost() {
			return "; " + wrong
		}
	}
	return ""
}

// unchecked returns the exits at which Next has returned false and nobody has asked why, or can.
func unchecked(t *lifetime.Trace) list.Of[lifetime.Exit] {
	// Where Err is checked, another failure may well return first.
	checked := t.Exits.Any(func(e lifetime.Exit) bool { return e.After.Has(summary.Drained) && e.After.Has(summary.Checked) })
	exits := t.Exits.Without(func(e lifetime.Exit) bool {
		return !e.After.Has(summary.Drained) || e.After.Has(summary.Checked) || e.Returned || checked && e.Fails()
	})
	escaped := func(e lifetime.Exit) bool { return e.After.Has(summary.Escaped) || !t.Owed }
	if exits.Any(escaped) && !t.IsAlone(summary.Checked) {
		return exits.Without(escaped)
	}
	return exits
}

// isUnreadWrite reports whether rows of a write are only closed. Err is nil until then, whatever the server has said.
func isUnreadWrite(f *lifetime.Decl, t *lifetime.Trace) bool {
	if t.Access() != summary.Writes || f.Effects(t.Fn).Any(func(e effects.Effect) bool {
		commits := e.Verb == model.Commit && e.On.Meets(t.From) && !e.Error.IsLost() // which fails after a failed statement
		return commits || t.Touches(e) && e.Verb != model.Close && e.Verb != model.Err && !isIgnoredNext(e)
	}) {
		return false
	}
	asked := t.Steps.Any(func(step *lifetime.Step) bool {
		closed := step.Effects.Any(t.EndsIn) || step.Before.Any(func(s summary.State) bool { return s.Has(summary.Ended) })
		return closed && step.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Err && t.Touches(e) && !e.Error.IsLost() })
	})
	return !asked && t.Exits.Any(func(e lifetime.Exit) bool { return e.After.SurelyEnded() && !e.Returned && !e.IsFailure() })
}

func isIgnoredNext(e effects.Effect) bool {
	call, ok := e.Instr.(*ssa.Call)
	return ok && e.Verb == model.Next && !e.InCallee && len(*call.Referrers()) == 0
}

// isDrainedElsewhere reports whether a goroutine or an iterator loops over the rows, and all else only scans or closes them.
func isDrainedElsewhere(f *lifetime.Decl, t *lifetime.Trace) bool {
	var all []effects.Effect
	for _, e := range f.Effects(t.Fn) {
		if e.Verb != model.Scan && e.Verb != model.Decode && e.Verb != model.Close && t.Touches(e) {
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

// firstNext returns the first call that advances the rows, or else the one that obtains them.
func firstNext(t *lifetime.Trace) ssa.Instruction {
	for _, step := range t.Steps {
		if step.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Next && t.Touches(e) }) {
			return step.Instr
		}
	}
	return t.At
}
