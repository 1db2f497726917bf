// Package errlost reports database errors that cannot reach the caller, although the code seems to handle them.
package errlost

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the errlost rule.
var Rule = rule.Define(rule.Rule{
	Name:     "errlost",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

// A checker looks at the calls of one function or literal.
type checker struct {
	pass *rule.Pass
	f    *lifetime.Decl
	fn   *ssa.Function
	nils map[use]bool // see [checker.isNilAt]
}

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, fn := range f.Family {
			c := &checker{pass: pass, f: f, fn: fn}
			for call := range ssautil.Instructions[*ssa.Call](fn) {
				c.checkCall(call)
			}
		}
	})
	ownership.EachTrace(pass, model.AnyRows, func(f *lifetime.Decl, t *lifetime.Trace) { checkScan(pass, f, t) })
}

func (c *checker) checkCall(call *ssa.Call) {
	if ssautil.ErrorIndex(call.Call.Signature()) < 0 {
		return
	}
	switch rollback, rollsBack := c.rollbackAt(call); {
	case rollsBack:
		c.checkRollback(call, rollback)
	case c.f.EffectsAt(call).Any(isReportedElsewhere):
	case len(c.failing(call)) > 0 || ownership.Of(c.pass).TalksThroughPort(call):
		_ = c.checkCount(call) || c.checkTest(call) || c.checkFailure(call)
	}
}

// failing returns the effects of a call that may give it a database error.
func (c *checker) failing(call *ssa.Call) list.Of[effects.Effect] {
	others := []model.Verb{model.Scan, model.Decode, model.Collect, model.ReadResult, model.Commit, model.Create}
	return c.f.EffectsAt(call).Without(func(e effects.Effect) bool {
		return e.Runs(summary.Elsewhere) || !e.Verb.ReachesServer() && !slices.Contains(others, e.Verb)
	})
}

// isReportedElsewhere reports whether the loss of an error is txcommit's, rowserr's or batchclose's finding.
func isReportedElsewhere(e effects.Effect) bool {
	return e.Error.IsLost() && !e.Settled && (e.Verb == model.Commit || e.Verb == model.Err && !e.InCallee || e.Verb == model.Close && e.Kind.Has(model.ReportsAtEnd))
}

// isUncommitted reports whether txcommit reports a return, as one that claims success for lost writes.
func (c *checker) isUncommitted(ret ssa.Instruction) bool {
	return c.f.Traces.Any(func(t *lifetime.Trace) bool {
		if !t.Kind.Is(model.AnyTx) || !t.Owed {
			return false
		}
		_, leaked := leaks.Of(c.pass, t)
		return !leaked && append(t.LostWrites(), t.UndoneOnError()...).Any(func(e lifetime.Exit) bool { return e.At == ret })
	})
}

// report reports the loss of a call's error at an instruction.
func (c *checker) report(call *ssa.Call, at ssa.Instruction, message string) {
	var way []rule.Step
	if failing := c.failing(call); len(failing) > 0 {
		way = steps.To(c.pass, failing[0])
	}
	if way == nil && at != ssa.Instruction(call) {
		way = steps.Each(c.pass, []effects.Effect{{Instr: call}})
	}
	c.pass.Report(rule.Finding{At: c.pass.Syntax(at), Steps: way, Message: message})
}

// errorsIn returns the errors that a call is given, or is made on.
func errorsIn(call *ssa.Call) (errs list.Of[ssa.Value]) {
	for _, arg := range ssautil.Spread(ssautil.Args(call)) {
		if arg = ssautil.Unwrap(arg); ssautil.IsError(arg.Type()) {
			errs = append(errs, arg)
		}
	}
	return errs
}
