package ownership

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// A Pool is a pool or a connection at the end of a function that obtained it.
// A pool is followed further than the rest: whoever has what holds it owns it.
type Pool struct {
	*Resource
	Duty // with what this function does

	Passed   bool // the caller gets it, in the results or in something that it lent
	InGlobal bool
	Kept     bool // in any field, list or variable that outlives the call that made it
}

// PoolOf returns what the function does about a pool, on whatever path.
func (f *Function) PoolOf(r *Resource) Pool {
	pool := Pool{Resource: r, Duty: r.Duty}
	held := holders(r.Place, false)
	for p := range held {
		pool.Passed = pool.Passed || p.root.origin == parameter
		pool.InGlobal = pool.InGlobal || p.root.origin == global
		pool.Kept = pool.Kept || p.isShared() || p.root.origin == opaque && p.root.made != nil || p.step == stepElement
	}
	for fn := r.At.Parent(); fn != nil; fn = fn.Parent() {
		pool.Passed = pool.Passed || f.returns(fn, held) && !f.isCalledHere(fn)
		for _, e := range f.Effects(fn) {
			pool.note(e, held)
		}
	}
	for _, t := range f.Traces {
		if t.Resource == r && slices.ContainsFunc(t.Exits, func(e Exit) bool { return e.Returned && e.After.Open() }) && t.Fn == f.Decl {
			pool.Duty.Closed = r.Closed
		}
	}
	return pool
}

func (pool *Pool) note(e Effect, held map[*Place]bool) {
	duty := &pool.Duty
	on := e.On.Has(pool.Place)
	switch {
	case e.Verb == pgxapi.Ping && on && !e.How.Is(InHandler):
		duty.Pinged = duty.Pinged || !e.How.Is(ErrorDropped)
		duty.PingDropped = duty.PingDropped || e.How.Is(ErrorDropped)
	case e.Verb == pgxapi.Close && on:
		duty.Closed = duty.Closed || !e.How.Is(OnFailure)
	case e.Verb == Lend || e.Verb == Escape:
		duty.Lost = duty.Lost || on
		duty.Exposed = duty.Exposed || e.On.within(held)
	}
}

func (f *Function) returns(fn *ssa.Function, held map[*Place]bool) bool {
	for ret := range code.Instructions[*ssa.Return](fn) {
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

// SharesHolder reports whether two resources are stored in one field or global, as a lazily made pool is by each getter's call.
func (r *Resource) SharesHolder(other *Resource) bool {
	return r.Place.heldBy.Meets(slices.DeleteFunc(slices.Clone(other.Place.heldBy), func(p *Place) bool {
		return p.step == stepElement || p.step == stepUses || p.step == stepEnds
	}))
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
	if !r.Kind.Is(pgxapi.Pool|pgxapi.Conn) || r.Body != nil ||
		!slices.ContainsFunc(f.OwnEffects(r.At), func(e Effect) bool { return e.Verb == pgxapi.Create && !e.How.Is(Once) }) {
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
	return typeKey(pgxapi.TypeName(recv.Type()))
}

// dropsFor returns the type whose method makes and drops a pool at instr, or "".
func (f *Function) dropsFor(instr ssa.Instruction) string {
	if slices.ContainsFunc(f.Resources, func(r *Resource) bool { return r.At == instr && f.Drops(r) }) {
		return f.MethodOf()
	}
	return ""
}

// MakesPerMethod reports whether two or more methods of a type of this package each make and drop a pool.
func (p *Package) MakesPerMethod(typeName string) bool { return p.droppers[typeName] > 1 }

// provide calls each constructor that a DI container is given, so that its pool comes into sight.
func (f *Function) provide(at invocation, callee *types.Func) {
	var constructors Set
	given := at.args[len(at.args)-1]
	if callee.Signature().Recv() != nil {
		given = at.arg(1)
	}
	reach(given, true, func(p *Place) {
		if p.callable != nil {
			constructors = append(constructors, p)
		}
	})
	for _, p := range constructors {
		f.callValue(invocation{instr: at.instr, how: Once}, Set{p})
		literal, name := p.callable.literal, "func"
		if p.callable.declared != nil {
			name = p.callable.declared.Name()
		}
		for _, r := range f.Resources {
			if r.Kind == pgxapi.Pool && r.Provider == "" && (r.At == at.instr || literal != nil && code.Encloses(literal, r.At.Parent())) {
				r.Provider = name
			}
		}
	}
	for _, r := range f.Resources {
		if r.Provider != "" && r.At == at.instr {
			f.link(Set{f.madeBy(at.instr, 0, opaque).child(stepUses)}, Set{r.Place})
		}
	}
}

// loadModule brings into sight the pools that a package-level fx module provides.
func (f *Function) loadModule(load *ssa.UnOp, variable *ssa.Global) {
	if !pgxapi.IsType(load.Type(), "go.uber.org/fx", "Option") {
		return
	}
	if summary := f.pkg.moduleSummary(f.Decl, variable); summary != nil {
		f.apply(invocation{instr: load}, summary)
		for _, r := range f.Resources {
			if r.At == ssa.Instruction(load) {
				r.Provider = variable.Name()
				f.link(slots(f.of(variable), stepUses), Set{r.Place})
			}
		}
	}
}

// summariseModule describes the provided pools that the initializer leaves in a variable.
func (f *Function) summariseModule(variable *ssa.Global) *Summary {
	var summary Summary
	reach(f.Places(variable), true, func(p *Place) {
		if r := p.resource; r != nil && r.Provider != "" {
			summary.Nodes = append(summary.Nodes, Node{Kind: r.Kind, Duty: f.dutyOf(r)})
		}
	})
	if len(summary.Nodes) == 0 {
		return nil
	}
	return &summary
}
