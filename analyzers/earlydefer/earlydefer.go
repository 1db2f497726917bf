// Package earlydefer reports clean-ups that are deferred before the error is checked.
package earlydefer

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the earlydefer rule.
var Rule = rule.Define(rule.Rule{
	Name:     "earlydefer",
	Group:    rule.Bug,
	Page:     page,
	Requires: mend.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachTrace(pass, model.Querier|model.Rows, func(f *lifetime.Decl, t *lifetime.Trace) {
		call, ok := t.At.(*ssa.Call)
		if !ok || !t.NilOnError || t.Body != nil {
			return
		}
		checks := errfate.Examiners(ssautil.Result(call, ssautil.ErrorIndex(call.Call.Signature())))
		if len(checks) == 0 {
			return
		}
		checks = append(checks, slices.DeleteFunc(errfate.Examiners(t.Result()), isCall)...)
		for deferred := range ssautil.Instructions[*ssa.Defer](t.Fn) {
			if ssautil.Dominates(call, deferred) && f.EffectsAt(deferred).Any(func(e effects.Effect) bool {
				return e.Verb.Ends() && e.On.Has(t.Place) && !e.Under(summary.NilCheck)
			}) && !slices.ContainsFunc(checks, func(check ssa.Instruction) bool { return ssautil.Between(call, check, deferred) }) {
				report(pass, f, t, deferred)
			}
		}
	})
}

func isCall(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Call)
	return ok
}

func report(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace, deferred *ssa.Defer) {
	path := pass.Path(deferred.Pos())
	if len(path) == 0 {
		return
	}
	stmt := path[0].(*ast.DeferStmt)
	pass.Report(rule.Finding{
		At:      stmt,
		Steps:   steps.Obtaining(pass, t.Resource),
		Message: fmt.Sprintf("this defer comes before the error of %s is checked, so after a failure it panics on the nil result", pass.Callee(t.At)),
		Remedy:  mend.NewEnding(pass, f, t).MoveBelowCheck(deferred, stmt),
	})
}
