package ownership

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
)

// What the engine itself sees happen.
const (
	Call      = pgxapi.FirstFreeVerb + iota // a func value that is the caller's is called
	Invoke                                  // a method is called on a value of unknown type
	Use                                     // the same, with a method that is unlikely to end anything
	Lend                                    // unknown code is given the value, and may end it or not
	Escape                                  // the value goes out of sight
	Replace                                 // the field or global is assigned
	AwaitStop                               // the function waits for a signal, or for its context to end
	Receive                                 // it waits for any other channel
)

// How qualifies an effect.
type How uint32

// The qualities of an effect.
const (
	Maybe        How = 1 << iota // in a callback that unknown code may run, now or later
	Async                        // in a new goroutine
	Deferred                     // in a deferred call
	InHandler                    // in a request handler
	AtStop                       // in a hook that runs at shutdown
	Indirect                     // in a callee
	Ambiguous                    // on a value that may also be something else
	Locked                       // in a function that takes a mutex
	Once                         // under sync.Once or a nil check
	InCalleeLoop                 // a Create that the callee repeats
	InTx                         // a Call made while a transaction is open
	OnFailure                    // a pool's Close on the way to returning an error
	NilSafe                      // an end that is skipped when there is nothing to end
	Settled                      // the callee has all that it takes to report it

	Writes   // the statement changes data
	MayWrite // its SQL is unknown

	ErrorReturned  // by the function that the effect is seen in
	ErrorDropped   // nothing looks at it
	ErrorLogged    // in a function that has no error to return
	ErrorSwallowed // it is tested or logged, and the function then returns nil

	exact // the site's handlings say what it does on which path

	// Elsewhere is any effect that need not have happened when the call returns.
	Elsewhere = Maybe | Async
	// ErrorLost is any effect whose failure nobody learns of.
	ErrorLost = ErrorDropped | ErrorSwallowed
)

// Is reports whether any of the qualities holds.
func (h How) Is(qualities How) bool { return h&qualities != 0 }

// An Action is an effect without its object.
type Action struct {
	Verb    pgxapi.Verb
	Kind    pgxapi.Kind // of the object, if known; for Create, of what is made
	How     How
	Name    string // of the method or function
	Session sqltext.State
	Subject string // what a statement's Session is about; for Create, the type whose method makes and drops it
}

// An Effect is one thing that an instruction may do, itself or through any callee.
type Effect struct {
	Action

	On      Set
	Within  Set             // for InTx, what the transaction was begun on
	Context ssa.Value       // that bounds it, if known
	Instr   ssa.Instruction // the innermost one in this declaration

	Site ssa.Instruction // in a Replay, the instruction on the path; Instr may be in a goroutine that it starts

	sql ssa.Value // a statement's text, while that is not constant
}

// Target returns the one place that the effect is surely on, or nil.
func (e Effect) Target() *Place {
	if e.How.Is(Ambiguous) {
		return nil
	}
	return e.On.Only()
}

// Waits reports whether the effect may be a wait for goroutines.
func (e Effect) Waits() bool {
	return e.Verb == pgxapi.Wait || e.Verb == Receive || e.Verb == AwaitStop
}

// A site is what one instruction does.
type site struct {
	effects   []Effect // after settle, also those of the literals that run elsewhere
	runs      []run
	detached  []*ssa.Function // the literals that run elsewhere
	handlings []handling
	keeps     []keep
	expects   ssa.Value // an error that a test asserts to be there
	offered   Set       // func values that unknown code may call
	halts     bool
}

// A run is a function literal that an instruction runs or hands over.
type run struct {
	by      ssa.Instruction
	literal *ssa.Function
	how     How
	direct  bool // the instruction's arguments and results are the literal's
}

// A keep is a store of values that may outlive the function.
type keep struct {
	address *Place
	values  Set
}

// A handling says what a call does to a resource on each of the callee's paths.
type handling struct {
	on       Set
	value    ssa.Value // that is on, if the call names it
	unsure   bool      // the call may have another callee
	kind     pgxapi.Kind
	outcomes []Outcome
	args     []ssa.Value // by the callee's parameter; nil where unknown
}

func (f *Function) site(instr ssa.Instruction) *site {
	s := f.sites[instr]
	if s == nil {
		s = &site{}
		f.sites[instr] = s
	}
	return s
}

