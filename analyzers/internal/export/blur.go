package export

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Each caller repeats a summary's effects, and so does each of theirs. What none of them asks about is left out, so that like effects become one.

func blur(e *summary.Effect, hasArgs bool) {
	switch {
	case e.Verb == model.Use && !hasArgs && !effects.IsOpen(e.Action):
		e.Name, e.Holder, e.Error, e.Context, e.Bounded = "", moduleview.Holder{}, 0, 0, false
	case e.Verb == model.Statement && e.Runs(summary.InCallback) && e.SQL.Session == 0 && !e.Kind.Is(model.Session):
		e.Name, e.SQL, e.Guards, e.Context, e.Text, e.Bounded = "", summary.SQL{}, e.Guards&summary.Mutex, 0, 0, false
	case e.Verb == model.Statement && !model.OnlyPrepares(e.Kind, e.Name):
		e.Name = ""
	}
}

// maxPortCalls bounds the calls through ports that a summary names. A function with more is a whole subsystem.
const maxPortCalls = 64

// ForTests returns a summary as a test needs it. That follows no port, and
// starts whole services, whose work on the pool in the background is none of its business.
func ForTests(does *summary.Func) *summary.Func {
	lean := *does
	lean.Nodes = slices.Clone(does.Nodes)
	limitPortCalls(&lean, 0)
	isWork := func(e summary.Effect) bool {
		return e.Verb.ReachesServer() && e.Kind.Has(model.LongLived) && e.SQL.Session == 0 || e.Verb == model.Use && e.Name == ""
	}
	lean.Effects = list.Of[summary.Effect](lean.Effects).Without(func(e summary.Effect) bool { return isWork(e) && e.Runs(summary.Elsewhere) })
	for i, node := range lean.Nodes {
		lean.Nodes[i].Effects = list.Of[summary.Effect](node.Effects).Without(isWork)
	}
	return &lean
}

func limitPortCalls(does *summary.Func, most int) {
	does.Effects = withPortCalls(does.Effects, most)
	for i := range does.Nodes {
		does.Nodes[i].Effects = withPortCalls(does.Nodes[i].Effects, most)
	}
}

// withPortCalls keeps the first calls through ports, and makes the others calls of unknown code.
func withPortCalls(all []summary.Effect, most int) []summary.Effect {
	if len(all) <= most {
		return all
	}
	var kept []summary.Effect
	merged := map[summary.Action]int{}
	add := func(verb model.Verb, call summary.Effect, nodes []int) {
		action := summary.Action{Verb: verb, Circumstances: summary.Circumstances{Schedule: call.Schedule & summary.Elsewhere, Ambiguous: true}}
		if i, seen := merged[action]; seen {
			kept[i].On = append(kept[i].On, nodes...)
		} else if len(nodes) > 0 {
			merged[action], kept = len(kept), append(kept, summary.Effect{Action: action, On: slices.Clone(nodes)})
		}
	}
	for _, e := range all {
		isPortCall := !e.Holder.IsZero() && (e.Verb == model.Use || len(e.On) == 0)
		if isPortCall {
			most--
		}
		if !isPortCall || most >= 0 {
			kept = append(kept, e)
			continue
		}
		add(model.Use, e, e.On)
		add(model.Lend, e, slices.Concat(e.Args...))
	}
	for _, i := range merged {
		kept[i].On = distinct(kept[i].On)
	}
	return kept
}
