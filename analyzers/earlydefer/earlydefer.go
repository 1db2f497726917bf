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
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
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
	ownership.EachTrace(pass, model.Querier|model.AnyRows, func(f *lifetime.Decl, t *lifetime.Trace) {
		call, ok := t.At.(*ssa.Call)
		if !ok || !t.NilOnError || t.Body != nil {
			return
		}
		for deferred := range ssautil.Instructions[*ssa.Defer](t.Fn) {
			if f.EffectsAt(deferred).Any(func(e effects.Effect) bool {
				return e.Verb.Ends() && e.On.Has(t.Place) && !e.Under(summary.NilCheck)
			}) && isEarly(call, t.Result(), deferred) {
				report(pass, call, deferred, steps.Obtaining(pass, t.Resource), func(stmt *ast.DeferStmt) rule.Remedy {
					return mend.NewEnding(pass, f, t).MoveBelowCheck(deferred, stmt)
				})
			}
		}
	})
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, fn := range f.Family {
			checkPrepared(pass, fn)
		}
	})
}

// checkPrepared looks at prepared statements, which are no resources to follow.
func checkPrepared(pass *rule.Pass, fn *ssa.Function) {
	for deferred := range ssautil.Instructions[*ssa.Defer](fn) {
		if op, _ := model.Driver(ssautil.Callee(deferred)); op.Verb == 0 {
			continue
		}
		if call, statement := origin.Preparation(model.Pick(deferred.Call.Args, model.First)); call != nil && isEarly(call, statement, deferred) {
			report(pass, call, deferred, nil, func(*ast.DeferStmt) rule.Remedy { return rule.Manual("move it below the check") })
		}
	}
}

// isEarly reports whether a call's error is checked, but neither that nor its result before a defer.
func isEarly(call *ssa.Call, result ssa.Value, deferred *ssa.Defer) bool {
	checks := errfate.Examiners(ssautil.ErrorResult(call))
	return len(checks) > 0 && ssautil.Dominates(call, deferred) &&
		!slices.ContainsFunc(append(checks, slices.DeleteFunc(errfate.Examiners(result), isCall)...), func(check ssa.Instruction) bool {
			return ssautil.Between(call, check, deferred)
		})
}

func isCall(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Call)
	return ok
}

func report(pass *rule.Pass, call *ssa.Call, deferred *ssa.Defer, way []rule.Step, remedy func(*ast.DeferStmt) rule.Remedy) {
	path := pass.Path(deferred.Pos())
	if len(path) == 0 {
		return
	}
	stmt := path[0].(*ast.DeferStmt)
	pass.Report(rule.Finding{
		At:      stmt,
		Steps:   way,
		Message: fmt.Sprintf("this defer comes before the error of %s is checked, so after a failure it panics on the nil result", pass.Callee(call)),
		Remedy:  remedy(stmt),
	})
}