// emit records an effect. What is done on a borrowed connection is done on its
// lender, and a Ping on an acquired connection also counts for its pool.
func (f *Function) emit(e Effect) {
	if lender := lenderOf(e.On, e.Verb); lender != nil {
		e.On, e.Kind = Set{lender}, lender.kind
	}
	if e.Kind == 0 && e.Verb != pgxapi.Create {
		e.Kind = kindOf(e.On)
	}
	s := f.site(e.Instr)
	s.effects = append(s.effects, e)
	if p := e.On.Only(); e.Verb == pgxapi.Ping && p != nil && p.kind == pgxapi.PoolConn && p.resource != nil {
		e.On, e.Kind = p.resource.From, pgxapi.Pool
		s.effects = append(s.effects, e)
	}
}

// lenderOf returns the resource that a verb really affects if it is used on a view, or nil.
// Closing the connection underneath does not give a slot back to the pool.
func lenderOf(on Set, verb pgxapi.Verb) *Place {
	p := on.Only()
	if p == nil || p.step != stepView || verb > pgxapi.Close || verb.Ends() && p.parent.kind != pgxapi.Conn {
		return nil
	}
	return p.parent
}

// kindOf returns the kind that all the places share, or 0.
func kindOf(places Set) pgxapi.Kind {
	if len(places) == 0 || slices.ContainsFunc(places, func(p *Place) bool { return p.kind != places[0].kind }) {
		return 0
	}
	return places[0].kind
}

// errorHow returns how a call's own error fares, given that it stands for the effect's.
func errorHow(instr ssa.Instruction) How {
	call, ok := instr.(ssa.CallInstruction)
	if !ok || code.ErrorIndex(call.Common().Signature()) < 0 {
		return 0
	}
	return [...]How{code.Dropped: ErrorDropped, code.Observed: ErrorSwallowed, code.Passed: 0, code.Propagated: ErrorReturned}[code.FateOf(call)]
}

// carried returns the qualities of an effect as its caller sees it.
func carried(inner, outer How, instr ssa.Instruction, ownsError bool) How {
	how := inner | outer
	if inner.Is(ErrorReturned) {
		how &^= ErrorReturned
		if ownsError {
			how |= errorHow(instr)
		}
	}
	return how
}

// reportsErrors says whether the rules ask what became of a verb's error.
func reportsErrors(verb pgxapi.Verb) bool {
	switch verb {
	case pgxapi.Ping, pgxapi.Commit, pgxapi.Close, pgxapi.Err, Invoke, Call:
		return true
	}
	return false
}

// EffectsAt returns what an instruction may do, through the literals that it runs too.
func (f *Function) EffectsAt(instr ssa.Instruction) []Effect {
	s := f.sites[instr]
	if s == nil {
		return nil
	}
	effects := slices.Clip(s.effects)
	for _, r := range s.runs {
		effects = append(effects, f.effectsOfRun(r)...)
	}
	return effects
}

func (f *Function) effectsOfRun(r run) []Effect {
	effects := slices.Clone(f.Effects(r.literal))
	for i := range effects {
		effects[i].How = carried(effects[i].How, r.how, r.by, r.direct)
	}
	return effects
}

// Effects returns what the declaration or one of its literals may do, in the
// order of its source with deferred calls last.
func (f *Function) Effects(fn *ssa.Function) []Effect {
	effects, done := f.effects[fn]
	if done {
		return effects
	}
	f.effects[fn] = nil // a literal may call itself
	var defers []ssa.Instruction
	for _, block := range f.blocks[fn] {
		for _, instr := range block.Instrs {
			if _, ok := instr.(*ssa.Defer); ok {
				defers = append(defers, instr)
			} else {
				effects = append(effects, f.EffectsAt(instr)...)
			}
		}
	}
	for _, instr := range slices.Backward(defers) {
		effects = append(effects, f.EffectsAt(instr)...)
	}
	if len(effects) > maxEffects {
		effects = distinct(effects)
	}
	var all How
	if code.IsHandler(fn) {
		all |= InHandler
	}
	if slices.ContainsFunc(effects, func(e Effect) bool { return e.Verb == pgxapi.Lock && e.Instr.Parent() == fn && !e.How.Is(Indirect) }) {
		all |= Locked
	}
	for i := range effects {
		effects[i].How |= all
	}
	f.effects[fn] = effects
	return effects
}

