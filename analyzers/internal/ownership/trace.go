package ownership

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// A Resource is a pool, connection, transaction, rows, batch or cancel func in one function.
type Resource struct {
	Duty

	Kind   pgxapi.Kind
	Place  *Place
	At     ssa.Instruction // that obtains it; nil if it is borrowed
	Named  ssa.Instruction // where a finding about it belongs
	Body   *ssa.Function   // the callback that it is lent to, if At runs one
	From   Set             // the pool, connection, transaction or batch that it came from
	Direct bool            // At calls pgx or the standard library, not a wrapper
}

// IsBorrowed reports whether the function was given the resource.
func (r *Resource) IsBorrowed() bool { return r.At == nil }

// IsSavepoint reports whether the resource is a transaction within another.
func (r *Resource) IsSavepoint() bool {
	return r.Kind == pgxapi.Tx && slices.ContainsFunc(r.From, func(p *Place) bool { return p.kind == pgxapi.Tx }) &&
		!slices.ContainsFunc(r.From, func(p *Place) bool { return p.kind == pgxapi.Pool })
}

func (f *Function) obtain(p *Place, at ssa.Instruction, kind pgxapi.Kind, from Set) *Resource {
	if p.resource == nil {
		p.kind, p.resource = kind, &Resource{Kind: kind, Place: p, At: at, Named: at}
		f.Resources = append(f.Resources, p.resource)
	}
	p.resource.From = from
	return p.resource
}

// A Trace is what happens to one resource on every path of one function.
type Trace struct {
	*Resource

	Fn    *ssa.Function
	Steps []*Step // in source order
	Exits []Exit

	owner     *Function
	holders   map[*Place]bool
	outcomes  []Outcome
	takenBack bool // a path that succeeds ends it after lending it, so lending is not handing on
}

// A Step is an instruction with effects that runs while the resource exists.
type Step struct {
	Instr   ssa.Instruction
	Effects []Effect
	Before  []Marks // on each path that gets here
	InDefer bool
}

// OnSomePath reports whether the marks before the step pass a test on any path.
func (s *Step) OnSomePath(test func(Marks) bool) bool { return slices.ContainsFunc(s.Before, test) }

// OnEveryPath reports whether they pass it on all.
func (s *Step) OnEveryPath(test func(Marks) bool) bool {
	return !s.OnSomePath(func(m Marks) bool { return !test(m) })
}

// An Exit is one way in which the function lets go of the resource.
type Exit struct {
	At       ssa.Instruction // a return, or the obtaining call as it runs again
	Before   Marks           // without the deferred calls
	After    Marks
	Pending  []*ssa.Defer
	Again    bool        // At is the obtaining call
	Returned bool        // the results hold the resource, and no error
	Error    paths.Truth // as the return statement gave it
	Final    paths.Truth // the error after the deferred calls
	results  []Fact
}

// Pos returns where the exit is written; the closing brace for a function that ends without a return.
func (e Exit) Pos() token.Pos {
	if pos := e.At.Pos(); pos.IsValid() {
		return pos
	}
	if syntax := e.At.Parent().Syntax(); syntax != nil {
		return syntax.End() - 1
	}
	return token.NoPos
}

// Succeeds reports whether the function returns a nil error here.
func (e Exit) Succeeds() bool { return e.Error == paths.Zero }

// Fails reports whether the return statement gives an error.
func (e Exit) Fails() bool { return e.Error == paths.NonZero }

