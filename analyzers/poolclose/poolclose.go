// Package poolclose reports pools that are never closed.
package poolclose

import (
	_ "embed"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lastpool"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the poolclose rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolclose",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-5"},
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	lastpool.Each(pass, func(pool lastpool.Pool) {
		switch {
		case pool.Closed:
			checkExits(pass, pool)
		case !pool.IsOnListThatRuns() && !pool.MayGetElsewhere(func(p pools.Program) pools.Usage { return p.Close }):
			fault := pool.Label + " is never closed"
			if closer := pool.UncalledCloser(); closer != "" {
				fault += " (nothing calls " + closer + ")"
			}
			pass.Report(rule.Finding{At: pool.Node, Steps: pool.Steps(pass), Message: fault + harm(pool), Remedy: deferClose(pass, pool)})
		}
	})
}

// harm words the cost, which is none for a program that does one thing after another and then exits.
func harm(pool lastpool.Pool) string {
	switch {
	case pool.Lost || pool.Provider != "" || pool.Has(func(e effects.Effect) bool {
		return e.Verb == model.Serve || e.Runs(summary.InGoroutine|summary.InHandler)
	}):
		return ", so nothing waits for the queries in flight at shutdown"
	case pool.Owner != nil && !ssautil.IsMain(pool.Owner.Decl) && !pool.InGlobal:
		return ", so its connections stay open when " + pool.Owner.Decl.Name() + " has returned"
	}
	return ""
}

// checkExits reports each exit with the status of success that comes while the pool's Close is only deferred.
func checkExits(pass *rule.Pass, pool lastpool.Pool) {
	closes := func(e effects.Effect) bool {
		return e.Verb == model.Close && e.On.Has(pool.Place) && !e.Under(summary.Failure)
	}
	quits := func(e effects.Effect) bool {
		return e.Verb == model.Quit && !e.Runs(summary.InCallback|summary.InHandler)
	}
	if pool.Trace == nil || !pool.Has(quits) || !pool.Has(func(e effects.Effect) bool { return closes(e) && e.Runs(summary.InDefer) }) {
		return
	}
	const open = 1
	pool.Owner.Run(pool.Trace.Fn, &pass.Gaps, effects.Automaton{At: func(state uint64, instr ssa.Instruction) uint64 {
		if instr == pool.Trace.At {
			return open
		}
		for _, e := range pool.Owner.OwnEffects(instr) {
			switch {
			case closes(e) && !e.Runs(summary.Elsewhere):
				state = 0
			case quits(e) && state == open && !pool.Owner.EffectsAt(instr).Any(closes):
				pass.Report(rule.Finding{
					At:      pass.Syntax(e.Instr),
					Steps:   steps.To(pass, e),
					Message: pass.Callee(e.Instr) + " ends the process, so the deferred Close of " + pool.Label + " never runs",
					Remedy:  rule.Manual("return instead, or close it first"),
				})
			}
		}
		return state
	}})
}

// deferClose mends main only: elsewhere the pool may have to outlive the function.
func deferClose(pass *rule.Pass, pool lastpool.Pool) rule.Remedy {
	if pool.Trace == nil || !ssautil.IsMain(pool.Trace.Fn) {
		return rule.Manual("close it last, once all that uses it has stopped")
	}
	return mend.NewEnding(pass, pool.Owner, pool.Trace).DeferMethod()
}
