package errtests

import (
	"cmp"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Steps returns the calls that lead to where a tested error arises, and then the place that
// wraps or quotes it; none if all that is in the test's own function.
func (p *Package) Steps(pass *rule.Pass, test *Test) (steps []rule.Step) {
	shown, tester := test.telling(), route.Describe(test.Instr).Caller
	add := func(hop route.Hop, message string) {
		steps = append(steps, rule.Step{Pos: hop.Pos, Message: message, InCallee: hop.Caller != tester})
	}
	for _, hop := range p.routes.Hops(pass.Fset, p.view, moduleview.Call{}, shown.Way) {
		add(hop, hop.String())
	}
	for _, hop := range p.routes.Hops(pass.Fset, p.view, moduleview.Call{}, shown.Passage.At) {
		add(hop, hop.Caller+[...]string{Wrapped: " wraps the error with ", Quoted: " flattens the error with "}[shown.Passage.Manner]+hop.Callee)
	}
	if !slices.ContainsFunc(steps, func(step rule.Step) bool { return step.InCallee }) {
		return nil
	}
	return steps
}

// telling returns the flow that comes nearest to satisfying the test, as [Test.Defeat] picks it.
func (t *Test) telling() flow {
	for _, wanted := range []Origin{t.sources() & Pgx, Pgx & OneRow, Pgx, SQLRow, SQL} {
		if found := slices.DeleteFunc(slices.Clone(t.flows), func(f flow) bool { return !f.Origin.Has(wanted) }); len(found) > 0 {
			return slices.MinFunc(found, func(f, g flow) int { return cmp.Compare(f.Passage.Manner, g.Passage.Manner) })
		}
	}
	return flow{}
}
