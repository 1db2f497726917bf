package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A callSite is an instruction with one of its callees.
type callSite struct {
	instr  ssa.Instruction
	callee *summary.Func
}

// An application is a summary laid over one call.
type application struct {
	*builder

	callee    *summary.Func
	at        invocation
	made      []*Place // by node: the object that the callee makes, the same in every pass
	addresses []Set    // by node: where the callee writes
	values    []Set    // by node: what the callee reads
}

// apply does at a call what the callee's summary says.
func (b *builder) apply(at invocation, callee *summary.Func) {
	if callee.Halts && at.isCertain() && !isInvoke(at.instr) {
		b.site(at.instr).Halts = true
	}
	a := application{builder: b, callee: callee, at: at, addresses: make([]Set, len(callee.Nodes)), values: make([]Set, len(callee.Nodes))}
	site := callSite{at.instr, callee}
	if a.made = b.made[site]; a.made == nil && len(callee.Nodes) > 0 {
		a.made = make([]*Place, len(callee.Nodes))
		b.made[site] = a.made
		b.graph.Grow(sizePerNode * len(callee.Nodes))
	}
	for i := range callee.Nodes {
		a.locate(i)
	}
	for i := range callee.Nodes {
		a.fill(i, &callee.Nodes[i])
	}
	for i, nodes := range callee.Results {
		b.setResult(at, i, a.set(nodes))
		a.shareSources(nodes)
	}
	tracked := a.bindTransitions()
	if len(callee.Effects) > manyEffects {
		b.site(at.instr).Effects = slices.Grow(b.site(at.instr).Effects, len(callee.Effects))
	}
	for _, e := range callee.Effects {
		effect := a.effect(e)
		effect.Conditional = len(e.On) == 1 && slices.Contains(tracked, e.On[0]) && !e.Runs(summary.Elsewhere)
		b.instantiate(at, effect)
	}
}

func (a *application) set(nodes []int) Set {
	if len(nodes) == 1 {
		return a.values[nodes[0]]
	}
	if carried := a.carried(nodes); len(carried) > 0 {
		return carried
	}
	var places Set
	for _, node := range nodes {
		places = append(places, a.values[node]...)
	}
	return places.Distinct()
}

// carried returns the transaction that this function has put in a context, if one of the nodes is that
// context's value. A callee that looks for one there takes it, and none of its alternatives:
//
//	if tx, ok := ctx.Value(txKey{}).(pgx.Tx); ok { return tx }
//	return pool
func (a *application) carried(nodes []int) Set {
	for _, node := range nodes {
		for i := node + 1; i > 0 && len(nodes) > 1; i = a.callee.Nodes[i-1].Parent {
			if !IsContextStep(a.callee.Nodes[i-1].Step) {
				continue
			}
			if carried := a.values[node].Without(func(p *Place) bool { return !p.Label.Kind.Is(model.Session) || IsFromContext(p) }); len(carried) > 0 {
				return carried
			}
		}
	}
	return nil
}

// locate finds the caller's places for a node.
func (a *application) locate(i int) {
	switch node := &a.callee.Nodes[i]; {
	case node.Parent != 0:
		a.addresses[i] = a.graph.Slots(a.values[node.Parent-1], node.Step)
		a.values[i] = a.addresses[i]
		if IsContextStep(node.Step) && node.Origin != heap.Local {
			a.values[i] = a.contextValue(a.values[node.Parent-1], node.Step)
		} else if node.Origin == heap.Parameter || node.Origin == heap.Global || node.Open {
			a.values[i] = a.graph.LoadField(a.values[node.Parent-1], node.Step)
		}
	case node.Origin == heap.Parameter:
		a.addresses[i] = a.at.arg(node.Param)
		a.values[i] = a.graph.Load(a.addresses[i])
	case node.Origin == heap.Global:
		a.addresses[i] = Set{a.global(node.Step)}
		a.values[i] = a.graph.Load(a.addresses[i])
	default:
		if a.made[i] == nil {
			a.made[i] = a.graph.NewRoot(heap.Key{Origin: node.Origin, Instr: a.at.instr}, a.at.instr.Parent())
		}
		a.addresses[i] = a.made[i : i+1 : i+1]
		if a.values[i] = a.addresses[i]; node.Open {
			a.values[i] = a.graph.Load(a.addresses[i])
		}
	}
}

