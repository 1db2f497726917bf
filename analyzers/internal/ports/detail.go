package ports

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Detail is how closely a function's calls through ports are followed.
type Detail uint8

// The details.
const (
	NotAtAll Detail = iota
	InOutline
	InFull
)

// A trait is a reason why a caller may need more than the outline of a summary.
type trait uint8

const (
	obtains      trait = 1 << iota // it gives its caller a resource, or an iterator that holds one
	noticeable                     // it does what a rule may report at any caller
	callsBack                      // it runs a func that it is given
	talks                          // it needs a connection
	keepsSession                   // it talks on a connection or a transaction that it finds in a field or a global
)

func traitsOf(does *summary.Func) (traits trait) {
	if slices.ContainsFunc(does.Nodes, func(node summary.Node) bool { return node.Obligation != nil || node.Held > 0 }) {
		traits = obtains
	}
	for _, e := range does.Effects {
		if e.Verb.ReachesServer() {
			traits |= talks
		}
		switch {
		case e.Settled || e.Runs(summary.InCallback):
		case isNoticeable(e.Action):
			traits |= noticeable
		case e.Verb == model.Call:
			traits |= callsBack
		case e.Verb.ReachesServer() && e.Kind.Is(model.Session) && slices.ContainsFunc(e.On, func(node int) bool { return isKept(does, node) }):
			traits |= keepsSession
		}
	}
	return traits
}

func isNoticeable(a summary.Action) bool {
	return a.Verb == model.Create || a.Verb == model.Migrate || a.SQL.Session != 0 || a.Verb.Ends() && !a.Kind.Has(model.Callable)
}

func isKept(does *summary.Func, node int) bool {
	return does.Nodes[node].Step != "" && !effects.IsContextStep(does.Nodes[node].Step)
}

// DetailFor returns the detail in which the ports may tell more of a declaration than its open calls do.
func (t *Table) DetailFor(f *lifetime.Decl) (detail Detail) {
	atStake := hasStake(f)
	for _, fn := range f.Family {
		for _, e := range f.Effects(fn) {
			if !effects.IsOpen(e.Action) {
				continue
			}
			b := t.behind(e.Holder, e.Name)
			switch wanted := obtains | noticeable | wantedBy(e); {
			case len(b.Methods) == 0:
			case atStake, b.traits&wanted != 0 && b.weight <= maxWeight:
				return InFull
			case len(b.outline.effects) > 0 && detail == NotAtAll && (e.Context != nil && !isPassedOn(f, e) || e.Runs(summary.InHandler) || ssautil.InLoop(e.Instr)):
				detail = InOutline
			}
		}
	}
	return detail
}

// Talks reports whether a call through a port may reach the database.
func (t *Table) Talks(call effects.Effect) bool {
	return effects.IsOpen(call.Action) && t.behind(call.Holder, call.Name).traits&talks != 0
}

// hasStake reports whether a declaration has a resource of the driver's, runs while a callee holds one, or does something whose order matters.
func hasStake(f *lifetime.Decl) bool {
	for e := range f.AllEffects {
		if e.Verb == model.Migrate {
			return true
		}
	}
	return f.Traces.Any(func(t *lifetime.Trace) bool { return !t.Kind.Has(model.Callable) }) ||
		f.Effects(f.Decl).Any(func(e effects.Effect) bool { return e.Held != nil && effects.IsOpen(e.Action) })
}

// wantedBy returns the traits that matter for the way in which a call is made.
func wantedBy(call effects.Effect) (wanted trait) {
	args := slices.Concat(call.Args...)
	if call.Runs(summary.InHandler | summary.InGoroutine) {
		if wanted = keepsSession; args.Any(effects.Is(model.Session)) {
			wanted |= talks
		}
	}
	if args.Any(func(p *effects.Place) bool { return p.Label.Func != nil }) {
		wanted |= callsBack
	}
	return wanted
}

// isPassedOn reports whether a call's context derives from one that the function around the call is given.
func isPassedOn(f *lifetime.Decl, call effects.Effect) bool {
	return list.Of[ssa.Value](contexts.Of(call.Context).Roots).All(func(root ssa.Value) bool {
		param, ok := root.(*ssa.Parameter)
		return ok && (param.Parent() == call.Instr.Parent() || !slices.ContainsFunc(f.Family, model.IsHandler))
	})
}
