package effects

import (
	"cmp"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// instantiate makes a callee's effect the caller's, which may know more of its object.
func (b *builder) instantiate(at invocation, e Effect) {
	if at.doubtful && (e.Verb == model.Block || e.Verb == model.Create) { // these are faults wherever they are
		return
	}
	e.Instr, e.Route = at.instr, at.route+e.Route
	forwarded := e.Error == summary.ErrorReturned && !at.own
	e.Circumstances = carried(e.Circumstances, at.Circumstances, at.direct())
	if e.InCallee = true; forwarded {
		e.Error = at.Error
		e.Settled = e.Settled || at.replayed && e.Verb == model.Commit && e.Error.IsLost() // the callee looks behind the same port
	}
	if !e.Runs(summary.InTx) || len(e.Within) == 0 {
		e.Within = at.within
	}
	e.Held = cmp.Or(at.held, e.Held)
	inner := at.forCallee(e)
	switch {
	case !e.Holder.IsZero(), e.Verb == model.Invoke && len(e.On) > 0:
		b.invokeForCallee(inner, e)
	case len(e.On) == 0 && e.Verb.NeedsObject():
	case e.Verb == model.Call, e.Kind.Has(model.Callable) && e.Verb == model.Close && kindOf(e.On) != e.Kind:
		b.callValue(inner, e.On)
	case e.Verb == model.Use:
		b.emit(e)
		b.lend(inner, []Set{filled(e.On)}) // the method's name is not known here
	case e.Verb.HandsOver():
		b.handOver(inner, e.Verb, e.On)
	case e.Verb.IsOnResource() && e.On.Any(wrapsResource):
		b.forward(inner, e)
	default:
		if kind := kindOf(e.On); kind != 0 && e.Verb != model.Create {
			e.Kind = kind
		}
		b.emit(e)
	}
}

// wrapsResource reports whether p is the user's own type in place of one of the driver's.
func wrapsResource(p *Place) bool { return p.Label.Kind == 0 && len(p.Label.Types) > 0 }

// forward applies what a callee does to a driver's interface to the user's type behind it.
func (b *builder) forward(inner invocation, e Effect) {
	e.Conditional = false
	if e.Verb == model.Collect {
		e.On = b.unwrapRows(inner, e.On)
	} else if e.Verb != model.Statement {
		inner.args = []Set{e.On.Without(func(p *Place) bool { return !wrapsResource(p) })}
		b.invoke(inner, e.Name, nil)
	}
	b.emit(e)
}
