// Package poolonce reports pools and connections that are made per unit of work.
package poolonce

import (
	_ "embed"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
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
	requests := map[string]list.Of[effects.Effect]{} // by the callee that makes and drops it
	report := func(e effects.Effect, when string) {
		if when == perRequest && e.Dropper() != "" && !pass.IsSuppressed(e.Instr.Pos()) {
			requests[e.Dropper()] = append(requests[e.Dropper()], e)
		} else {
			pass.Report(finding(pass, e, when))
		}
	}
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, start := range jobs(pkg, f) {
			report(start, "for every job that the loop starts")
		}
		var kept list.Of[effects.Effect]
		for e := range f.AllEffects {
			if !mayRepeat(pkg, e) || e.Runs(summary.Elsewhere) {
				continue
			}
			if when := occasion(pass, f, e); when != "" {
				report(e, when)
			} else if e.Kind == model.Pool && pools.MadeBy(f, e) != nil {
				kept = append(kept, e)
			}
		}
		if first, second, found := twice(f, kept); found {
			report(second, fmt.Sprintf("from the same settings as line %d, so the server may be asked for twice MaxConns", pass.Line(first.Instr.Pos())))
		}
	})
	for _, dropper := range slices.Sorted(maps.Keys(requests)) {
		pass.Report(finding(pass, cause(pkg, requests[dropper]), perRequest))
	}
}

const perRequest = "for every request"

func finding(pass *rule.Pass, e effects.Effect, when string) rule.Finding {
	maker := pass.Callee(e.Instr)
	if name := ssautil.BareName(e.Dropper()); !strings.HasSuffix(maker, name) {
		maker += ", through " + name + ","
	}
	return rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf("%s makes a %s %s; make one pool at start-up and inject it", maker, e.Kind, when)}
}

// cause returns what stands for the calls of one callee: its own creation if they are several and it is in this package, else the first.
func cause(pkg *ownership.Package, calls list.Of[effects.Effect]) effects.Effect {
	for _, f := range pkg.Decls {
		if len(calls) > 1 && f.Decl.String() == calls[0].Dropper() {
			for e := range f.AllEffects {
				if e.Verb == model.Create && pools.MadeBy(f, e) != nil {
					return e
				}
			}
		}
	}
	return calls[0]
}

// occasion words how a creation comes to be repeated, or returns "".
func occasion(pass *rule.Pass, f *lifetime.Decl, e effects.Effect) string {
	owner, made := runner(f, e.Instr.Parent()), pools.MadeBy(f, e)
	if owner == nil || pools.Swaps(f, e) {
		return ""
	}
	dropped := made == nil || pools.Drops(f, made)
	switch target := pools.TargetOf(f, e); {
	case target.VariesByPass() && !ssautil.IsInit(owner):
	case made != nil && dropped && ownership.Of(pass).Pools.MakesPerMethod(f.Decl.String()):
		return "that this method drops, as other methods of the type do"
	case made == nil && e.Runs(summary.InLoop):
	case model.IsHandler(owner) && !target.VariesByCall(owner):
		return perRequest
	case ssautil.IsInit(owner):
		return "while the package is initialised"
	case dropped && repeats(pass, f, owner, e.Instr):
		return "on every pass of the loop"
	}
	return ""
}

// maxCompared bounds the pools of one function that are each compared with all the others.
const maxCompared = 32

// twice returns the first pool that is made while an earlier one with its settings is open.
func twice(f *lifetime.Decl, creations list.Of[effects.Effect]) (first, second effects.Effect, found bool) {
	for i, second := range creations[:min(len(creations), maxCompared)] {
		for _, first := range creations[:i] {
			if first.Instr == second.Instr || !ssautil.Dominates(first.Instr, second.Instr) || ssautil.IsOnError(second.Instr) {
				continue
			}
			closed := f.Effects(first.Instr.Parent()).Any(func(e effects.Effect) bool {
				return e.Verb == model.Close && e.On.Has(pools.MadeBy(f, first).Place) && !e.Runs(summary.InDefer) && ssautil.Reaches(e.Instr, second.Instr) &&
					e.Instr != first.Instr
			})
			if !closed && pools.TargetOf(f, second).IsSameAs(pools.TargetOf(f, first)) {
				return first, second, true
			}
		}
	}
	return first, second, false
}

// mayRepeat holds for a creation that is not made once only, and is not reported elsewhere.
func mayRepeat(pkg *ownership.Package, e effects.Effect) bool {
	return e.Verb == model.Create && e.Kind != model.DB && !e.Under(summary.Once) && !e.Settled && !pkg.Pools.MakesPerMethod(e.Dropper())
}

// jobs returns the creations in goroutines that a loop starts for each thing that it receives.
func jobs(pkg *ownership.Package, f *lifetime.Decl) list.Of[effects.Effect] {
	var found list.Of[effects.Effect]
	for _, fn := range f.Family {
		for start := range ssautil.Instructions[*ssa.Go](fn) {
			creations := f.OwnEffects(start).Without(func(e effects.Effect) bool {
				return !mayRepeat(pkg, e) || e.Runs(summary.InCallback|summary.InLoop) || pools.TargetOf(f, e).VariesByPass()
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
	// Whether a bool means success is unknown, and a server or a LISTEN loop only ends by failing.
	if v, ok := create.(ssa.Value); ok && types.Identical(v.Type(), types.Typ[types.Bool]) ||
		f.OwnEffects(create).Any(func(e effects.Effect) bool { return e.Verb == model.Serve }) ||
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
