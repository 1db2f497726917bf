// Package txcommit reports success that is reported for work that may not be stored.
package txcommit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the txcommit rule.
var Rule = rule.Define(rule.Rule{
	Name:     "txcommit",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for e := range f.AllEffects {
			if e.Verb == model.Commit && !e.Settled {
				checkError(pass, f, e)
			}
		}
	})
	ownership.EachTrace(pass, model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		if _, found := leaks.Of(pass, t); found && !t.IsSavepoint() {
			return // txleak's
		}
		switch {
		case t.Body != nil && t.Direct:
			checkCallback(pass, t)
		case t.Owed:
			checkMissingCommit(pass, f, t)
			checkCommitOnFailure(pass, f, t)
			checkRunner(pass, f, t)
		}
	})
}

func mayHaveWritten(m summary.State) bool {
	return m.Has(summary.MayHaveWritten | summary.Lent | summary.Escaped)
}

func checkCallback(pass *rule.Pass, t *lifetime.Trace) {
	for _, step := range t.Steps {
		// A Rollback before returning an error changes nothing.
		if step.Effects.Any(func(e effects.Effect) bool { return e.Target() == t.Place && e.Verb.Ends() }) &&
			t.Exits.Any(func(e lifetime.Exit) bool {
				return e.After.SurelyEnded() && !e.Fails() && (ssautil.Reaches(step.Instr, e.At) || step.Instr.Parent() != t.Fn)
			}) {
			pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Message: fmt.Sprintf(
				"%s ends a transaction that %s ends itself, which then fails with ErrTxClosed", pass.Callee(step.Instr), pass.Callee(t.At))})
		}
	}
}

func checkMissingCommit(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	report := func(exit lifetime.Exit) {
		if !isExcused(f, t, exit.At) && !isScratch(t) {
			pass.Report(rule.Finding{At: pass.Syntax(exit.At), Steps: steps.Until(pass, t, exit.At), Message: fmt.Sprintf(
				"this return gives a nil error, but %s from line %d is not committed, so its writes are lost", leaks.Name(pass, t), pass.Line(t.Named.Pos()))})
		}
	}
	for _, exit := range t.LostWrites() {
		if exit.After.Has(summary.RolledBack) && !defers(f, t, exit, model.Commit) {
			report(exit)
		}
	}
	// An explicit Rollback is a dry run, unless an error brought it about.
	for _, exit := range t.UndoneOnError() {
		report(exit)
	}
}

func checkCommitOnFailure(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	undone := map[ssa.Instruction]bool{} // the returns after which some path does not commit
	for _, exit := range t.Exits {
		undone[exit.At] = undone[exit.At] || !exit.After.Has(summary.Committed) || !exit.After.Has(summary.ByDefer)
	}
	var unset []ssa.Instruction
	for _, exit := range t.Exits {
		if !exit.Fails() || !mayHaveWritten(exit.Before) || undone[exit.At] || !defers(f, t, exit, model.Rollback) {
			continue
		}
		if commit := untestedCommit(f, t, exit); commit != nil {
			pass.Report(rule.Finding{At: pass.Syntax(commit), Message: fmt.Sprintf(
				"this deferred Commit also runs after the failure on line %d, so it stores half of the work of %s", pass.Line(exit.Pos()), leaks.Name(pass, t))})
		} else if !slices.Contains(unset, exit.At) {
			unset = append(unset, exit.At)
		}
	}
	if len(unset) > 0 { // one cause: the deferred call does not see the function's result
		pass.Report(rule.Finding{At: pass.Syntax(unset[0]), Message: fmt.Sprintf(
			"this return fails without setting the error that the deferred call tests, so that call commits %s instead of rolling it back%s",
			leaks.Name(pass, t), likewise(pass, unset[1:]))})
	}
}

// likewise names the other returns that have a finding's fault.
func likewise(pass *rule.Pass, returns []ssa.Instruction) string {
	var lines []string
	for _, ret := range returns {
		lines = append(lines, fmt.Sprint("line ", pass.Line(ret.Pos())))
	}
	if len(lines) == 0 {
		return ""
	}
	return "; the same on " + strings.Join(lines, ", ")
}

// untestedCommit returns a deferred Commit that depends on no condition, or nil.
func untestedCommit(f *lifetime.Decl, t *lifetime.Trace, exit lifetime.Exit) ssa.Instruction {
	for _, call := range exit.Pending {
		for _, e := range f.EffectsAt(call) {
			if e.Verb == model.Commit && e.On.Has(t.Place) && !e.InCallee && (e.Instr == call || e.Instr.Block().Index == 0) {
				return e.Instr
			}
		}
	}
	return nil
}

func defers(f *lifetime.Decl, t *lifetime.Trace, exit lifetime.Exit, verb model.Verb) bool {
	return slices.ContainsFunc(exit.Pending, func(call *ssa.Defer) bool {
		return f.EffectsAt(call).Any(func(e effects.Effect) bool { return e.Verb == verb && e.On.Has(t.Place) })
	})
}
