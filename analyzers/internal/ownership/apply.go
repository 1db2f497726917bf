package ownership

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// An application is a summary laid over one call.
type application struct {
	f         *Function
	at        invocation
	addresses []Set // by node: where the callee writes
	values    []Set // by node: what the callee reads
}

// apply does at a call what the callee's summary says.
func (f *Function) apply(at invocation, summary *Summary) {
	if at.how.Is(Maybe) && !f.budget.callbacks {
		f.lend(at, at.args)
		return
	}
	if summary.Halts && at.own && !at.how.Is(Elsewhere|Ambiguous) && !isInvoke(at.instr) {
		f.site(at.instr).halts = true
	}
	a := application{f: f, at: at, addresses: make([]Set, len(summary.Nodes)), values: make([]Set, len(summary.Nodes))}
	for i := range summary.Nodes {
		a.locate(summary, i)
	}
	for i := range summary.Nodes {
		a.fill(i, &summary.Nodes[i])
	}
	for i, nodes := range summary.Results {
		f.setResult(at, i, a.set(nodes))
		a.shareSources(summary, nodes)
	}
	handled := a.bindHandlings(summary)
	for _, e := range summary.Effects {
		effect := a.effect(e)
		if len(e.On) == 1 && slices.Contains(handled, e.On[0]) && !e.How.Is(Elsewhere) {
			effect.How |= exact
		}
		f.replay(at, effect)
	}
}

func (a *application) set(nodes []int) Set {
	var places Set
	for _, node := range nodes {
		places = places.union(a.values[node])
	}
	return places
}

func (a *application) locate(summary *Summary, i int) {
	switch node := &summary.Nodes[i]; {
	case node.Parent != 0:
		a.addresses[i] = slots(a.values[node.Parent-1], node.Step)
		a.values[i] = a.addresses[i]
		if node.Origin == parameter || node.Origin == global {
			a.values[i] = contents(fields(a.values[node.Parent-1], node.Step))
		}
	case node.Origin == parameter:
		a.addresses[i] = a.at.arg(node.Param)
		a.values[i] = contents(a.addresses[i])
	case node.Origin == global:
		a.addresses[i] = Set{a.f.globalNamed(node.Step)}
		a.values[i] = contents(a.addresses[i])
	default:
		a.addresses[i] = Set{a.f.root(rootKey{instr: a.at.instr, summary: summary, index: i}, node.Origin, a.at.instr.Parent())}
		a.values[i] = a.addresses[i]
	}
}

func (a *application) fill(i int, node *Node) {
	if len(node.Holds) > 0 && (len(a.addresses[i]) > 0 || a.at.own) {
		a.f.store(a.at.instr, a.addresses[i], a.set(node.Holds))
	}
	p := a.values[i].Only()
	if p == nil {
		return
	}
	for _, name := range node.Boxed {
		p.box(name)
	}
	if p.kind == 0 && len(p.boxed) == 0 && p.callable == nil {
		p.kind = node.Kind
	}
	if node.IsFunc {
		p.callable = &callable{}
		for _, e := range node.Effects {
			p.callable.effects = append(p.callable.effects, a.effect(e))
		}
	}
	// A constructor that unknown code may call makes nothing here.
	if node.Duty != nil && (a.at.own || !a.at.how.Is(Maybe)) {
		r := a.f.obtain(p, a.at.instr, node.Kind, a.set(node.From))
		r.Duty = *node.Duty
		r.setConfig(a.set(node.Config))
		r.Certain = r.Certain && a.at.own && !a.at.how.Is(Ambiguous)
		if !a.at.own {
			r.Owed, r.Then = r.Owed && r.Kind == model.Pool, nil
		}
	}
}

// shareSources lets resources that are alternatives for one result each come from any of their sources,
// for the caller cannot tell which it gets: rows from a transaction, say, or else from the pool.
func (a *application) shareSources(summary *Summary, result []int) {
	var alternatives list.Of[*Resource]
	var sources Set
	for _, node := range result {
		if p := a.values[node].Only(); summary.Nodes[node].Duty != nil && p != nil && p.resource != nil {
			alternatives, sources = append(alternatives, p.resource), sources.union(p.resource.From)
		}
	}
	for _, r := range alternatives {
		r.From = sources
	}
}

func (a *application) bindHandlings(summary *Summary) (nodes []int) {
	if !a.at.own || a.at.how.Is(Elsewhere) {
		return nil
	}
	for _, h := range summary.Handlings {
		s := a.f.site(a.at.instr)
		on := a.values[h.Node]
		s.handlings = append(s.handlings, handling{
			on: on, value: a.f.valueOf(a.at, on), unsure: a.at.how.Is(Ambiguous), kind: h.Kind, outcomes: h.Outcomes, args: a.at.values,
		})
		nodes = append(nodes, h.Node)
	}
	return nodes
}

func (a *application) effect(e NodeEffect) Effect {
	effect := Effect{Action: e.Action, On: a.set(e.On), Within: a.set(e.Within), Instr: a.at.instr}
	if len(e.On) > 0 && len(effect.On) == 0 {
		effect.How |= Ambiguous
	}
	if e.Context > 0 && e.Context <= len(a.at.values) {
		effect.Context = a.at.values[e.Context-1]
	} else if e.Context > 0 {
		effect.Context = a.at.ctx
	}
	if e.SQL > 0 && e.SQL <= len(a.at.values) {
		effect.sql = a.at.values[e.SQL-1]
		effect.readSQL()
	}
	return effect
}

// replay makes a callee's effect the caller's, which may know more of its object.
func (f *Function) replay(at invocation, e Effect) {
	e.Instr = at.instr
	const errorFate = ErrorLost | ErrorReturned
	forwarded := e.How.Is(ErrorReturned) && !at.own
	e.How = carried(e.How, at.how&^errorFate, at.instr, at.own) | Indirect
	if forwarded {
		e.How |= at.how & errorFate
	}
	if !e.How.Is(InTx) || len(e.Within) == 0 {
		e.Within = at.within
	}
	inner := invocation{instr: at.instr, how: e.How &^ exact, ctx: e.Context, within: e.Within}
	switch {
	case len(e.On) == 0 && e.Verb.NeedsObject():
	case e.Verb == model.Call, e.Kind == model.Cancel && e.Verb == model.Close && kindOf(e.On) != model.Cancel:
		f.callValue(inner, e.On)
	case e.Verb == model.Invoke:
		inner.args = []Set{e.On}
		f.invoke(inner, e.Name, nil)
	case e.Verb == model.Use:
		f.emit(e)
		f.lend(inner, []Set{e.On.local()}) // the method's name is not known here
	case e.Verb == model.Lend || e.Verb == model.Escape:
		f.handOver(inner, e.Verb, e.On)
	case e.Verb.IsOnResource() && e.On.Any((*Place).wrapsResource):
		f.forward(inner, e)
	default:
		if kind := kindOf(e.On); kind != 0 && e.Verb != model.Create {
			e.Kind = kind
		}
		f.emit(e)
	}
}

// wrapsResource reports whether p is the user's own type in place of one of pgx's.
func (p *Place) wrapsResource() bool { return p.kind == 0 && len(p.boxed) > 0 }

// forward applies what a callee does to a pgx interface to the user's type behind it.
func (f *Function) forward(inner invocation, e Effect) {
	e.How &^= exact
	if e.Verb == model.Collect {
		e.On = f.unwrapRows(inner, e.On)
	} else if e.Verb != model.Statement {
		inner.args = []Set{e.On.without(func(p *Place) bool { return !p.wrapsResource() })}
		f.invoke(inner, e.Name, nil)
	}
	f.emit(e)
}
