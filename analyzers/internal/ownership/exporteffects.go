package ownership

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// effects returns those effects that a caller can notice, each once. decl is nil for a closure's.
func (x *exporter) effects(effects list.Of[Effect], decl *ssa.Function) []NodeEffect {
	var list []NodeEffect
	seen := map[string]int{}
	for _, e := range effects {
		if e.Verb == model.Lock || e.Verb == model.Migrate && e.How.Is(AtStop) ||
			len(list) >= maxEffects && !e.Verb.IsEssential() {
			continue
		}
		if len(list) >= maxEffects && (e.Verb == model.Lend || e.Verb == model.Escape || e.Verb == model.Invoke || e.Verb == model.Call) {
			e = Effect{Action: Action{Verb: model.Lend}, On: rootsOf(e.On)}
		}
		exported := x.effect(e, decl)
		if len(exported.On) == 0 && e.Verb.NeedsObject() {
			continue
		}
		key := fmt.Sprint(exported)
		if earlier, repeated := seen[key]; repeated && !isWait(e.Verb) {
			continue
		} else if repeated {
			list[earlier].Verb = 0 // of waits, the last one counts
		}
		seen[key] = len(list)
		list = append(list, exported)
	}
	return slices.DeleteFunc(list, func(e NodeEffect) bool { return e.Verb == 0 })
}

func (x *exporter) effect(e Effect, decl *ssa.Function) NodeEffect {
	exported := NodeEffect{Action: e.Action, On: x.objects(e), Within: x.known(e.Within)}
	exported.How &^= exact | Indirect
	if e.Kind != model.Tx {
		exported.How &^= Deferred
	}
	if isSettled(e) {
		exported.How |= Settled
	}
	if e.Kind == model.Pool && x.triesContext[e.Verb] {
		exported.How |= Fallback
	}
	if (e.Verb == model.Create || e.Verb == model.Next) && ssautil.InLoop(e.Instr) {
		exported.How |= InCalleeLoop
	}
	if len(exported.On) < len(e.On) {
		exported.How |= Ambiguous
	}
	if decl != nil {
		exported.Context, exported.SQL = contextParameter(decl, e), parameterNumber(decl, e.sql)
	}
	if e.Verb == model.Create && e.Subject == "" {
		exported.Subject = x.f.dropsFor(e.Instr)
	}
	return exported
}

// isSettled reports whether a rule that minds the effect can report it here, so that callers need not.
func isSettled(e Effect) bool {
	return e.Session != 0 && (e.Kind == model.Pool || e.Target() != nil && e.Target().resource != nil) || e.Verb == model.Commit && e.How.Is(ErrorLost) ||
		e.How.Is(InHandler) && (e.Verb == model.Create || e.Kind.Is(model.Session))
}

// objects returns the nodes that an effect is on. For an effect on a holder
// made here, they are the caller's places inside it.
func (x *exporter) objects(e Effect) []int {
	nodes := x.known(e.On)
	if e.Verb != model.Lend && e.Verb != model.Escape && e.Verb != model.Use && e.Verb != model.Serve || len(nodes) == len(e.On) {
		return nodes
	}
	reach(e.On, e.Verb == model.Use || e.Verb == model.Serve, func(p *Place) {
		if _, exported := x.nodes[p]; (exported && p.root == p || p.isShared()) && len(p.heldBy) > 0 && !slices.Contains(nodes, x.node(p)) {
			nodes = append(nodes, x.node(p))
		}
	})
	return nodes
}

func rootsOf(places Set) Set {
	var roots Set
	for _, p := range places {
		roots = roots.union(Set{p.root})
	}
	return roots
}

func isWait(verb model.Verb) bool {
	return verb == model.Wait || verb == model.Drain || verb == model.Receive
}

func contextParameter(decl *ssa.Function, e Effect) int {
	if e.Context == nil || !e.Verb.ReachesServer() && e.Verb != model.Commit && e.Verb != model.Rollback && e.Verb != model.Invoke {
		return 0
	}
	lineage := contexts.Of(e.Context)
	if len(lineage.Roots) != 1 || len(lineage.Deadlines) > 0 || lineage.Opaque {
		return 0
	}
	return parameterNumber(decl, lineage.Roots[0])
}

// parameterNumber returns 1 + the index of the parameter that v is, or 0.
func parameterNumber(decl *ssa.Function, v ssa.Value) int {
	if v == nil {
		return 0
	}
	return ssautil.ParamIndex(decl, v) + 1
}
