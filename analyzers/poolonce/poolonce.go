// Package poolonce reports pools and connections that are made per unit of work.
package poolonce

import (
	_ "embed"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the poolonce rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolonce",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-1"},
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	pkg := ownership.Of(pass)
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		report := func(e effects.Effect, when string) {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf(
				"%s makes a %s %s; make one pool at start-up and inject it", pass.Callee(e.Instr), e.Kind, when)})
		}
		for _, start := range jobs(pkg, f) {
			report(start, "for every job that the loop starts")
		}
		for e := range f.AllEffects {
			if !mayRepeat(pkg, e) || e.Runs(summary.Elsewhere) {
				continue
			}
			made := slices.IndexFunc(f.Resources, func(r *effects.Resource) bool { return r.At == e.Instr && r.Kind == e.Kind })
			dropped := made < 0 || pools.Drops(f, f.Resources[made])
			switch owner := runner(f, e.Instr.Parent()); {
			case owner == nil:
			case made >= 0 && dropped && pkg.Pools.MakesPerMethod(pools.MethodOf(f)):
				report(e, "that this method drops, as other methods of the type do")
			case made < 0 && e.Runs(summary.InLoop):
			case model.IsHandler(owner):
				report(e, "for every request")
			case ssautil.IsInit(owner):
				report(e, "while the package is initialised")
			case dropped && repeats(pass, f, owner, e.Instr):
				report(e, "on every pass of the loop")
			}
		}
	})
}

// mayRepeat holds for a creation that is not made once only, and is not reported elsewhere.
func mayRepeat(pkg *ownership.Package, e effects.Effect) bool {
	return e.Verb == model.Create && !e.Under(summary.Once) && !e.Settled && !pkg.Pools.MakesPerMethod(e.Dropper)
}

// jobs returns the creations in goroutines that a loop starts for each thing that it receives.
func jobs(pkg *ownership.Package, f *lifetime.Decl) list.Of[effects.Effect] {
	var found list.Of[effects.Effect]
	for _, fn := range f.Family {
		for start := range ssautil.Instructions[*ssa.Go](fn) {
			creations := f.OwnEffects(start).Without(func(e effects.Effect) bool {
				return !mayRepeat(pkg, e) || e.Runs(summary.InCallback|summary.InLoop)
			})
			if len(creations) > 0 && f.Effects(fn).Any(func(e effects.Effect) bool {
				return e.Verb == model.Receive && ssautil.Dominates(e.Instr, start) && ssautil.Reaches(start, e.Instr)
			}) {
				found = append(found, creations...)
			}
		}
	}
	return found
}

// runner returns the function as a step of which fn runs, or nil if that happens only once.
func runner(f *lifetime.Decl, fn *ssa.Function) *ssa.Function {
	for f.RunsInPlace(fn) {
		if f.RunsOnce(fn) {
			return nil
		}
		fn = fn.Parent()
	}
	return fn
}

// repeats reports whether a loop comes back to a creation that succeeded. A retry loop does not.
func repeats(pass *rule.Pass, f *lifetime.Decl, fn *ssa.Function, create ssa.Instruction) bool {
	// Whether a bool means success is unknown, and a LISTEN loop only ends by failing.
	if v, ok := create.(ssa.Value); ok && types.Identical(v.Type(), types.Typ[types.Bool]) ||
		f.Effects(fn).Any(func(e effects.Effect) bool { return e.Verb == model.Listen }) {
		return false
	}
	again := false
	f.Run(fn, &pass.Gaps, effects.Automaton{Succeeds: true, At: func(made uint64, instr ssa.Instruction) uint64 {
		if instr != create {
			return made
		}
		again = again || made != 0
		return 1
	}})
	return again && (ssautil.InLoop(create) || create.Parent() != fn)
}
