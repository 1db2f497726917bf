package lifetime

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Trace is what happens to one resource on every path of one function.
type Trace struct {
	*effects.Resource

	Fn    *ssa.Function
	Steps list.Of[*Step] // in source order
	Exits list.Of[Exit]
	// Outcomes says, of a borrowed resource, what the function does to it for which arguments and results.
	Outcomes []summary.Outcome

	// EndsWithRequest is set if its function is a handler, whose return ends it through the request's context.
	EndsWithRequest bool

	cancels   []*ssa.Call // that made the cancel funcs which end it
	body      *effects.Body
	holders   effects.Region
	losses    []loss
	takenBack bool // a path that succeeds ends it after lending it, so lending is not handing on
}

// A Step is an instruction with effects that runs while the resource exists.
type Step struct {
	Instr   ssa.Instruction
	Effects list.Of[effects.Effect]
	Before  list.Of[summary.State] // on each path that gets here
	InDefer bool
}

// Leaks returns the exits at which a resource that only this function can end is still open, in source order.
func (t *Trace) Leaks() list.Of[Exit] {
	leaks := t.Exits.Without(func(e Exit) bool { return !t.Owed || !t.SurelyOpen(e.After) || e.Returned })
	if len(leaks) > 0 || t.IsBorrowed() || !t.Kind.Has(model.Cursor) {
		return leaks
	}
	// Rows in a slice of the function's own count as escaped, but if nothing closes any, those that are half read leak.
	leaks = t.Exits.Without(func(e Exit) bool {
		return e.Again || !e.After.Has(summary.Escaped) || e.After.Has(summary.Ended) || !t.isHalfRead(e.At)
	})
	if len(leaks) > 0 && t.IsAlone(summary.Ended) {
		return leaks
	}
	return nil
}

// isHalfRead reports whether an instruction runs only after Next has found a row.
func (t *Trace) isHalfRead(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		if call, ok := cond.(*ssa.Call); ok && holds &&
			t.body.OwnEffects(call).Any(func(e effects.Effect) bool { return e.Verb == model.Next && !e.InCallee && t.Touches(e) }) {
			return true
		}
	}
	return false
}

// SurelyOpen reports whether the resource is open on a path, and no unknown code can have ended it.
func (t *Trace) SurelyOpen(s summary.State) bool {
	return s.IsOpen() && !s.Has(summary.Flagged) && (!s.Has(summary.Lent) || t.takenBack)
}

// IsAlone reports whether nothing may do any of these things to the resource, on any path, and no caller or unknown code gets it.
func (t *Trace) IsAlone(things summary.State) bool {
	return !t.body.Tended(t.Resource).Has(things|summary.Escaped|summary.Lent) &&
		!t.body.Returns(t.Fn, t.holders) && !t.body.Returns(t.body.Decl, t.holders)
}

// IsPostponed reports whether a loop comes round with the end of the last pass's resource only deferred.
func (t *Trace) IsPostponed(exit Exit) bool { return exit.Again && t.EndedBy(exit.Pending) }

// EndedBy reports whether any of the deferred calls may end the resource.
func (t *Trace) EndedBy(defers []*ssa.Defer) bool { return slices.ContainsFunc(defers, t.mayEndIn) }

func (t *Trace) mayEndIn(call *ssa.Defer) bool { return t.body.EffectsAt(call).Any(t.EndsIn) }

// EndsIn reports whether an effect ends the resource, or what that ends with.
func (t *Trace) EndsIn(e effects.Effect) bool {
	return e.Verb.Ends() && e.On.Has(t.Place) || t.endsSource(e) || t.isCancel(e)
}

func (t *Trace) endsSource(e effects.Effect) bool {
	if e.Verb == model.Invoke && t.Kind == model.Tx && model.Method(t.Kind.EndsWith(), e.Name).Verb == model.Close {
		// The connection was reached by a type assertion, and is closed through the interface.
		return t.From.Any(func(p *effects.Place) bool { return !p.Label.Kind.Has(model.LongLived) && e.On.Has(p.Parent()) })
	}
	if !e.Verb.Ends() || e.Verb == model.Hijack || !e.On.Meets(t.From) {
		return false
	}
	return e.Kind.Is(t.Kind.EndsWith())
}

// Touches reports whether an effect is on the resource, or gives away something that holds it.
func (t *Trace) Touches(e effects.Effect) bool {
	if e.Verb.HandsOver() {
		return e.On.Within(t.holders)
	}
	return e.On.Has(t.Place)
}

// Holds reports whether a value is the resource or holds it.
func (t *Trace) Holds(v ssa.Value) bool { return t.body.Places(v).Within(t.holders) }

// IsInObject reports whether a cancel func came inside some object, and not as a func to call.
func (t *Trace) IsInObject() bool {
	if !t.Kind.Has(model.Callable) || t.Direct || t.IsBorrowed() {
		return false
	}
	results := t.At.(ssa.CallInstruction).Common().Signature().Results()
	for i, places := range t.body.Results(t.At) {
		if sig, isFunc := results.At(i).Type().Underlying().(*types.Signature); isFunc && model.IsEndShaped(sig) && places.Within(t.holders) {
			return false
		}
	}
	return true
}

// Result returns the result of the obtaining call that is or holds the resource, or nil.
func (t *Trace) Result() ssa.Value {
	call, ok := t.At.(*ssa.Call)
	if !ok || call.Parent() != t.Fn {
		return nil
	}
	var holder ssa.Value
	for i := range call.Call.Signature().Results().Len() {
		result := ssautil.Result(call, i)
		if result != nil && t.body.Places(result).Has(t.Place) {
			return result
		} else if result != nil && holder == nil && t.Holds(result) {
			holder = result
		}
	}
	return holder
}

// Access returns what the statement behind rows does to the data. A wrapper may send several, which must then agree.
func (t *Trace) Access() summary.Access {
	sent := t.body.OwnEffects(t.At).Without(func(e effects.Effect) bool { return e.Verb != model.Statement })
	if len(sent) == 0 || sent.Any(func(e effects.Effect) bool { return e.SQL.Access != sent[0].SQL.Access }) {
		return summary.MayWrite
	}
	return sent[0].SQL.Access
}

// IsDiscarded reports whether nothing at all is done with what the obtaining call returns for the resource.
func (t *Trace) IsDiscarded() bool {
	return t.At.Parent() == t.Fn && (t.Result() == nil || len(*t.Result().Referrers()) == 0)
}

// ContextKey returns the key under which some context carries the resource, or "".
func (t *Trace) ContextKey() (key string) {
	for holder := range t.holders {
		key = max(key, effects.ContextKey(holder))
	}
	return key
}