// Leaks returns the exits at which a resource that this function owes is still open, in source order.
func (t *Trace) Leaks() []Exit {
	if !t.Owed {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Exits), func(e Exit) bool {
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
	return slices.ContainsFunc(defers, func(call *ssa.Defer) bool { return slices.ContainsFunc(t.owner.EffectsAt(call), t.EndsIn) })
}

// EndsIn reports whether an effect ends the resource, or the connection that a transaction runs on.
func (t *Trace) EndsIn(e Effect) bool {
	return e.Verb.Ends() && e.On.Has(t.Place) || t.endsSource(e)
}

func (t *Trace) endsSource(e Effect) bool {
	if e.Verb != pgxapi.Close || !e.On.Meets(t.From) {
		return false
	}
	return t.Kind == pgxapi.Tx && e.Kind.Is(pgxapi.Conn|pgxapi.PoolConn) || t.Kind == pgxapi.Rows && e.Kind == pgxapi.Batch
}

// Touches reports whether an effect is on the resource, or gives away something that holds it.
func (t *Trace) Touches(e Effect) bool {
	if e.Verb == Lend || e.Verb == Escape {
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
		if runs := f.inPlace[t.Fn]; r.Owed && r.Kind != pgxapi.Pool && len(runs) == 1 && runs[0].direct && len(t.Leaks()) == 0 &&
			slices.ContainsFunc(t.Exits, func(e Exit) bool { return e.Returned }) {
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
	if !r.Direct || !r.Kind.Is(pgxapi.Row|pgxapi.Cancel) {
		return false
	}
	if r.Kind == pgxapi.Cancel && slices.ContainsFunc(f.Resources, func(other *Resource) bool {
		return other.Kind == pgxapi.Rows || other.Kind == pgxapi.Row && !f.isEndedAtOnce(other)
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

func (f *Function) borrowed() []*Resource {
	var resources []*Resource
	var seen Set
	for _, fn := range f.Family {
		for _, e := range f.Effects(fn) {
			if e.Verb == Lend || e.Verb == Escape || marksOf(e) == 0 {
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
	if t.Kind != pgxapi.Tx || t.IsBorrowed() {
		return
	}
	inside := map[ssa.Instruction]bool{}
	for _, step := range t.Steps {
		inside[step.Instr] = !step.InDefer && step.OnEveryPath(Marks.Open)
	}
	for i, e := range f.effects[f.Decl] {
		if e.Verb == Call && inside[e.Instr] && !e.How.Is(Elsewhere) {
			f.effects[f.Decl][i].How |= InTx
			f.effects[f.Decl][i].Within = t.From
		}
	}
}

// dutyOf returns what a caller takes on with a resource.
func (f *Function) dutyOf(r *Resource) *Duty {
	duty := r.Duty
	passed := false
	if r.Kind == pgxapi.Pool {
		pool := f.PoolOf(r)
		duty, passed = pool.Duty, r.Owed && (pool.Passed || pool.InGlobal || r.Provider != "")
	}
	duty.Then = nil
	returned, owed := false, r.Owed && r.At.Parent() == f.Decl
	for _, t := range f.Traces {
		if t.Resource != r || t.Fn != f.Decl {
			continue
		}
		for _, exit := range t.Exits {
			if !exit.Returned {
				continue
			}
			if !returned {
				duty.Then = exit.results
			}
			returned, owed = true, owed && exit.After.Open() && !exit.After.Has(Guarded) && !t.IsPartOfService()
			duty.Then = slices.DeleteFunc(slices.Clone(duty.Then), func(fact Fact) bool { return !slices.Contains(exit.results, fact) })
		}
	}
	duty.Owed = passed || returned && owed && r.Kind != pgxapi.Pool
	duty.NilOnError = f.isNilOnError(r)
	if r.Direct {
		duty.makerPos, duty.makerPackage = r.At.Pos(), f.pkg.pass.Pkg.Path()
	}
	return &duty
}

// isNilOnError reports whether some failing return gives nil for every result that may hold the resource.
func (f *Function) isNilOnError(r *Resource) bool {
	failure, held := code.ErrorIndex(f.Decl.Signature), holders(r.Place, false)
	if failure < 0 {
		return false
	}
	returns := slices.Collect(code.Instructions[*ssa.Return](f.Decl))
	var holding []int
	for i := range failure {
		if slices.ContainsFunc(returns, func(ret *ssa.Return) bool { return f.Places(ret.Results[i]).within(held) }) {
			holding = append(holding, i)
		}
	}
	return slices.ContainsFunc(returns, func(ret *ssa.Return) bool {
		return ret.Block() != f.Decl.Recover && !slices.ContainsFunc(holding, func(i int) bool {
			return slices.ContainsFunc(code.Sources(ret.Results[i]), func(v ssa.Value) bool {
				return !code.IsNil(v) && !(r.NilOnError && f.Places(v).Only() == r.Place)
			})
		}) && !code.IsNil(ret.Results[failure])
	})
}

// IsPartOfService reports whether a cancel func came inside some object. Such an
// object is followed for one call: further up it is as long-lived as its holder.
func (t *Trace) IsPartOfService() bool {
	if t.Kind != pgxapi.Cancel || t.Direct || t.IsBorrowed() {
		return false
	}
	results := t.At.(ssa.CallInstruction).Common().Signature().Results()
	for i, places := range t.owner.results[t.At] {
		if sig, isFunc := results.At(i).Type().Underlying().(*types.Signature); isFunc && isEndShaped(sig) && places.within(t.holders) {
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
		result := code.Result(call, i)
		if result != nil && t.owner.Places(result).Has(t.Place) {
			return result
		} else if result != nil && holder == nil && t.Holds(result) {
			holder = result
		}
	}
	return holder
}
