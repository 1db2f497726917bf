// Package slots says which pool a resource keeps a connection from, and what is done to that pool meanwhile.
package slots

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

// A Pool is one whose connection is held.
type Pool struct {
	*effects.Place

	Kind model.Kind
	pass *rule.Pass
	f    *lifetime.Decl
}

// Of returns the pool that a resource has taken a connection from, if it has.
func Of(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) (Pool, bool) {
	pool := Pool{effects.Source(t.From), t.Kind.Like(model.AnyPool), pass, f}
	if pool.Place == nil || pool.IsElement() {
		return pool, false
	}
	if pool.Label.Kind != 0 {
		return pool, pool.Label.Kind == pool.Kind
	}
	if behind := wiring.KindsBehind(ownership.Of(pass).View, t.At); behind != 0 && t.Direct {
		return pool, behind.Is(pool.Kind)
	}
	return pool, t.Kind.Is(model.Borrowed) || pool.isTheOne(pool.Place)
}

// InCallbacks returns the first effect that passes a test, of each call that holds a pool's connection while it runs a callback.
func InCallbacks(pass *rule.Pass, f *lifetime.Decl, test func(Pool, effects.Effect) bool) (found []Callback) {
	for _, fn := range f.Family {
		for call := range ssautil.Instructions[*ssa.Call](fn) {
			for _, e := range f.EffectsAt(call) {
				if pool, ok := heldDuring(pass, f, e); ok && isHolder(f, call, e) && test(pool, e) {
					found = append(found, Callback{e, call})
					break
				}
			}
		}
	}
	return found
}

// A Callback is an effect of a func that a call runs.
type Callback struct {
	effects.Effect

	By *ssa.Call
}

// Words returns how a message names what has the effect, and what holds the connection.
func (c Callback) Words(pass *rule.Pass) (doer, holder string) {
	if c.Instr == ssa.Instruction(c.By) {
		return "the callback", pass.Callee(c.By)
	}
	if body := c.Instr.Parent(); !c.By.Pos().IsValid() {
		return pass.Callee(c.Instr), fmt.Sprintf("the loop on line %d", pass.Line(body.Pos()))
	}
	return pass.Callee(c.Instr), fmt.Sprintf("%s on line %d", pass.Callee(c.By), pass.Line(c.By.Pos()))
}

// isHolder tells the call that holds the connection from one that only runs a literal around that.
func isHolder(f *lifetime.Decl, call *ssa.Call, e effects.Effect) bool {
	return e.Instr == ssa.Instruction(call) || slices.ContainsFunc(f.Site(call).Literals, func(literal effects.LiteralCall) bool { return literal.Held == e.Held })
}

func heldDuring(pass *rule.Pass, f *lifetime.Decl, e effects.Effect) (Pool, bool) {
	if e.Held == nil || e.Held.IsElement() {
		return Pool{}, false
	}
	pool := Pool{e.Held, cmp.Or(e.Held.Label.Kind, e.Kind&model.AnyPool), pass, f}
	return pool, (pool.Kind == model.Pool || pool.Kind == model.DB) && (e.Held.Label.Kind != 0 || pool.isTheOne(e.Held))
}

// Holder words a resource that has a connection.
func Holder(pass *rule.Pass, t *lifetime.Trace) string {
	return fmt.Sprintf("%s from line %d", leaks.Name(pass, t), pass.Line(t.Named.Pos()))
}

// IsObjectOf reports whether an effect is on the pool, unless it finds a transaction to join.
func (p Pool) IsObjectOf(e effects.Effect) bool {
	on := effects.Source(e.On)
	if on == nil || e.Ambiguous && len(e.On) == 1 || e.Kind != 0 && !e.Kind.Is(p.Kind) && len(e.On) == 1 {
		return false
	}
	return ownership.Of(p.pass).Pools.SamePool(p.f, on, p.Place) || p.isTheOne(on)
}

// isTheOne reports whether a place is the only pool of the program. A querier in a field is taken for that too.
func (p Pool) isTheOne(place *effects.Place) bool {
	return (place.Label.Kind == p.Kind || place.Label.Kind == 0 && place.Parent() != nil) && ownership.IsTheOnePool(p.pass, place, p.Kind, p.f.Decl.Pos())
}

// IsLeftOver reports whether a resource is open at a step only because it leaks, which is another rule's finding,
// or because it is from an earlier pass of a loop, which may have had another pool.
func IsLeftOver(pass *rule.Pass, t *lifetime.Trace, step *lifetime.Step) bool {
	if source := effects.Source(t.From); source != nil && source.StandsForMany() && step.Instr.Parent() == t.At.Parent() && !ssautil.Dominates(t.At, step.Instr) {
		return true
	}
	usedLater := t.Steps.Any(func(other *lifetime.Step) bool { return other.Effects.Any(t.Touches) && t.Follows(other, step) })
	return !usedLater && len(leaks.All(pass, t)) > 0
}