// fill gives those places the node's contents, label and obligation.
func (a *application) fill(i int, node *summary.Node) {
	if len(node.Holds) > 0 && (len(a.addresses[i]) > 0 || a.at.own) {
		a.store(a.at.instr, a.addresses[i], a.set(node.Holds))
	}
	p := a.values[i].Only()
	if p == nil {
		return
	}
	for _, name := range node.Types {
		box(p, name)
	}
	if p.Label.Kind == 0 && len(p.Label.Types) == 0 && p.Label.Func == nil {
		p.Label.Kind = node.Kind
	}
	if node.IsFunc {
		p.Label.Func = &Func{Effects: make([]Effect, 0, len(node.Effects)), Fills: a.set(node.Fills), held: a.held(node.Held)}
		for _, e := range node.Effects {
			p.Label.Func.Effects = append(p.Label.Func.Effects, a.effect(e))
		}
	}
	switch handed := a.at.own || a.at.yields; {
	case node.Obligation == nil:
	case !handed && node.Kind.Has(model.Transactional):
		a.begun[p] = a.set(node.From)
	// A constructor that unknown code may call makes nothing here, nor does one whose result a callee gets.
	case handed || !a.at.Runs(summary.InCallback) && !a.at.assumed:
		r := a.obtain(p, a.at.instr, node.Kind, a.set(node.From))
		r.Obligation = *node.Obligation
		r.Config, r.Route = configOf(a.set(node.Config)), a.at.route+r.Route
		r.Certain, r.Owed = r.Certain && a.at.own && !a.at.Ambiguous, r.Owed && !a.at.kept
		if !a.at.own {
			r.Owed, r.Then = r.Owed && (a.at.yields || r.Kind.Has(model.LongLived)), nil
		}
	}
}

// shareSources lets resources that are alternatives for one result each come from any of their sources,
// for the caller cannot tell which it gets: rows from a transaction, say, or else from the pool.
func (a *application) shareSources(result []int) {
	var alternatives list.Of[*Resource]
	var sources Set
	for _, node := range result {
		if p := a.values[node].Only(); a.callee.Nodes[node].Obligation != nil && p != nil && p.Label.Resource != nil {
			alternatives, sources = append(alternatives, p.Label.Resource), sources.Union(p.Label.Resource.From)
		}
	}
	for _, r := range alternatives {
		r.From = sources
	}
}

// bindTransitions returns the nodes whose effects depend on the callee's path.
func (a *application) bindTransitions() (nodes []int) {
	if !a.at.isTraced() {
		return nil
	}
	for _, t := range a.callee.Transitions {
		if !a.at.own && t.Kind.Has(model.Cursor) { // the callee's order of Next and Err is not known
			continue
		}
		a.addTransition(a.at, Transition{On: a.values[t.Node], Kind: t.Kind, Outcomes: t.Outcomes, Args: a.at.values})
		nodes = append(nodes, t.Node)
	}
	return nodes
}

// held returns the place for 1 + a node, if there is just one.
func (a *application) held(number int) *Place {
	if number == 0 {
		return nil
	}
	return a.values[number-1].Only()
}

func (a *application) effect(e summary.Effect) Effect {
	effect := Effect{Action: e.Action, On: a.set(e.On), Within: a.set(e.Within), Held: a.held(e.Held), Instr: a.at.instr, Route: e.Route}
	effect.Ambiguous = e.Ambiguous && len(a.carried(e.On)) != 1 || len(e.On) > 0 && len(effect.On) == 0
	if len(e.Args) > 0 {
		effect.Args = make([]Set, len(e.Args))
		for i, nodes := range e.Args {
			effect.Args[i] = a.set(nodes)
		}
	}
	for i, result := range e.Results {
		if result > 0 {
			effect.Results = list.Put(effect.Results, i, a.made[result-1])
		}
	}
	if e.Context > 0 && e.Context <= len(a.at.values) {
		effect.Context = a.at.values[e.Context-1]
	} else if e.Context > 0 {
		effect.Context = a.at.ctx
	}
	if e.Text > 0 && e.Text <= len(a.at.values) {
		effect.setText(a.at.values[e.Text-1])
	}
	return effect
}
