package shutdowngrace

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/stops"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// workers checks the database work of a package's handlers and worker loops.
type workers struct {
	pass *rule.Pass
	f    *lifetime.Decl // at hand

	unawaited   []*rule.Finding
	byStatement map[route.Route]*rule.Finding // those of them whose work lies in a callee
}

func (w *workers) check(f *lifetime.Decl) {
	w.f = f
	for _, fn := range w.f.Family {
		if model.IsHandler(fn) {
			w.checkStarts(slices.Collect(ssautil.Instructions[ssa.CallInstruction](fn)))
			continue
		}
		for _, block := range fn.Blocks {
			if loop, ok := stops.WorkerLoop(block); ok && !loop.EmptiesQueue() {
				checkTransactions(w.pass, w.f, loop)
				w.checkStarts(loop.Calls())
			}
		}
	}
}

// checkStarts reports the calls that leave database work running in a goroutine which tells nobody of its end.
func (w *workers) checkStarts(calls []ssa.CallInstruction) {
	for _, call := range calls {
		started := w.f.EffectsAt(call).Without(func(e effects.Effect) bool { return !e.Runs(summary.InGoroutine) || e.Runs(summary.InCallback) })
		work := started.Without(func(e effects.Effect) bool { return !e.Verb.ReachesServer() || e.Pings() || e.Verb == model.Listen })
		if len(work) == 0 || started.Any(tellsOfEnd) {
			continue
		}
		statement := work[0].Route.Last(1)
		if first := w.byStatement[statement]; first != nil {
			first.Steps = slices.Insert(first.Steps, 0, rule.Step{Pos: ssautil.Position(call), Message: "the same work is left running here too"})
			continue
		}
		subject := "this goroutine works on the database"
		if _, isGo := call.(*ssa.Go); !isGo {
			subject = w.pass.Callee(call) + " starts a goroutine that works on the database"
		}
		f := &rule.Finding{At: w.pass.Syntax(call), Steps: steps.Through(w.pass, work[0]), Message: subject +
			", and nothing waits for it, so a stop loses that work; do it in line, or in a group that is awaited before the pool is closed"}
		if w.unawaited = append(w.unawaited, f); statement != "" {
			w.byStatement[statement] = f
		}
	}
}

// tellsOfEnd also holds for a func of unknown origin, which may be a group's Done.
func tellsOfEnd(e effects.Effect) bool {
	return e.Verb == model.Done || e.Verb == model.Signal || e.Verb == model.Call && len(e.Args) == 0
}
