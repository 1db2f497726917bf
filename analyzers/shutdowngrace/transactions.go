package shutdowngrace

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/stops"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

const aborted = " runs a transaction under the context that stops the worker, so a stop aborts it halfway; " +
	"use context.WithoutCancel with a timeout, and stop between transactions"

func begins(a summary.Action) bool {
	return (a.Verb == model.Begin || a.Verb == model.RunTx) && !a.Runs(summary.InCallback)
}

// firstUnder returns the first transaction whose context derives from one that passes a test.
func firstUnder(all []effects.Effect, isStop func(ssa.Value) bool) (effects.Effect, bool) {
	for _, e := range all {
		if !begins(e.Action) || e.Context == nil {
			continue
		}
		if lineage := contexts.Of(e.Context); !lineage.Opaque && slices.ContainsFunc(lineage.Ancestors, isStop) {
			return e, true
		}
	}
	return effects.Effect{}, false
}

// checkTransactions reports the first transaction that ends with a context which also ends its worker's loop.
func checkTransactions(pass *rule.Pass, f *lifetime.Decl, loop stops.Loop) {
	for _, call := range loop.Calls() {
		if e, ok := firstUnder(f.EffectsAt(call), loop.EndsWith); ok {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: pass.Callee(e.Instr) + aborted})
			return
		}
	}
}

// checkJob does the same for a func that a callee runs in its loop.
func checkJob(pass *rule.Pass, site stops.Site) {
	if site.On.Value() == nil || site.On.IsParameter() {
		return
	}
	engine := ownership.Of(pass)
	finding := rule.Finding{At: pass.Syntax(site.Instr), Steps: stops.Of(pass).Calls(pass, site), Message: "the job that " + pass.Callee(site.Instr) + " is given" + aborted}
	switch job := engine.Calls.ResolveValue(site.On.Value()); {
	case job.Body != nil && engine.DeclOf(job.Body) != nil:
		if e, ok := firstUnder(engine.DeclOf(job.Body).Effects(job.Body), func(ctx ssa.Value) bool {
			return site.Given && ctx == contexts.Among(job.Body.Params) || site.Context.Value() != nil && ctx == origin.Sole(site.Context.Value())
		}); ok {
			finding.Steps = append(finding.Steps, steps.Through(pass, e)...)
			pass.Report(finding)
		}
	case job.Func != nil && site.Given:
		var does summary.Func
		engine.View.Fact(calls.ObjectOf(job.Func), &does)
		if slices.ContainsFunc(does.Effects, func(e summary.Effect) bool { return begins(e.Action) && e.Context > 0 }) {
			pass.Report(finding)
		}
	}
}
