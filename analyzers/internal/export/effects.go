package export

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// export returns those effects that a caller can notice, each once. decl is nil for a closure's.
func (x *exporter) export(all list.Of[effects.Effect], decl *ssa.Function) []summary.Effect {
	var visible []summary.Effect
	type key struct {
		summary.Action
		nodes               string
		context, text, held int
	}
	seen := map[key]int{}
	for _, e := range all {
		if e.Implied || e.Verb == model.Lock || e.Verb == model.Migrate && e.Runs(summary.InStopHook) {
			continue
		}
		exported := x.effect(e, decl)
		args := x.arguments(e)
		blur(&exported, args != nil)
		if len(exported.On) == 0 && e.Verb.NeedsObject() && exported.Holder.IsZero() {
			continue
		}
		k := key{exported.Action, keyOf(exported, args), exported.Context, exported.Text, exported.Held}
		if earlier, repeated := seen[k]; repeated && !isWait(e.Verb) {
			continue
		} else if repeated {
			visible[earlier].Verb = 0 // of waits, the last one counts
		}
		if args != nil {
			exported.Args = make([][]int, len(args))
			x.calls = append(x.calls, call{args, exported.Args})
		}
		if !e.Verb.HandsOver() && (e.Verb != model.Use || exported.Name != "") {
			exported.Route = x.routes.Through(e.Instr, e.Route)
		}
		seen[k] = len(visible)
		visible = append(visible, exported)
	}
	return slices.DeleteFunc(visible, func(e summary.Effect) bool { return e.Verb == 0 })
}

func (x *exporter) effect(e effects.Effect, decl *ssa.Function) summary.Effect {
	exported := summary.Effect{Action: e.Action, On: x.objects(e), Within: x.known(e.Within)}
	exported.Name, exported.InCallee, exported.Settled = e.NameForCaller(), false, e.Settled || isSettled(e)
	exported.Ambiguous = e.Ambiguous || len(exported.On) < len(e.On)
	if !e.Kind.Has(model.Transactional) {
		exported.Schedule &^= summary.InDefer
	}
	if x.isFallback(e) {
		exported.Guards |= summary.NoTx
	}
	if (e.Verb == model.Create || e.Verb == model.Next) && ssautil.InLoop(e.Instr) {
		exported.Schedule |= summary.InLoop
	}
	if decl != nil {
		exported.Context, exported.Bounded = contextParameter(decl, e)
		exported.Text = parameterNumber(decl, e.Text)
	}
	exported.Held = x.heldNode(e)
	x.describeCall(e, &exported)
	if e.Verb == model.Create {
		target := pools.TargetOf(x.f, e)
		exported.Creation = target.ForCaller(decl)
		exported.Settled = exported.Settled || target.VariesByPass() || pools.Swaps(x.f, e)
	}
	return exported
}

// inTransactions returns a declaration's effects, and notes which of the
// caller's callbacks run inside a transaction of its own, as a runner's do.
func inTransactions(f *lifetime.Decl) list.Of[effects.Effect] {
	all := slices.Clone(f.Effects(f.Decl))
	for _, t := range f.Traces {
		if !t.Kind.Has(model.Transactional) || t.IsBorrowed() {
			continue
		}
		inside := map[ssa.Instruction]bool{}
		for _, step := range t.Steps {
			inside[step.Instr] = !step.InDefer && step.Before.All(summary.State.IsOpen)
		}
		for i, e := range all {
			if t.EndsIn(e) && e.Verb == model.Commit { // what a callee calls after that is a hook
				delete(inside, e.Instr)
			} else if e.Verb == model.Call && inside[e.Instr] && !e.Runs(summary.Elsewhere) {
				all[i].Schedule, all[i].Within = e.Schedule|summary.InTx, t.From
			}
		}
	}
	return all
}

// isSettled reports whether a rule that minds the effect can report it here, so that callers need not.
func isSettled(e effects.Effect) bool {
	return e.SQL.Session != 0 && (e.Kind.Has(model.LongLived) || e.Target() != nil && e.Target().Label.Resource != nil) ||
		e.Verb == model.Commit && e.Error.IsLost() ||
		e.Runs(summary.InHandler) && (e.Verb == model.Create || e.Kind.Is(model.Session))
}

// objects returns the nodes that an effect is on. For an effect on a holder
// made here, they are the caller's places inside it.
func (x *exporter) objects(e effects.Effect) []int {
	nodes := x.known(e.On)
	if !e.Verb.HandsOver() && e.Verb != model.Use && e.Verb != model.Serve || len(nodes) == len(e.On) {
		return nodes
	}
	edges := heap.Using
	if e.Verb.HandsOver() {
		edges = heap.Holding
	}
	e.On.Reach(edges, func(p *effects.Place) {
		if len(p.HeldBy()) == 0 {
			return
		}
		if _, exported := x.nodes[p]; exported && p.Root() == p || p.IsShared() {
			nodes = append(nodes, x.node(p))
		}
	})
	return distinct(nodes)
}

func isWait(verb model.Verb) bool {
	return verb == model.Wait || verb == model.Drain || verb == model.Receive
}

// contextParameter returns the number of the parameter that an effect's context derives from, and whether a deadline is added on the way.
func contextParameter(decl *ssa.Function, e effects.Effect) (number int, bounded bool) {
	if e.Context == nil || !e.Verb.ReachesServer() && e.Verb != model.Commit && e.Verb != model.Rollback && e.Verb != model.Invoke && e.Verb != model.Use {
		return 0, false
	}
	lineage := contexts.Of(e.Context)
	if len(lineage.Roots) == 1 && !lineage.Opaque {
		number = parameterNumber(decl, lineage.Roots[0])
	}
	return number, number > 0 && (e.Bounded || len(lineage.Deadlines) > 0)
}

// parameterNumber returns 1 + the index of the parameter that v is, or 0.
func parameterNumber(decl *ssa.Function, v ssa.Value) int {
	if v == nil {
		return 0
	}
	return ssautil.ParamIndex(decl, v) + 1
}
