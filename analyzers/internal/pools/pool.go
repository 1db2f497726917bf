// Package pools is the view of pools that the rules about their life share: what one
// function does about a pool, and what the rest of the program does about any.
package pools

import (
	"go/types"
	"slices"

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
			if !isHealthCheck(f, e) {
				pool.note(e, r.Place, twins, held)
			}
		}
	}
	for _, t := range f.Traces {
		if t.Resource == r && t.Exits.Any(func(e lifetime.Exit) bool { return e.Returned && e.After.IsOpen() }) && t.Fn == f.Decl {
			pool.Closed = r.Closed
		}
	}
	return pool
}

// isHealthCheck reports whether a Ping that unknown code may run is one that a handler is seen to run.
func isHealthCheck(f *lifetime.Decl, ping effects.Effect) bool {
	return ping.Pings() && ping.Runs(summary.InCallback) && f.Effects(f.Decl).Any(func(e effects.Effect) bool {
		return e.Pings() && e.Instr == ping.Instr && e.Runs(summary.InHandler)
	})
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
		_, sent := e.Instr.(*ssa.Send) // whoever receives what holds it has it
		pool.Lost = pool.Lost || on || sent && e.On.Within(held)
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

// MadeBy returns what a creation gives the function; nil if its callee does not hand it on.
func MadeBy(f *lifetime.Decl, create effects.Effect) *effects.Resource {
	if i := slices.IndexFunc(f.Resources, func(r *effects.Resource) bool { return r.At == create.Instr && r.Kind == create.Kind }); i >= 0 {
		return f.Resources[i]
	}
	return nil
}

// Drops reports whether the function makes a pool or a connection and keeps it nowhere.
func Drops(f *lifetime.Decl, r *effects.Resource) bool {
	if !r.Kind.Is(model.Pool|model.Conn) || r.Body != nil ||
		!f.OwnEffects(r.At).Any(func(e effects.Effect) bool { return e.Verb == model.Create && !e.Under(summary.Once) }) {
		return false
	}
	pool := Of(f, r)
	return !pool.Passed && !pool.Kept
}

// Swaps reports whether a new pool takes the place of an old one, as on a reload: it is left
// where it outlives the call or the pass that makes it, another is closed, and no work is done on it.
func Swaps(f *lifetime.Decl, create effects.Effect) bool {
	r, fn := MadeBy(f, create), create.Instr.Parent()
	if r == nil || !outlivesPass(f, r) {
		return false
	}
	nearby := f.Effects(fn).Without(func(e effects.Effect) bool {
		return e.Runs(summary.InHandler) && !model.IsHandler(fn) || ssautil.InLoop(r.At) && e.Instr.Parent() == fn && !ssautil.Reaches(r.At, e.Instr)
	})
	return nearby.Any(func(e effects.Effect) bool {
		return e.Verb == model.Close && e.Kind == r.Kind && e.On.Any(func(p *effects.Place) bool { return p != r.Place })
	}) && !nearby.Any(func(e effects.Effect) bool { return e.Verb.ReachesServer() && !e.Pings() && e.On.Has(r.Place) })
}

func outlivesPass(f *lifetime.Decl, r *effects.Resource) bool {
	for p := range r.Place.Holders() {
		if p.Outlives(r.At.Parent()) || ssautil.InLoop(r.At) && p.Made() != nil && !ssautil.InLoop(p.Made()) {
			return true
		}
	}
	for variable := range ssautil.Instructions[*ssa.Phi](r.At.Parent()) {
		if f.Places(variable).Has(r.Place) && variable.Block().Dominates(r.At.Block()) {
			return true
		}
	}
	return false
}

// dropperType returns the type whose method f is, if that makes a pool to one database and drops it; else nil.
// A method that runs once does not count: Run, or a migration.
func dropperType(f *lifetime.Decl) *types.TypeName {
	if recv := f.Decl.Signature.Recv(); recv != nil && !model.RunsOnce(f.Decl.Name()) && f.Resources.Any(func(r *effects.Resource) bool {
		return Drops(f, r) && f.OwnEffects(r.At).Any(func(e effects.Effect) bool {
			if e.Verb != model.Create {
				return false
			}
			target := TargetOf(f, e)
			return !target.VariesByPass() && !target.VariesByCall(f.Decl)
		})
	}) {
		return ssautil.TypeName(recv.Type())
	}
	return nil
}
