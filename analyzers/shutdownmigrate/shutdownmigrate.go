// Package shutdownmigrate reports migrations that run at shutdown, or while the server takes requests.
package shutdownmigrate

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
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

// Rule is the shutdownmigrate rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdownmigrate",
	Group:    rule.Policy,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		report := func(e effects.Effect, when string) {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf(
				"%s migrates the schema %s, where it can be cut short and other instances still run; migrate at start-up or by a command",
				pass.Callee(e.Instr), when)})
		}
		for _, fn := range f.Family {
			all := f.Effects(fn)
			if !all.Any(func(e effects.Effect) bool { return e.Verb == model.Migrate }) {
				continue
			}
			isLast := ssautil.IsMain(fn) || all.Any(awaitsStop)
			// A callee that both waits and migrates is reported on its own.
			const stopping, stopped = 1, 2
			f.Run(fn, &pass.Gaps, effects.Automaton{
				At: func(state uint64, _ ssa.Instruction) uint64 { return min(state*stopped, stopped) },
				Next: func(state uint64, _ ssa.Instruction, e effects.Effect) uint64 {
					switch {
					case awaitsStop(e):
						return max(state, stopping)
					case e.Verb != model.Migrate || e.Settled && e.Runs(summary.InStopHook):
					case e.Runs(summary.InStopHook):
						report(e, "in a stop hook")
					case e.Runs(summary.InCallback):
					case e.Runs(summary.InDefer) && isLast:
						report(e, "in a defer at shutdown")
					case state == stopped || effects.IsInStopCase(e.Instr):
						report(e, "after the stop signal")
					}
					return state
				},
			})
			checkServing(pass, f, fn)
		}
	})
}

// awaitsStop leaves out a callee's select, which is more often a wait that the context may cut short.
func awaitsStop(e effects.Effect) bool {
	return e.Verb == model.AwaitStop && !e.Runs(summary.Elsewhere) && (!e.InCallee || !e.Ambiguous)
}
