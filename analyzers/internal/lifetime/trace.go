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

	body      *effects.Body
	holders   effects.Region
	takenBack bool // a path that succeeds ends it after lending it, so lending is not handing on
}

// A Step is an instruction with effects that runs while the resource exists.
type Step struct {
	Instr   ssa.Instruction
	Effects list.Of[effects.Effect]
	Before  list.Of[summary.State] // on each path that gets here
	InDefer bool
}

// Leaks returns the exits at which a resource that this function owes is still open, in source order.
func (t *Trace) Leaks() list.Of[Exit] {
	if !t.Owed {
		return nil
	}
	return t.Exits.Without(func(e Exit) bool {
		return !t.SurelyOpen(e.After) || e.Returned
	})
}

// SurelyOpen reports whether the resource is open on a path, and no unknown code can have ended it.
func (t *Trace) SurelyOpen(s summary.State) bool {
	return s.IsOpen() && !s.Has(summary.Flagged) && (!s.Has(summary.Lent) || t.takenBack)
}

// Leak returns the first exit that leaks the resource and that no pending defer will make good.
func (t *Trace) Leak() (Exit, bool) {
	for _, exit := range t.Leaks() {
		if !exit.Again || !t.EndedBy(exit.Pending) {
			return exit, true
		}
	}
	return Exit{}, false
}

// EndedBy reports whether any of the deferred calls may end the resource.
func (t *Trace) EndedBy(defers []*ssa.Defer) bool { return slices.ContainsFunc(defers, t.mayEndIn) }

func (t *Trace) mayEndIn(call *ssa.Defer) bool { return t.body.EffectsAt(call).Any(t.EndsIn) }

// EndsIn reports whether an effect ends the resource, or the connection that a transaction runs on.
func (t *Trace) EndsIn(e effects.Effect) bool {
	return e.Verb.Ends() && e.On.Has(t.Place) || t.endsSource(e)
}

func (t *Trace) endsSource(e effects.Effect) bool {
	if e.Verb == model.Invoke && t.Kind.Has(model.Transactional) && model.Method(t.Kind.EndsWith(), e.Name).Verb == model.Close {
		// The connection was reached by a type assertion, and is closed through the interface.
		return t.From.Any(func(p *effects.Place) bool { return !p.Label.Kind.Has(model.LongLived) && e.On.Has(p.Parent()) })
	}
	if e.Verb != model.Close || !e.On.Meets(t.From) {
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

// IsDiscarded reports whether nothing at all is done with what the obtaining call returns for the resource.
func (t *Trace) IsDiscarded() bool {
	return t.At.Parent() == t.Fn && (t.Result() == nil || len(*t.Result().Referrers()) == 0)
}
