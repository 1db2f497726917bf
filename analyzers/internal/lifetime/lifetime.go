// Package lifetime is the typestate analysis: it follows each resource of a
// declaration along every path, and records its state at each step and each exit.
package lifetime

import (
	"cmp"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Decl is a declaration with the traces of its resources. It never changes.
type Decl struct {
	*effects.Body
	incomplete.Log // the resources that are not judged

	Traces list.Of[*Trace] // of its resources, and of the borrowed ones that it ends
}

// maxTraces bounds the walks of one function, each of which takes time in proportion to its size.
const maxTraces = 1000

// Follow traces each resource that a declaration obtains, and each borrowed one that it may end.
func Follow(body *effects.Body) *Decl {
	f := &Decl{Body: body}
	f.Include(body.Gaps())
	resources := slices.DeleteFunc(slices.Concat(f.Resources, f.borrowed()), f.IsEndedAtOnce)
	if len(resources) > maxTraces {
		f.Add(f.Decl.Pos(), "%s handles %d resources, and pgxlint follows at most %d in one function", f.Decl.Name(), len(resources), maxTraces)
		for _, r := range resources {
			f.giveUp(r)
		}
		return f
	}
	for _, r := range resources {
		t := f.newTrace(r)
		f.add(t)
		// What a literal returns to its one caller is that caller's to end.
		if calls := f.CallsOf(t.Fn); r.Owed && !r.Kind.Has(model.LongLived) && len(calls) == 1 && calls[0].Direct != nil && len(t.Leaks()) == 0 &&
			t.Exits.Any(func(e Exit) bool { return e.Returned }) {
			returned := *r
			returned.Named, returned.NilOnError = calls[0].By, false
			f.add(&Trace{Resource: &returned, Fn: calls[0].By.Parent(), body: body, holders: t.holders})
		}
	}
	return f
}

func (f *Decl) newTrace(r *effects.Resource) *Trace {
	t := &Trace{Resource: r, Fn: r.Body, body: f.Body, holders: r.Place.Holders()}
	switch {
	case r.IsBorrowed():
		t.Fn = cmp.Or(r.Place.Owner(), f.Decl)
	case r.Body == nil:
		t.Fn = r.At.Parent()
	}
	t.noteContext()
	return t
}

func (f *Decl) add(t *Trace) {
	if t.follow() {
		f.Traces = append(f.Traces, t)
		return
	}
	f.giveUp(t.Resource)
	if t.IsBorrowed() {
		f.TooManyPaths(t.Fn)
	} else {
		f.Add(t.Named.Pos(), "the %s has more distinct paths than pgxlint follows", t.Kind)
	}
}

// giveUp tells the owner of a borrowed resource that anything may have become of it.
func (f *Decl) giveUp(r *effects.Resource) {
	if r.IsBorrowed() {
		t := f.newTrace(r)
		t.Outcomes = []summary.Outcome{{State: summary.Escaped}}
		f.Traces = append(f.Traces, t)
	}
}

// TraceOf returns the first trace of a resource, or nil.
func (f *Decl) TraceOf(r *effects.Resource) *Trace {
	if i := slices.IndexFunc(f.Traces, func(t *Trace) bool { return t.Resource == r }); i >= 0 {
		return f.Traces[i]
	}
	return nil
}

// ExitsWith returns the exits at which the declaration returns a resource that it has obtained itself.
func (f *Decl) ExitsWith(r *effects.Resource) list.Of[Exit] {
	if t := f.TraceOf(r); t != nil && t.Fn == f.Decl {
		return t.Exits.Without(func(e Exit) bool { return !e.Returned })
	}
	return nil
}

// HandsOn reports whether the declaration's caller gets a resource, and must end it.
func (f *Decl) HandsOn(r *effects.Resource) bool {
	exits := f.ExitsWith(r)
	return r.Owed && len(exits) > 0 && exits.All(func(e Exit) bool { return e.After.IsOpen() && !e.After.Has(summary.Flagged) }) &&
		(!r.Lifelong || !f.TraceOf(r).IsInObject()) // a service that is stored in a larger one lives as long as that does
}

// IsEndedAtOnce spares the walk for the commonest cases: QueryRow(...).Scan(...), and a cancel deferred on the next line.
func (f *Decl) IsEndedAtOnce(r *effects.Resource) bool {
	if !r.Direct || !r.Kind.Has(model.Callable) && !r.Kind.Is(model.AnyRow) {
		return false
	}
	if r.Kind.Has(model.Callable) && f.Resources.Any(func(other *effects.Resource) bool {
		return other.Kind.Has(model.BoundByContext) && !f.IsEndedAtOnce(other)
	}) {
		return false // rows may outlive it
	}
	instrs := r.At.Block().Instrs
	for _, instr := range instrs[slices.Index(instrs, r.At)+1:] {
		if own := f.OwnEffects(instr); len(own) > 0 {
			e := own[0]
			return e.Target() == r.Place && e.Conditional && !e.InCallee && summary.After(e.Verb).Has(summary.Ended) && len(r.Place.HeldBy()) == 0
		}
	}
	return false
}

func (f *Decl) borrowed() list.Of[*effects.Resource] {
	var resources list.Of[*effects.Resource]
	var seen effects.Set
	for _, fn := range f.Family {
		for _, e := range f.Effects(fn) {
			if e.Verb.HandsOver() || summary.After(e.Verb) == 0 {
				continue
			}
			for _, p := range e.On {
				if p.Label.Resource == nil && p.Label.Kind != 0 && p.Origin() != heap.Local && !seen.Has(p) {
					seen = append(seen, p)
					resources = append(resources, &effects.Resource{Kind: p.Label.Kind, Place: p})
				}
			}
		}
	}
	return resources
}
