// Package shutdownmigrate reports migrations that run at shutdown.
package shutdownmigrate

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the shutdownmigrate rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdownmigrate",
	Group:    rule.Policy,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachFunction(pass, func(f *ownership.Function) {
		report := func(e ownership.Effect, when string) {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf(
				"%s migrates the schema %s, where it can be cut short and other instances still run; migrate at start-up or by a command",
				flow.Callee(pass, e.Instr), when)})
		}
		for _, fn := range f.Family {
			effects := f.Effects(fn)
			if !effects.Any(func(e ownership.Effect) bool { return e.Verb == model.Migrate }) {
				continue
			}
			isLast := ssautil.IsMain(fn) || effects.Any(awaitsStop)
			// A callee that both waits and migrates is reported on its own.
			const stopping, stopped = 1, 2
			f.Replay(fn, ownership.Script{
				At: func(state uint64, _ ssa.Instruction) uint64 { return min(state*stopped, stopped) },
				Next: func(state uint64, e ownership.Effect) uint64 {
					switch {
					case awaitsStop(e):
						return max(state, stopping)
					case e.Verb != model.Migrate:
					case e.How.Is(ownership.AtStop):
						report(e, "in a stop hook")
					case e.How.Is(ownership.Maybe):
					case e.How.Is(ownership.Deferred) && isLast:
						report(e, "in a defer at shutdown")
					case state == stopped || ownership.IsInStopCase(e.Instr):
						report(e, "after the stop signal")
					}
					return state
				},
			})
		}
	})
}

// awaitsStop leaves out a callee's select, which is more often a wait that the context may cut short.
func awaitsStop(e ownership.Effect) bool {
	return e.Verb == model.AwaitStop && !e.How.Is(ownership.Elsewhere) && (!e.How.Is(ownership.Indirect) || !e.How.Is(ownership.Ambiguous))
}
