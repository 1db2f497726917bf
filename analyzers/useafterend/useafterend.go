// Package useafterend reports resources that are used or returned after their end.
package useafterend

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the useafterend rule.
var Rule = rule.Define(rule.Rule{
	Name:     "useafterend",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Querier, func(f *lifetime.Decl, t *lifetime.Trace) { checkUses(pass, f, t) })
	ownership.EachTrace(pass, model.Querier|model.AnyRows|model.AnyRow, func(f *lifetime.Decl, t *lifetime.Trace) {
		for _, exit := range t.Exits {
			if !exit.Returned || !exit.Before.IsOpen() || t.IsBorrowed() {
				continue
			}
			if ended := endedByDefer(f, t, exit); ended != nil {
				what := "it"
				if ended.Kind == model.Cancel {
					what = "its context"
				} else if ended != t {
					what = leaks.Name(pass, ended)
				}
				pass.Report(rule.Finding{At: pass.Syntax(exit.At), Steps: steps.Until(pass, t, exit.At), Message: fmt.Sprintf(
					"the caller cannot use %s returned here: a deferred call ends %s first", leaks.Name(pass, t), what)})
			}
		}
	})
}

// checkUses reports the first use that follows an end.
func checkUses(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	ended := func(m summary.State) bool { return m.SurelyEnded() && (!t.IsBorrowed() || !m.Has(summary.Lent)) }
	for _, step := range t.Steps {
		for _, e := range step.Effects {
			var harm string
			switch {
			case step.Instr == t.At || e.Runs(summary.InCallback) || !step.Before.Any(ended) || isExpectedToFail(pass, e):
			case e.Beneath:
				if e.Target() == t.Place && e.Verb.ReachesServer() && goesBackToPool(t) {
					harm = "uses the connection of %s after %s, when the pool may have given it to another caller"
				}
			case e.Target() == t.Place && (e.Verb.ReachesServer() || e.Verb == model.Hijack || e.Verb == model.View && t.Kind == model.PoolConn || e.Verb == model.Commit && commitFails(step, e, ended)):
				harm = "uses %s after %s, and " + failures[t.Kind]
			case readsFrom(f, e, t):
				harm = "reads from %s after %s, which has thrown the result away"
			}
			if harm != "" {
				harm = fmt.Sprintf(harm, leaks.Name(pass, t), endBefore(pass, t, step))
				pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Steps: steps.During(pass, t.Resource, e), Message: pass.Callee(step.Instr) + " " + harm})
				return
			}
		}
	}
}

// goesBackToPool reports whether the end of a resource gives the connection underneath to a pool.
func goesBackToPool(t *lifetime.Trace) bool {
	if t.Kind == model.Tx {
		return t.From.Only() != nil && t.From.Only().Label.Kind == model.Pool
	}
	return !t.Steps.Any(func(step *lifetime.Step) bool {
		return step.Effects.Any(func(e effects.Effect) bool { return e.Verb == model.Hijack && t.Touches(e) })
	})
}

// commitFails spares a Commit that only some paths have already made, or whose error is ignored: both may be meant.
func commitFails(step *lifetime.Step, commit effects.Effect, ended func(summary.State) bool) bool {
	return step.Before.All(ended) ||
		commit.Error != summary.ErrorDropped && step.Before.Any(func(m summary.State) bool { return ended(m) && m.Has(summary.RolledBack) })
}

// endBefore words the nearest end that can lead to a use.
func endBefore(pass *rule.Pass, t *lifetime.Trace, use *lifetime.Step) string {
	for _, step := range slices.Backward(t.Steps) {
		if step != use && !step.InDefer && step.Effects.Any(t.EndsIn) && ssautil.Reaches(step.Instr, use.Instr) {
			return fmt.Sprintf("%s on line %d", pass.Callee(step.Instr), pass.Line(step.Instr.Pos()))
		}
	}
	return "its end"
}

var failures = map[model.Kind]string{
	model.Pool:     `fails with "closed pool"`,
	model.Conn:     `fails with "conn closed"`,
	model.PoolConn: "panics",
	model.Tx:       "fails with ErrTxClosed",
	model.DB:       `fails with "database is closed"`,
	model.DBConn:   "fails with ErrConnDone",
	model.DBTx:     "fails with ErrTxDone",
}

func readsFrom(f *lifetime.Decl, e effects.Effect, conn *lifetime.Trace) bool {
	if e.Verb != model.Next && e.Verb != model.Scan && e.Verb != model.Decode && e.Verb != model.Collect || e.Target() == nil || conn.Kind.Is(model.AnyPool) {
		return false
	}
	rows := e.Target().Label.Resource
	return rows != nil && rows.From.Only() == conn.Place &&
		(!f.OwnEffects(rows.At).Any(func(query effects.Effect) bool { return query.Beneath }) || goesBackToPool(conn))
}

// isExpectedToFail spares a test that ends a resource in order to see the error.
func isExpectedToFail(pass *rule.Pass, use effects.Effect) bool {
	call, ok := use.Instr.(*ssa.Call)
	if !ok || !pass.InTest(call.Pos()) {
		return false
	}
	err := ssautil.ErrorResult(call)
	return err == nil || use.InCallee || !slices.ContainsFunc(*err.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Return:
			return true
		case *ssa.BinOp:
			return use.Op == token.NEQ && ssautil.IsNil(use.Y)
		case *ssa.Call:
			return model.ExpectsNoError(ssautil.Callee(use))
		}
		return false
	})
}

// endedByDefer returns the resource whose deferred end spoils the one that is
// returned: itself, or for rows their connection, transaction or context.
func endedByDefer(f *lifetime.Decl, t *lifetime.Trace, exit lifetime.Exit) *lifetime.Trace {
	for _, other := range slices.Backward(f.Traces) { // a connection before the context that it was acquired with
		if other != t && (!t.Kind.Has(model.BoundByContext) || !sustains(other, t)) {
			continue
		}
		here := other.Exits.Without(func(e lifetime.Exit) bool { return e.At != exit.At || e.Final == paths.NonZero })
		if len(here) > 0 && !here.Any(func(e lifetime.Exit) bool { return !e.After.SurelyEnded() || !e.After.Has(summary.ByDefer) }) {
			return other
		}
	}
	return nil
}

func sustains(source, bound *lifetime.Trace) bool {
	if source.Kind != model.Cancel {
		return source.Kind.Is(model.Session) && bound.From.Only() == source.Place
	}
	return bound.Context() != nil && slices.ContainsFunc(contexts.Of(bound.Context()).Cancels, func(maker *ssa.Call) bool { return source.At == ssa.Instruction(maker) })
}
