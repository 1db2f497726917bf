package ports

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// undecorated returns the methods behind a port with the one that does the work apart from those that always pass
// the call on to it. Whichever of them the port has, that one runs. If there is no such one, all stay alternatives.
func undecorated(methods list.Of[summary.Method]) effects.Targets {
	gives := methods.Any(func(method summary.Method) bool {
		return method.Summary != nil && traitsOf(method.Summary)&obtains != 0
	})
	isDecorator := func(method summary.Method) bool {
		return method.Summary == nil && method.Blocks == "" || // it is promoted from an embedded port
			passing(method).Any(func(e summary.Effect) bool { return e.Always && (e.Yields || !gives) })
	}
	workers := methods.Without(isDecorator)
	if len(workers) != 1 {
		return effects.Targets{Methods: methods, Kept: gives && workers.Any(func(method summary.Method) bool {
			return passing(method).Any(func(e summary.Effect) bool { return !e.Yields })
		})}
	}
	targets := effects.Targets{Methods: workers}
	for _, method := range methods {
		if method.Summary != nil && isDecorator(method) {
			own := summary.Func{Nodes: method.Summary.Nodes}
			own.Effects = slices.DeleteFunc(slices.Clone(method.Summary.Effects), func(e summary.Effect) bool { return isPassing(method, e) })
			method.Summary = &own
			targets.Decorators = append(targets.Decorators, method)
		}
	}
	return targets
}

func passing(method summary.Method) list.Of[summary.Effect] {
	if method.Summary == nil {
		return nil
	}
	return list.Of[summary.Effect](method.Summary.Effects).Without(func(e summary.Effect) bool { return !isPassing(method, e) })
}

// isPassing reports whether an effect calls the method of the same name on a field of the receiver.
func isPassing(method summary.Method, e summary.Effect) bool {
	return effects.IsOpen(e.Action) && e.Name == method.Name && len(e.On) == 1 && method.Summary.Nodes[e.On[0]].Parent != 0 && !e.Runs(summary.Elsewhere)
}
