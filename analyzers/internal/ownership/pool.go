package ownership

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Pool is a pool or a connection at the end of a function that obtained it.
// A pool is followed further than the rest: whoever has what holds it owns it.
type Pool struct {
	Duty // with what this function does

	Passed   bool // the caller gets it, in the results or in something that it lent
	InGlobal bool
	Kept     bool // in any field, list or variable that outlives the call that made it
}

// PoolOf returns what the function does about a pool, on whatever path.
func (f *Function) PoolOf(r *Resource) Pool {
	pool := Pool{Duty: r.Duty}
	held := holders(r.Place, false)
	endsHere := f.Effects(f.Decl).Any(func(e Effect) bool {
		return e.Verb == model.Close && e.On.Has(r.Place) && e.How.Is(Deferred) && !e.How.Is(Elsewhere) && !ssautil.IsOnError(e.Instr)
	})
	for p := range held {
		pool.Passed = pool.Passed || p.root.origin == parameter && !endsHere
		pool.InGlobal = pool.InGlobal || p.root.origin == global
		pool.Kept = pool.Kept || p.isShared() || p.root.origin == opaque && p.root.made != nil || p.step == stepElement
	}
	twins := f.twinsOf(r)
	pool.Pinged = twins.Any(func(p *Place) bool { return p.resource.Pinged })
	for fn := r.At.Parent(); fn != nil; fn = fn.Parent() {
		pool.Passed = pool.Passed || f.returns(fn, held) && !f.isCalledHere(fn)
		for _, e := range f.Effects(fn) {
			pool.note(e, r.Place, twins, held)
		}
	}
	for _, t := range f.Traces {
		if t.Resource == r && t.Exits.Any(func(e Exit) bool { return e.Returned && e.After.Open() }) && t.Fn == f.Decl {
			pool.Closed = r.Closed
		}
	}
	return pool
}

// twinsOf returns a pool and the others that are made from its config. A Ping of one speaks for all.
func (f *Function) twinsOf(r *Resource) Set {
	twins := Set{r.Place}
	for _, other := range f.Resources {
		if r.config != nil && other.config == r.config {
			twins = twins.union(Set{other.Place})
		}
	}
	return twins
}

func (pool *Pool) note(e Effect, place *Place, twins Set, held map[*Place]bool) {
	on := e.On.Has(place)
	switch {
	case e.pings() && e.On.Meets(twins) && !e.How.Is(InHandler):
		pool.Pinged = pool.Pinged || !e.How.Is(ErrorDropped)
		pool.PingDropped = pool.PingDropped || e.How.Is(ErrorDropped) && e.Verb == model.Ping
	case e.Verb == model.Close && on && e.How.Is(Listed):
		pool.Listed = true
	case e.Verb == model.Close && on:
		pool.Closed = pool.Closed || !e.How.Is(OnFailure)
	case e.Verb == model.Lend || e.Verb == model.Escape:
		pool.Lost = pool.Lost || on
		pool.Exposed = pool.Exposed || e.On.within(held)
	}
}

func (f *Function) returns(fn *ssa.Function, held map[*Place]bool) bool {
	for ret := range ssautil.Instructions[*ssa.Return](fn) {
		if slices.ContainsFunc(ret.Results, func(result ssa.Value) bool { return f.Places(result).within(held) }) {
			return true
		}
	}
	return false
}

// isCalledHere reports whether the results of a literal stay in sight.
func (f *Function) isCalledHere(literal *ssa.Function) bool {
	return slices.ContainsFunc(f.inPlace[literal], func(r run) bool { return r.direct })
}

// AreOne reports whether two pools are one that is made lazily, and so comes anew from each call of its getter.
func (f *Function) AreOne(r, other *Resource) bool {
	named := func(p *Place) bool { return p.step != stepElement && p.step != stepUses && p.step != stepEnds }
	if r.Place.heldBy.Any(func(p *Place) bool { return named(p) && other.Place.heldBy.Has(p) }) {
		return true
	}
	if r.At == other.At || !f.OwnEffects(r.At).Any(func(e Effect) bool { return e.Verb == model.Create && e.How.Is(Once) }) {
		return false
	}
	theirs := holders(other.Place, false)
	for p := range holders(r.Place, false) {
		if p.isShared() && len(p.holds) > 0 && theirs[p] {
			return true
		}
	}
	return false
}

// Maker returns where pgx made the pool if that is in this package, else NoPos.
func (p *Package) Maker(r *Resource) token.Pos {
	switch {
	case r.Direct:
		return r.At.Pos()
	case r.makerPackage == p.pass.Pkg.Path():
		return r.makerPos
	}
	return token.NoPos
}

// Drops reports whether the function makes a pool or a connection and keeps it nowhere.
func (f *Function) Drops(r *Resource) bool {
	if !r.Kind.Is(model.Pool|model.Conn) || r.Body != nil ||
		!f.OwnEffects(r.At).Any(func(e Effect) bool { return e.Verb == model.Create && !e.How.Is(Once) }) {
		return false
	}
	pool := f.PoolOf(r)
	return !pool.Passed && !pool.Kept
}

// MethodOf returns the type whose method f is, unless f is one that runs once: Run, or a migration.
func (f *Function) MethodOf() string {
	recv, name := f.Decl.Signature.Recv(), strings.ToLower(f.Decl.Name())
	if recv == nil || name == "run" || name == "start" || name == "serve" || strings.Contains(name, "migrat") {
		return ""
	}
	return typeKey(ssautil.TypeName(recv.Type()))
}

// dropsFor returns the type whose method makes and drops a pool at instr, or "".
func (f *Function) dropsFor(instr ssa.Instruction) string {
	if f.Resources.Any(func(r *Resource) bool { return r.At == instr && f.Drops(r) }) {
		return f.MethodOf()
	}
	return ""
}

// MakesPerMethod reports whether two or more methods of a type of this package each make and drop a pool.
func (p *Package) MakesPerMethod(typeName string) bool { return p.droppers[typeName] > 1 }