// distinct drops the repeats that come of calling one literal many times.
func distinct(effects []Effect) []Effect {
	type key struct {
		Action
		instr ssa.Instruction
		first *Place
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(effects, func(e Effect) bool {
		k := key{Action: e.Action, instr: e.Instr}
		if len(e.On) > 0 {
			k.first = e.On[0]
		}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// OwnEffects returns what an instruction does, without the literals that it runs on the spot.
func (f *Function) OwnEffects(instr ssa.Instruction) []Effect {
	if s := f.sites[instr]; s != nil {
		return s.effects
	}
	return nil
}

// RunsInPlace reports whether a literal runs as a step of the function around
// it: not deferred, not in a goroutine, and not whenever unknown code likes.
func (f *Function) RunsInPlace(literal *ssa.Function) bool {
	return slices.ContainsFunc(f.inPlace[literal], func(r run) bool { return !r.how.Is(Deferred) })
}

// RunsOnce reports whether a literal is the callback of a sync.Once.
func (f *Function) RunsOnce(literal *ssa.Function) bool {
	return slices.ContainsFunc(f.inPlace[literal], func(r run) bool { return r.how.Is(Once) })
}

// HaltsWithin reports whether a call between two positions ends the process or the test.
func (f *Function) HaltsWithin(from, to token.Pos) bool {
	for instr, s := range f.sites {
		if s.halts && from <= instr.Pos() && instr.Pos() < to {
			return true
		}
	}
	return false
}

// AllEffects yields each effect once, at the innermost instruction that has it.
func (f *Function) AllEffects(yield func(Effect) bool) {
	for _, fn := range f.Family {
		for _, block := range f.blocks[fn] {
			for _, instr := range block.Instrs {
				for _, e := range f.OwnEffects(instr) {
					if e.Instr == instr && !yield(e) {
						return
					}
				}
			}
		}
	}
}

// settle completes the sites once the places are known.
func (f *Function) settle() {
	for instr, s := range f.sites {
		for i := range s.effects {
			s.effects[i].How = f.qualify(instr, s.effects[i])
		}
	}
	for _, fn := range f.Family {
		f.Effects(fn)
	}
	for _, s := range f.sites {
		s.runs = slices.DeleteFunc(s.runs, func(r run) bool {
			if r.how.Is(Elsewhere) {
				s.effects = append(s.effects, f.effectsOfRun(r)...)
				s.detached = append(s.detached, r.literal)
			} else {
				f.inPlace[r.literal] = append(f.inPlace[r.literal], r)
			}
			return r.how.Is(Elsewhere)
		})
	}
	for _, p := range f.roots {
		if c := p.callable; c != nil && c.literal != nil {
			c.effects = f.Effects(c.literal)
		}
		p.holdWhatItEnds()
	}
}

// qualify adds what only the surroundings of an effect tell.
func (f *Function) qualify(instr ssa.Instruction, e Effect) How {
	how := e.How
	switch {
	case e.Verb == pgxapi.Create:
		if isUnderNilCheck(instr) {
			how |= Once
		}
	case e.Verb == pgxapi.Close && e.Kind == pgxapi.Pool && isOnFailure(instr):
		how |= OnFailure
	}
	if _, deferred := instr.(*ssa.Defer); e.Verb.Ends() && !deferred && isNilSafe(instr) {
		how |= NilSafe
	}
	// So far ErrorSwallowed only means that the error is tested or logged.
	if how.Is(ErrorSwallowed) && !(e.Verb == pgxapi.Commit || e.Verb == pgxapi.Err || e.Kind == pgxapi.Batch) {
		return how &^ ErrorSwallowed
	}
	if call, ok := instr.(*ssa.Call); ok && how.Is(ErrorSwallowed) && code.FateOf(call) == code.Observed && !f.swallows(call) {
		how &^= ErrorSwallowed
		if code.ErrorIndex(call.Parent().Signature) < 0 {
			how |= ErrorLogged
		}
	}
	return how
}

// holdWhatItEnds makes a closure a holder of each resource that it may end or ping.
func (p *Place) holdWhatItEnds() {
	if p.callable == nil {
		return
	}
	for _, e := range p.callable.effects {
		switch e.Verb {
		case pgxapi.Ping:
			if !e.How.Is(InHandler) {
				link(p.child(stepEnds), e.On)
			}
		case pgxapi.Commit, pgxapi.Rollback, pgxapi.Close, pgxapi.Hijack, pgxapi.Collect, pgxapi.Next, pgxapi.Scan, Lend, Escape, Call, Invoke:
			link(p.child(stepEnds), slices.DeleteFunc(slices.Clone(e.On), func(on *Place) bool {
				return p.callable.literal != nil && on.root.owner != nil && code.Encloses(p.callable.literal, on.root.owner)
			}))
		}
	}
}
