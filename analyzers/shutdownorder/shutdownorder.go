// Package shutdownorder reports a pool that is closed while its users may run.
package shutdownorder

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
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the shutdownorder rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdownorder",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, fn := range f.Family {
			var checked effects.Set
			for _, e := range f.Effects(fn) {
				if pool := poolOf(e); closesPool(e) && pool != nil && !pool.IsElement() && !checked.Has(pool) && !f.RunsInPlace(fn) {
					checked = append(checked, pool)
					report(pass, newOrder(f, fn, pool, pass.InTest(fn.Pos())))
				}
			}
		}
	})
}

func closesPool(e effects.Effect) bool {
	return e.Verb == model.Close && e.Kind.Is(model.AnyPool) && !e.On.Any(effects.IsView) && !e.Runs(summary.InHandler) && !e.Under(summary.Failure) &&
		(!e.Runs(summary.InCallback) || e.Runs(summary.InSignalHook))
}

// poolOf returns the pool that a Close is surely on. In a goroutine that may be by one of a list of closers.
func poolOf(closer effects.Effect) *effects.Place {
	if closer.Runs(summary.InGoroutine) {
		return closer.On.Only()
	}
	return closer.Target()
}

func report(pass *rule.Pass, o *order) {
	for instr, c := range o.follow(&pass.Gaps) {
		var when string
		harm := `work in flight fails with "closed pool"`
		if o.pool.Label.Kind == model.DB {
			harm = `work in flight fails with "database is closed"`
		}
		switch {
		case c.awaitedBy != nil:
			when = fmt.Sprintf("before %s on line %d", pass.Callee(c.awaitedBy), pass.Line(c.awaitedBy.Pos()))
		case c.worker != nil:
			when, harm = fmt.Sprintf("without waiting for the goroutine that line %d starts", pass.Line(ssautil.Position(c.worker))), "its work in flight is cut short"
		case c.running&servers == 0:
			continue
		case c.beside:
			when = "in a goroutine that does not wait for the server to drain"
		case c.running&forced != 0:
			when = "after the server was stopped without waiting for its requests"
		case c.running&drainers != 0:
			when = "as soon as Shutdown starts, for nothing waits for the goroutine that calls it"
		default:
			when = "while a server that uses it still runs"
		}
		pass.Report(rule.Finding{At: pass.Syntax(instr), Steps: c.steps(), Message: "the pool is closed " + when + ", so " + harm})
	}
}

// steps shows who still uses the pool, and the wait that comes too late.
func (c *closing) steps() (steps []rule.Step) {
	add := func(instr ssa.Instruction, message string) {
		if instr != nil {
			steps = append(steps, rule.Step{Pos: ssautil.Position(instr), Message: message})
		}
	}
	add(c.server, "the server that starts here still runs")
	add(c.worker, "the goroutine that starts here still runs")
	add(c.awaitedBy, "this wait comes after the pool is closed")
	return steps
}
