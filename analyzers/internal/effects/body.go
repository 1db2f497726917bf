package effects

import (
	"cmp"
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Body is one declaration with its function literals, which share its variables. It never changes.
type Body struct {
	incomplete.Log

	Decl      *ssa.Function
	Family    []*ssa.Function
	Resources list.Of[*Resource] // obtained here, or lent to a literal as BeginFunc does
	Roots     Set
	Paths     func() *paths.Index

	blocks  map[*ssa.Function][]*ssa.BasicBlock
	places  map[ssa.Value]Set
	results map[ssa.Instruction][]Set
	sites   map[ssa.Instruction]*Site
	effects map[*ssa.Function]list.Of[Effect]
	callers map[*ssa.Function]list.Of[LiteralCall] // those that end before their instruction does

	innermost []*Effect // in the sites, which a dozen rules would each search
}

// Places returns what a value may be.
func (b *Body) Places(v ssa.Value) Set { return b.places[ssautil.Binding(v)] }

// Results returns what each result of a call may be, even one that is discarded.
func (b *Body) Results(call ssa.Instruction) []Set { return b.results[call] }

// Site returns what an instruction does, or nil if that is nothing of note.
func (b *Body) Site(instr ssa.Instruction) *Site { return b.sites[instr] }

// Effects returns what the declaration or one of its literals may do, in the
// order of its source with deferred calls last.
func (b *Body) Effects(fn *ssa.Function) list.Of[Effect] { return b.effects[fn] }

// OwnEffects returns what an instruction does, without the literals that it runs on the spot.
func (b *Body) OwnEffects(instr ssa.Instruction) list.Of[Effect] {
	if s := b.sites[instr]; s != nil {
		return s.Effects
	}
	return nil
}

// EffectsAt returns what an instruction may do, through the literals that it runs too.
func (b *Body) EffectsAt(instr ssa.Instruction) list.Of[Effect] {
	effects := slices.Clip(b.OwnEffects(instr))
	if s := b.sites[instr]; s != nil {
		for _, call := range s.Literals {
			effects = b.appendEffectsOf(call, effects)
		}
	}
	return effects
}

func (b *Body) appendEffectsOf(call LiteralCall, effects list.Of[Effect]) list.Of[Effect] {
	from := len(effects)
	effects = append(effects, b.effects[call.Literal]...)
	for i := from; i < len(effects); i++ {
		effects[i].Circumstances = carried(effects[i].Circumstances, call.Circumstances, call.Direct)
		effects[i].Held = cmp.Or(effects[i].Held, call.Held)
		b.qualifyClose(&effects[i], call.By)
	}
	return effects
}

// AllEffects yields each effect once, at the innermost instruction that has it.
func (b *Body) AllEffects(yield func(Effect) bool) {
	for _, e := range b.innermost {
		if !yield(*e) {
			return
		}
	}
}

func (b *Body) instructionsWithSites(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range b.blocks[fn] {
			for _, instr := range block.Instrs {
				if b.sites[instr] != nil && !yield(instr) {
					return
				}
			}
		}
	}
}

// CallsOf returns where a literal is run on the spot or deferred.
func (b *Body) CallsOf(literal *ssa.Function) list.Of[LiteralCall] { return b.callers[literal] }

// RunsInPlace reports whether a literal runs as a step of the function around
// it: not deferred, not in a goroutine, and not whenever unknown code likes.
func (b *Body) RunsInPlace(literal *ssa.Function) bool {
	return b.callers[literal].Any(func(call LiteralCall) bool { return !call.Runs(summary.InDefer) })
}

// RunsOnce reports whether a literal is the callback of a sync.Once.
func (b *Body) RunsOnce(literal *ssa.Function) bool {
	return b.callers[literal].Any(func(call LiteralCall) bool { return call.Under(summary.Once) })
}

// Returns reports whether the results of the declaration or of one of its literals may lie in a region.
func (b *Body) Returns(fn *ssa.Function, region Region) bool {
	for ret := range ssautil.Instructions[*ssa.Return](fn) {
		if slices.ContainsFunc(ret.Results, func(result ssa.Value) bool { return b.Places(result).Within(region) }) {
			return true
		}
	}
	return false
}

// HaltsAt reports whether the call with this opening parenthesis ends the process or the test.
func (b *Body) HaltsAt(lparen token.Pos) bool {
	for instr, s := range b.sites {
		if s.Halts && instr.Pos() == lparen {
			return true
		}
	}
	return false
}

// MakesError reports whether v comes from a call like errs.NotFound(id): one
// that takes no context, does nothing of note, and whose result is never tested.
func (b *Body) MakesError(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || ssautil.Callee(call) == nil || contexts.Argument(call) != nil ||
		!b.OwnEffects(call).All(func(e Effect) bool { return e.Verb.HandsOver() }) ||
		slices.ContainsFunc(ssautil.Spread(call.Call.Args), func(arg ssa.Value) bool { return ssautil.IsError(ssautil.Unwrap(arg).Type()) }) {
		return false
	}
	return endsInReturn(call.Block())
}

func endsInReturn(block *ssa.BasicBlock) bool {
	_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	return returns
}
