// Package poolonce reports pools and connections that are made per unit of work.
package poolonce

import (
	_ "embed"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolonce rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolonce",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-1"},
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	pkg := flow.Package(pass)
	flow.EachFunction(pass, func(f *ownership.Function) {
		report := func(e ownership.Effect, when string) {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf(
				"%s makes a %s %s; make one pool at start-up and inject it", flow.Callee(pass, e.Instr), e.Kind, when)})
		}
		for _, start := range jobs(pkg, f) {
			report(start, "for every job that the loop starts")
		}
		for e := range f.AllEffects {
			if e.Verb != model.Create || e.How.Is(ownership.Once|ownership.Elsewhere|ownership.Settled) || pkg.MakesPerMethod(e.Subject) {
				continue
			}
			made := slices.IndexFunc(f.Resources, func(r *ownership.Resource) bool { return r.At == e.Instr && r.Kind == e.Kind })
			dropped := made < 0 || f.Drops(f.Resources[made])
			switch owner := runner(f, e.Instr.Parent()); {
			case owner == nil:
			case made >= 0 && dropped && pkg.MakesPerMethod(f.MethodOf()):
				report(e, "that this method drops, as other methods of the type do")
			case made < 0 && e.How.Is(ownership.InCalleeLoop):
			case model.IsHandler(owner):
				report(e, "for every request")
			case ssautil.IsInit(owner):
				report(e, "while the package is initialised")
			case dropped && repeats(f, owner, e.Instr):
				report(e, "on every pass of the loop")
			}
		}
	})
}

// jobs returns the creations in goroutines that a loop starts for each thing that it receives.
func jobs(pkg *ownership.Package, f *ownership.Function) list.Of[ownership.Effect] {
	var found list.Of[ownership.Effect]
	for _, fn := range f.Family {
		for start := range ssautil.Instructions[*ssa.Go](fn) {
			creations := f.OwnEffects(start).Without(func(e ownership.Effect) bool {
				return e.Verb != model.Create || e.How.Is(ownership.Once|ownership.Maybe|ownership.Settled|ownership.InCalleeLoop) || pkg.MakesPerMethod(e.Subject)
			})
			if len(creations) > 0 && f.Effects(fn).Any(func(e ownership.Effect) bool {
				return e.Verb == model.Receive && ssautil.Dominates(e.Instr, start) && ssautil.Reaches(start, e.Instr)
			}) {
				found = append(found, creations...)
			}
		}
	}
	return found
}

// runner returns the function as a step of which fn runs, or nil if that happens only once.
func runner(f *ownership.Function, fn *ssa.Function) *ssa.Function {
	for f.RunsInPlace(fn) {
		if f.RunsOnce(fn) {
			return nil
		}
		fn = fn.Parent()
	}
	return fn
}

// repeats reports whether a loop comes back to a creation that succeeded. A retry loop does not.
func repeats(f *ownership.Function, fn *ssa.Function, create ssa.Instruction) bool {
	// Whether a bool means success is unknown, and a LISTEN loop only ends by failing.
	if v, ok := create.(ssa.Value); ok && types.Identical(v.Type(), types.Typ[types.Bool]) ||
		f.Effects(fn).Any(func(e ownership.Effect) bool { return e.Verb == model.Listen }) {
		return false
	}
	again := false
	complete := f.Replay(fn, ownership.Script{Succeeds: true, At: func(made uint64, instr ssa.Instruction) uint64 {
		if instr != create {
			return made
		}
		again = again || made != 0
		return 1
	}})
	return complete && again && (ssautil.InLoop(create) || create.Parent() != fn)
}
