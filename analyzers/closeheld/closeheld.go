// Package closeheld reports a Close that waits for a connection which its own caller holds.
package closeheld

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/slots"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the closeheld rule.
var Rule = rule.Define(rule.Rule{
	Name:     "closeheld",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

const (
	onPool = "%s closes the pool while one of its connections is held by %s, and so never returns"
	onConn = "%s closes the connection while it is held by %s, and so hangs until a context ends that"
)

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Holding|model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		switch conn := t.From.Only(); {
		case t.IsBorrowed():
			checkKept(pass, f, t)
		case conn != nil && conn.Label.Kind == model.DBConn:
			checkCloses(pass, t, onConn, func(e effects.Effect) bool { return isClose(e) && e.Target() == conn })
		default:
			if pool, ok := slots.Of(pass, f, t); ok {
				checkCloses(pass, t, onPool, func(e effects.Effect) bool { return closes(pool, e) })
			}
		}
	})
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, closing := range slots.InCallbacks(pass, f, closes) {
			doer, holder := closing.Words(pass)
			pass.Report(rule.Finding{At: pass.Syntax(closing.Instr), Steps: steps.To(pass, closing.Effect), Message: fmt.Sprintf(onPool, doer, holder)})
		}
	})
}

func isClose(e effects.Effect) bool { return e.Verb == model.Close && !e.Runs(summary.Elsewhere) }

// closes reports whether an effect waits for a pool's connections. The Close of database/sql's DB does not.
func closes(pool slots.Pool, e effects.Effect) bool {
	return isClose(e) && e.Kind == model.Pool && pool.Kind == model.Pool && pool.IsObjectOf(e)
}

// checkCloses reports each Close in the life of a resource that waits for its end.
func checkCloses(pass *rule.Pass, t *lifetime.Trace, format string, waits func(effects.Effect) bool) {
	for _, step := range t.Steps {
		if i := slices.IndexFunc(step.Effects, waits); i >= 0 && t.Outlasts(step) && !slots.IsLeftOver(pass, t, step) {
			pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Steps: steps.During(pass, t.Resource, step.Effects[i]), Message: fmt.Sprintf(
				format, pass.Callee(step.Instr), slots.Holder(pass, t))})
		}
	}
}

// checkKept reports a function that closes the program's one pool, and only then releases a connection that it is given or keeps.
func checkKept(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	if t.Kind != model.PoolConn || !t.Place.IsShared() {
		return
	}
	for _, step := range t.Steps {
		i := slices.IndexFunc(step.Effects, func(e effects.Effect) bool {
			return isClose(e) && e.Kind == model.Pool && e.Target() != nil && ownership.IsTheOnePool(pass, e.Target(), model.Pool, f.Decl.Pos())
		})
		if i < 0 || step.InDefer || !t.Outlasts(step) {
			continue
		}
		for _, release := range t.Steps {
			if release.Effects.Any(t.EndsIn) && t.Follows(release, step) {
				pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Steps: steps.To(pass, step.Effects[i]), Message: fmt.Sprintf(
					onPool, pass.Callee(step.Instr), fmt.Sprintf("what line %d releases", pass.Line(ssautil.Position(release.Instr))))})
			}
		}
	}
}
