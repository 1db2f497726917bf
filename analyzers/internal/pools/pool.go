// Package pools is the view of pools that the rules about their life share: what one
// function does about a pool, and what the rest of the program does about any.
package pools

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Pool is a pool or a connection at the end of a function that obtained it.
// A pool is followed further than the rest: whoever has what holds it owns it.
type Pool struct {
	summary.Obligation // with what this function does

	Passed   bool // the caller gets it, in the results or in something that it lent
	InGlobal bool
	Kept     bool // in any field, list or variable that outlives the call that made it, or out of sight
}

// Of returns what the function does about a pool, on whatever path.
func Of(f *lifetime.Decl, r *effects.Resource) Pool {
	pool := Pool{Obligation: r.Obligation}
	held := r.Place.Holders()
	endsHere := f.Effects(f.Decl).Any(func(e effects.Effect) bool {
		return e.Verb == model.Close && e.On.Has(r.Place) && e.Runs(summary.InDefer) && !e.Runs(summary.Elsewhere) && !ssautil.IsOnError(e.Instr)
	})
	for p := range held {
		pool.Passed = pool.Passed || p.Origin() == heap.Parameter && !endsHere
		pool.InGlobal = pool.InGlobal || p.Origin() == heap.Global
		pool.Kept = pool.Kept || p.IsShared() || p.Origin() == heap.Opaque && p.Made() != nil || p.Step() == heap.Element
	}
	twins := twinsOf(f, r)
	pool.Pinged = twins.Any(func(p *effects.Place) bool { return p.Label.Resource.Pinged })
	for fn := r.At.Parent(); fn != nil; fn = fn.Parent() {
		pool.Passed = pool.Passed || f.Returns(fn, held) && !isCalledHere(f, fn)
		for _, e := range f.Effects(fn) {
			pool.note(e, r.Place, twins, held)
		}
	}
	for _, t := range f.Traces {
		if t.Resource == r && t.Exits.Any(func(e lifetime.Exit) bool { return e.Returned && e.After.IsOpen() }) && t.Fn == f.Decl {
			pool.Closed = r.Closed
		}
	}
	return pool
}

// twinsOf returns a pool and the others that are made from its config. A Ping of one speaks for all.
func twinsOf(f *lifetime.Decl, r *effects.Resource) effects.Set {
	twins := effects.Set{r.Place}
	for _, other := range f.Resources {
		if r.Config != nil && other.Config == r.Config {
			twins = twins.Union(effects.Set{other.Place})
		}
	}
	return twins
}

func (pool *Pool) note(e effects.Effect, place *effects.Place, twins effects.Set, held effects.Region) {
	on := e.On.Has(place)
	switch {
	case e.Pings() && e.On.Meets(twins) && !e.Runs(summary.InHandler):
		pool.Pinged = pool.Pinged || e.Error != summary.ErrorDropped
		pool.PingDropped = pool.PingDropped || e.Error == summary.ErrorDropped && e.Verb == model.Ping
	case e.Verb == model.Close && on && e.Runs(summary.InCloserList):
		pool.Listed = true
	case e.Verb == model.Close && on:
		pool.Closed = pool.Closed || !e.Under(summary.Failure)
	case e.Verb.HandsOver():
		pool.Lost = pool.Lost || on
		pool.Kept = pool.Kept || on && e.Verb == model.Escape
		pool.Exposed = pool.Exposed || e.On.Within(held)
	}
}

// isCalledHere reports whether the results of a literal are followed.
func isCalledHere(f *lifetime.Decl, literal *ssa.Function) bool {
	return f.CallsOf(literal).Any(func(call effects.LiteralCall) bool { return call.Direct != nil })
}

// AreOne reports whether two pools are one that is made lazily, and so comes anew from each call of its getter.
func AreOne(f *lifetime.Decl, r, other *effects.Resource) bool {
	named := func(p *effects.Place) bool {
		return p.Step() != heap.Element && p.Step() != heap.Uses && p.Step() != heap.Ends
	}
	if r.Place.HeldBy().Any(func(p *effects.Place) bool { return named(p) && other.Place.HeldBy().Has(p) }) {
		return true
	}
	if r.At == other.At || !f.OwnEffects(r.At).Any(func(e effects.Effect) bool { return e.Verb == model.Create && e.Under(summary.Once) }) {
		return false
	}
	theirs := other.Place.Holders()
	for p := range r.Place.Holders() {
		if p.IsShared() && len(p.Holds()) > 0 && theirs[p] {
			return true
		}
	}
	return false
}

// Drops reports whether the function makes a pool or a connection and keeps it nowhere.
func Drops(f *lifetime.Decl, r *effects.Resource) bool {
	if !r.Kind.Is(model.With(model.LongLived)|model.With(model.OwnsConnection)) || r.Body != nil ||
		!f.OwnEffects(r.At).Any(func(e effects.Effect) bool { return e.Verb == model.Create && !e.Under(summary.Once) }) {
		return false
	}
	pool := Of(f, r)
	return !pool.Passed && !pool.Kept
}

// MethodOf returns the type whose method f is, unless f is one that runs once: Run, or a migration.
func MethodOf(f *lifetime.Decl) string {
	recv := f.Decl.Signature.Recv()
	if recv == nil || model.RunsOnce(f.Decl.Name()) {
		return ""
	}
	return ssautil.QualifiedName(ssautil.TypeName(recv.Type()))
}

// Dropper returns the type whose method makes and drops a pool at instr, or "".
func Dropper(f *lifetime.Decl, instr ssa.Instruction) string {
	if f.Resources.Any(func(r *effects.Resource) bool { return r.At == instr && Drops(f, r) }) {
		return MethodOf(f)
	}
	return ""
}
