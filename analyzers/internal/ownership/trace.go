package ownership

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Trace is what happens to one resource on every path of one function.
type Trace struct {
	*Resource

	Fn    *ssa.Function
	Steps list.Of[*Step] // in source order
	Exits list.Of[Exit]

	owner     *Function
	holders   map[*Place]bool
	outcomes  []Outcome
	takenBack bool // a path that succeeds ends it after lending it, so lending is not handing on
}

// A Step is an instruction with effects that runs while the resource exists.
type Step struct {
	Instr   ssa.Instruction
	Effects list.Of[Effect]
	Before  list.Of[Marks] // on each path that gets here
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

// SurelyOpen reports whether the resource is open on a path, and nothing out of sight can have ended it.
func (t *Trace) SurelyOpen(m Marks) bool {
	return m.Open() && !m.Has(Guarded) && (!m.Has(Lent) || t.takenBack)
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
func (t *Trace) EndedBy(defers []*ssa.Defer) bool {
	return slices.ContainsFunc(defers, func(call *ssa.Defer) bool { return t.owner.EffectsAt(call).Any(t.EndsIn) })
}

// EndsIn reports whether an effect ends the resource, or the connection that a transaction runs on.
func (t *Trace) EndsIn(e Effect) bool {
	return e.Verb.Ends() && e.On.Has(t.Place) || t.endsSource(e)
}

func (t *Trace) endsSource(e Effect) bool {
	if e.Verb == model.Invoke && t.Kind == model.Tx && model.Method(model.Conn|model.PoolConn, e.Name).Verb == model.Close {
		// The connection was reached by a type assertion, and is closed through the interface.
		return t.From.Any(func(p *Place) bool { return p.kind != model.Pool && e.On.Has(p.parent) })
	}
	if e.Verb != model.Close || !e.On.Meets(t.From) {
		return false
	}
	return t.Kind == model.Tx && e.Kind.Is(model.Conn|model.PoolConn) || t.Kind == model.Rows && e.Kind == model.Batch
}

// Touches reports whether an effect is on the resource, or gives away something that holds it.
func (t *Trace) Touches(e Effect) bool {
	if e.Verb == model.Lend || e.Verb == model.Escape {
		return e.On.within(t.holders)
	}
	return e.On.Has(t.Place)
}

// Holds reports whether a value is the resource or holds it.
func (t *Trace) Holds(v ssa.Value) bool { return t.owner.Places(v).within(t.holders) }

// maxTraces bounds the walks of one function, each of which takes time in proportion to its size.
const maxTraces = 1000

// trace follows each resource that the function obtains, and each borrowed one that it may end.
func (f *Function) trace() {
	resources := slices.DeleteFunc(slices.Concat(f.Resources, f.borrowed()), f.isEndedAtOnce)
	if len(resources) > maxTraces {
		panic(fmt.Sprintf("%s handles %d resources, and pgxlint follows at most %d in one function", f.Decl.Name(), len(resources), maxTraces))
	}
	for _, r := range resources {
		t := &Trace{Resource: r, Fn: r.Body, owner: f, holders: holders(r.Place, false)}
		switch {
		case r.IsBorrowed():
			t.Fn = cmp.Or(r.Place.root.owner, f.Decl)
		case r.Body == nil:
			t.Fn = r.At.Parent()
		}
		f.addTrace(t)
		// What a literal returns to its one caller is that caller's to end.
		if runs := f.inPlace[t.Fn]; r.Owed && r.Kind != model.Pool && len(runs) == 1 && runs[0].direct && len(t.Leaks()) == 0 &&
			t.Exits.Any(func(e Exit) bool { return e.Returned }) {
			returned := *r
			returned.Named, returned.NilOnError = runs[0].by, false
			f.addTrace(&Trace{Resource: &returned, Fn: runs[0].by.Parent(), owner: f, holders: t.holders})
		}
	}
}

func (f *Function) addTrace(t *Trace) {
	if t.follow() {
		f.Traces = append(f.Traces, t)
		f.markCallsInTx(t)
	}
}

// isEndedAtOnce spares the walk for the commonest cases: QueryRow(...).Scan(...), and a cancel deferred on the next line.
func (f *Function) isEndedAtOnce(r *Resource) bool {
	if !r.Direct || !r.Kind.Is(model.Row|model.Cancel) {
		return false
	}
	if r.Kind == model.Cancel && f.Resources.Any(func(other *Resource) bool {
		return other.Kind == model.Rows || other.Kind == model.Row && !f.isEndedAtOnce(other)
	}) {
		return false // rows may outlive it
	}
	instrs := r.At.Block().Instrs
	for _, instr := range instrs[slices.Index(instrs, r.At)+1:] {
		if effects := f.OwnEffects(instr); len(effects) > 0 {
			e := effects[0]
			return e.Target() == r.Place && e.How.Is(exact) && !e.How.Is(Indirect) && marksOf(e).Has(Ended) && len(r.Place.heldBy) == 0
		}
	}
	return false
}

func (f *Function) borrowed() list.Of[*Resource] {
	var resources list.Of[*Resource]
	var seen Set
	for _, fn := range f.Family {
		for _, e := range f.Effects(fn) {
			if e.Verb == model.Lend || e.Verb == model.Escape || marksOf(e) == 0 {
				continue
			}
			for _, p := range e.On {
				if p.resource == nil && p.kind != 0 && p.root.origin != local && !seen.Has(p) {
					seen = append(seen, p)
					resources = append(resources, &Resource{Kind: p.kind, Place: p})
				}
			}
		}
	}
	return resources
}

// markCallsInTx notes which of the caller's callbacks run inside the transaction, as a runner's do.
func (f *Function) markCallsInTx(t *Trace) {
	if t.Kind != model.Tx || t.IsBorrowed() {
		return
	}
	inside := map[ssa.Instruction]bool{}
	for _, step := range t.Steps {
		inside[step.Instr] = !step.InDefer && step.Before.All(Marks.Open)
	}
	for i, e := range f.effects[f.Decl] {
		if e.Verb == model.Call && inside[e.Instr] && !e.How.Is(Elsewhere) {
			f.effects[f.Decl][i].How |= InTx
			f.effects[f.Decl][i].Within = t.From
		}
	}
}

// IsInObject reports whether a cancel func came inside some object, and not as a func to call.
func (t *Trace) IsInObject() bool {
	if t.Kind != model.Cancel || t.Direct || t.IsBorrowed() {
		return false
	}
	results := t.At.(ssa.CallInstruction).Common().Signature().Results()
	for i, places := range t.owner.results[t.At] {
		if sig, isFunc := results.At(i).Type().Underlying().(*types.Signature); isFunc && model.IsEndShaped(sig) && places.within(t.holders) {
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
		if result != nil && t.owner.Places(result).Has(t.Place) {
			return result
		} else if result != nil && holder == nil && t.Holds(result) {
			holder = result
		}
	}
	return holder
}
