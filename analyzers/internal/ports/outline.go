package ports

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// An outline is what some code does that matters whatever its objects are: it talks to the server, it blocks,
// or one of its goroutines tells of its end.
type outline struct {
	effects []summary.Effect
	method  []summary.Method // that has them, once it is asked for
}

// add keeps the first of the effects that no rule tells apart without their objects.
func (o *outline) add(e summary.Effect) {
	if !isInOutline(e) {
		return
	}
	e.Circumstances = summary.Circumstances{Schedule: e.Schedule & (summary.InGoroutine | summary.InDefer), Guards: e.Guards & summary.NoTx, Bounded: e.Bounded}
	if !slices.ContainsFunc(o.effects, func(other summary.Effect) bool {
		return other.Verb == e.Verb && other.Circumstances == e.Circumstances && other.Context == e.Context && other.SQL.Access == e.SQL.Access
	}) {
		action := summary.Action{Verb: e.Verb, Name: e.Name, Circumstances: e.Circumstances, SQL: summary.SQL{Access: e.SQL.Access}}
		o.effects = append(o.effects, summary.Effect{Action: action, On: []int{0}, Context: e.Context, Route: e.Route})
	}
}

func isInOutline(e summary.Effect) bool {
	switch {
	case e.Runs(summary.InCallback):
		return false
	case e.Verb == model.Done, e.Verb == model.Signal:
		return e.Runs(summary.InGoroutine)
	}
	return e.Verb == model.Block || e.Verb.ReachesServer() && e.SQL.Session == 0 && (e.Context != 0 || e.Runs(summary.InGoroutine))
}

// addBehind adds the outline of what a call through a port runs.
func (o *outline) addBehind(call summary.Effect, inner outline) {
	for _, e := range inner.effects {
		if e.Circumstances = e.Inside(call.Circumstances); e.Context > 0 {
			e.Context = call.Context
		}
		e.Route = call.Route + e.Route
		o.add(e)
	}
}

// methods returns a method that does all this to some unknown object, unless that is nothing.
func (o *outline) methods(name string) []summary.Method {
	if o.method == nil && len(o.effects) > 0 {
		o.method = []summary.Method{{Name: name, Summary: &summary.Func{Nodes: []summary.Node{{Origin: heap.Opaque}}, Effects: o.effects}}}
	}
	return o.method
}
