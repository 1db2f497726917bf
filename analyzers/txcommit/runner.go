package txcommit

import (
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// checkRunner reports a transaction manager that only ever rolls back, if it is the one manager of a program that writes.
// Beside one that commits it would be a dry run, and with options it may be read-only.
func checkRunner(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	if pass.InTest(t.At.Pos()) || len(t.Exits) == 0 ||
		!f.OwnEffects(t.At).Any(func(e effects.Effect) bool { return e.Verb == model.Begin && e.Name == "Begin" }) ||
		!t.Exits.All(func(e lifetime.Exit) bool { return e.After.Has(summary.RolledBack) && !e.After.Has(summary.Escaped) }) {
		return
	}
	var callback ssa.Instruction
	for _, step := range t.Steps {
		if step.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Call && e.Error == summary.ErrorReturned }) && step.Effects.Any(t.Touches) {
			callback = step.Instr
		}
	}
	// A callback that is given the transaction itself may commit it.
	if call, ok := callback.(*ssa.Call); ok && ownership.Of(pass).InEveryProgram(t.Kind, func(h pools.Habits) bool {
		return h.Writes && !h.RunnerCommits && (!h.Commits || t.ContextKey() != "")
	}) {
		pass.Report(rule.Finding{At: pass.Syntax(call), Message: fmt.Sprintf(
			"%s from line %d is rolled back even when %s succeeds, so the callback's writes are lost", leaks.Name(pass, t), pass.Line(t.Named.Pos()), pass.Callee(call))})
	}
}
