package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// A site is what one instruction does.
type site struct {
	effects     list.Of[Effect] // after settle, also those of the literals that run elsewhere
	runs        []run
	detached    []*ssa.Function // the literals that run elsewhere
	handlings   []handling
	keeps       []keep
	expects     ssa.Value // an error that a test asserts to be there
	refuses     Set       // objects of another type than a type assertion demands
	offered     Set       // func values that unknown code may call
	conditional bool      // the effects happen only where the handlings say
	halts       bool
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
	kind     model.Kind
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
	if e.Kind == 0 && e.Verb != model.Create {
		e.Kind = kindOf(e.On)
	}
	s := f.site(e.Instr)
	s.effects = append(s.effects, e)
	if p := e.On.Only(); e.Verb == model.Ping && p != nil && p.kind == model.PoolConn && p.resource != nil {
		e.On, e.Kind = p.resource.From, model.Pool
		s.effects = append(s.effects, e)
	}
}

// lenderOf returns the resource that a verb really affects if it is used on a view, or nil.
// Closing the connection underneath does not give a slot back to the pool.
func lenderOf(on Set, verb model.Verb) *Place {
	p := on.Only()
	if p == nil || p.step != stepView || (!verb.IsOnResource() || verb == model.Hijack) || verb.Ends() && p.parent.kind != model.Conn {
		return nil
	}
	return p.parent
}

// kindOf returns the kind that all the places share, or 0.
func kindOf(places Set) model.Kind {
	if len(places) == 0 || places.Any(func(p *Place) bool { return p.kind != places[0].kind }) {
		return 0
	}
	return places[0].kind
}

// EffectsAt returns what an instruction may do, through the literals that it runs too.
func (f *Function) EffectsAt(instr ssa.Instruction) list.Of[Effect] {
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

func (f *Function) effectsOfRun(r run) list.Of[Effect] {
	effects := slices.Clone(f.Effects(r.literal))
	for i := range effects {
		effects[i].How = carried(effects[i].How, r.how, r.by, r.direct)
	}
	return effects
}

// Effects returns what the declaration or one of its literals may do, in the
// order of its source with deferred calls last.
func (f *Function) Effects(fn *ssa.Function) list.Of[Effect] {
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
	if model.IsHandler(fn) {
		all |= InHandler
	}
	if effects.Any(func(e Effect) bool { return e.Verb == model.Lock && e.Instr.Parent() == fn && !e.How.Is(Indirect) }) {
		all |= Locked
	}
	for i := range effects {
		effects[i].How |= all
	}
	f.effects[fn] = effects
	return effects
}

// distinct drops the repeats that come of calling one literal many times.
func distinct(effects list.Of[Effect]) list.Of[Effect] {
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
func (f *Function) OwnEffects(instr ssa.Instruction) list.Of[Effect] {
	if s := f.sites[instr]; s != nil {
		return s.effects
	}
	return nil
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
