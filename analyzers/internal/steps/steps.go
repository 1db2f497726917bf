// Package steps says how a finding comes about: through which calls, and which implementations.
package steps

import (
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// To returns the calls that lead to an effect; none if it is the instruction's own.
func To(pass *rule.Pass, e effects.Effect) []rule.Step {
	if e.Route == "" {
		return nil
	}
	return calling(pass, e.Instr, e.Route)
}

// Through returns the call that has an effect, and those that lead from it to where that happens.
func Through(pass *rule.Pass, e effects.Effect) []rule.Step { return calling(pass, e.Instr, e.Route) }

// Each returns the call that has each effect.
func Each(pass *rule.Pass, all []effects.Effect) (calls []rule.Step) {
	for _, e := range all {
		calls = append(calls, calling(pass, e.Instr, "")...)
	}
	return calls
}

// Obtaining returns the calls that lead to where a resource is made; none if the function makes it itself.
func Obtaining(pass *rule.Pass, r *effects.Resource) []rule.Step {
	if r.Route == "" {
		return nil
	}
	return getting(pass, r)
}

// During returns the steps to an effect that happens in the life of a resource.
func During(pass *rule.Pass, r *effects.Resource, e effects.Effect) []rule.Step {
	return append(getting(pass, r), calling(pass, e.Instr, e.Route)...)
}

func getting(pass *rule.Pass, r *effects.Resource) []rule.Step {
	if r.IsBorrowed() {
		return nil
	}
	way := r.Route
	for _, e := range ownership.Of(pass).DeclOf(r.At.Parent()).OwnEffects(r.At) {
		if r.Body != nil && way == "" && e.Verb.ReachesServer() { // the runner's Begin
			way = e.Route
		}
	}
	return along(pass, r.At, way, fmt.Sprintf("gets the %s from %s", r.Kind, pass.Callee(r.At)))
}

func calling(pass *rule.Pass, instr ssa.Instruction, r route.Route) []rule.Step {
	return along(pass, instr, r, "calls "+pass.Callee(instr))
}

// maxCallees bounds the callees that are shown to have had a resource. The first few tell the story.
const maxCallees = 4

// Until returns where a resource is made, and the callees that it goes through on the way to an instruction.
func Until(pass *rule.Pass, t *lifetime.Trace, end ssa.Instruction) []rule.Step {
	var through []rule.Step
	callees := 0
	for _, step := range t.Steps {
		if step.Instr == t.At || step.InDefer || callees == maxCallees || step.Instr.Parent() == end.Parent() && !ssautil.Reaches(step.Instr, end) {
			continue
		}
		if used := step.Effects.Without(func(e effects.Effect) bool { return e.Route == "" || !t.Touches(e) || e.Verb == model.Scan }); len(used) > 0 {
			through = append(through, along(pass, step.Instr, used[0].Route.First(), fmt.Sprintf("gives the %s to %s", t.Kind, pass.Callee(step.Instr)))...)
			callees++
		}
	}
	if t.Route == "" && through == nil {
		return nil
	}
	return append(getting(pass, t.Resource), through...)
}

// along returns a step for an instruction, and one for each call on a route from there that is in the user's code.
func along(pass *rule.Pass, from ssa.Instruction, r route.Route, does string) []rule.Step {
	call, isCall := from.(ssa.CallInstruction)
	if !isCall || pass.Syntax(call) == nil {
		return nil
	}
	previous := route.Describe(call)
	all := []rule.Step{{Pos: pass.Syntax(call).Pos(), Message: previous.Caller + " " + does}}
	pkg := ownership.Of(pass)
	for _, hop := range pkg.Routes.Hops(pass.Fset, pkg.View, previous, r) {
		all = append(all, rule.Step{Pos: hop.Pos, Message: hop.String(), InCallee: true})
	}
	return all
}
