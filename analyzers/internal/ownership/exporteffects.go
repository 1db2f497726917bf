package ownership

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// effects returns those effects that a caller can notice, each once. decl is nil for a closure's.
func (x *exporter) effects(effects List[Effect], decl *ssa.Function) []NodeEffect {
	var list []NodeEffect
	seen := map[string]int{}
	for _, e := range effects {
		if e.Verb == pgxapi.Lock || e.Verb == pgxapi.Migrate && e.How.Is(AtStop) ||
			len(list) >= maxEffects && !mayEndOrPing(e.Verb) {
			continue
		}
		if len(list) >= maxEffects && (e.Verb == Lend || e.Verb == Escape || e.Verb == Invoke || e.Verb == Call) {
			e = Effect{Action: Action{Verb: Lend}, On: rootsOf(e.On)}
		}
		exported := x.effect(e, decl)
		if len(exported.On) == 0 && isAboutObject(e.Verb) {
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
	if e.Kind != pgxapi.Tx {
		exported.How &^= Deferred
	}
	if isSettled(e) {
		exported.How |= Settled
	}
	if e.Kind == pgxapi.Pool && x.triesContext[e.Verb] {
		exported.How |= Fallback
	}
	if (e.Verb == pgxapi.Create || e.Verb == pgxapi.Next) && code.InLoop(e.Instr) {
		exported.How |= InCalleeLoop
	}
	if len(exported.On) < len(e.On) {
		exported.How |= Ambiguous
	}
	if decl != nil {
		exported.Context, exported.SQL = contextParameter(decl, e), parameterNumber(decl, e.sql)
	}
	if e.Verb == pgxapi.Create && e.Subject == "" {
		exported.Subject = x.f.dropsFor(e.Instr)
	}
	return exported
}

// isSettled reports whether a rule that minds the effect can report it here, so that callers need not.
func isSettled(e Effect) bool {
	return e.Session != 0 && (e.Kind == pgxapi.Pool || e.Target() != nil && e.Target().resource != nil) || e.Verb == pgxapi.Commit && e.How.Is(ErrorLost) ||
		e.How.Is(InHandler) && (e.Verb == pgxapi.Create || e.Kind.Is(pgxapi.Session))
}

// objects returns the nodes that an effect is on. For an effect on a holder
// made here, they are the caller's places inside it.
func (x *exporter) objects(e Effect) []int {
	nodes := x.known(e.On)
	if e.Verb != Lend && e.Verb != Escape && e.Verb != Use && e.Verb != pgxapi.Serve || len(nodes) == len(e.On) {
		return nodes
	}
	reach(e.On, e.Verb == Use || e.Verb == pgxapi.Serve, func(p *Place) {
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

func mayEndOrPing(verb pgxapi.Verb) bool {
	switch verb {
	case pgxapi.Ping, pgxapi.Next, pgxapi.Scan, pgxapi.Err, Lend, Escape, Invoke, Call, pgxapi.Done, Signal, Stop:
		return true
	}
	return verb.Ends() || isWait(verb)
}

func isWait(verb pgxapi.Verb) bool {
	return verb == pgxapi.Wait || verb == pgxapi.Drain || verb == Receive
}

func contextParameter(decl *ssa.Function, e Effect) int {
	if e.Context == nil || !e.Verb.ReachesServer() && e.Verb != pgxapi.Commit && e.Verb != pgxapi.Rollback && e.Verb != Invoke {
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
	return code.ParamIndex(decl, v) + 1
}
