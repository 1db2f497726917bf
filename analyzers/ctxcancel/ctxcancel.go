// Package ctxcancel reports cancel funcs that some path does not call.
package ctxcancel

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the ctxcancel rule.
var Rule = rule.Define(rule.Rule{
	Name:     "ctxcancel",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	flow.EachTrace(pass, pgxapi.Cancel, func(f *ownership.Function, t *ownership.Trace) {
		exit, leaks := flow.Leak(pass, t)
		if !leaks || isExcused(pass, f, t, exit) {
			return
		}
		harm := ", so the context lives on until its deadline or its parent's end"
		if flow.IsDiscarded(t) {
			pass.Report(rule.Finding{
				At:      pass.Syntax(t.At),
				Message: fmt.Sprintf("the cancel func of %s is discarded%s", flow.Callee(pass, t.At), harm),
				Fix:     deferCancel(pass, f, t),
			})
			return
		}
		flow.ReportLeak(pass, t, exit, "%s is not called %s"+harm, deferCancel(pass, f, t))
	})
}

// isExcused spares the cancel funcs whose leak is too slight or too uncertain to report.
func isExcused(pass *rule.Pass, f *ownership.Function, t *ownership.Trace, exit ownership.Exit) bool {
	ends := ownership.List[ownership.Effect](slices.Collect(f.AllEffects)).Without(func(e ownership.Effect) bool { return !t.EndsIn(e) })
	handedOn := t.Exits.Any(func(e ownership.Exit) bool { return e.Returned || e.After.Has(ownership.Handed) })
	switch {
	case t.IsInObject():
		// An object may well cancel itself only when it fails, or be a fixture that starts nothing.
		return pass.InTest(t.At.Pos()) || handedOn ||
			len(ends) > 0 && !ends.Any(func(e ownership.Effect) bool { return e.How.Is(ownership.Deferred) })
	case !t.Direct && exit.Fails():
		return handedOn // a constructor that gives up half-way
	}
	// A test that cancels in order to see the effect does so in a callback or half-way through a loop.
	return pass.InTest(t.At.Pos()) && ends.Any(func(e ownership.Effect) bool { return e.Instr.Parent() != t.Fn || code.InLoop(e.Instr) })
}

func deferCancel(pass *rule.Pass, f *ownership.Function, t *ownership.Trace) *analysis.SuggestedFix {
	call := t.At.(*ssa.Call)
	assign, rest := flow.Assignment(pass, call)
	results := call.Call.Signature().Results()
	if assign == nil || results.Len() != 2 || !flow.EndsHere(f, t) || outlives(f, code.Result(call, 0), 0) {
		return nil
	}
	cancel, isFunc := results.At(1).Type().Underlying().(*types.Signature)
	variable, isName := assign.Lhs[1].(*ast.Ident)
	if !isFunc || !isName || cancel.Params().Len() > 1 {
		return nil
	}
	args := "(" + strings.Repeat("nil", cancel.Params().Len()) + ")"
	if variable.Name != "_" {
		if len(rest) > 0 && edit.Text(pass.Pass, rest[0]) == "_ = "+variable.Name {
			return &analysis.SuggestedFix{Message: "Defer " + variable.Name, TextEdits: []analysis.TextEdit{edit.Replace(rest[0], "defer "+variable.Name+args)}}
		}
		return flow.Defer(pass, f, t, variable.Name+args)
	}
	name := edit.FreshName(pass.Pass, assign.End(), "cancel")
	edits := []analysis.TextEdit{edit.Replace(variable, name)}
	if assign.Tok == token.ASSIGN {
		// ":=" would shadow the context unless it is declared in this very scope.
		ctx, ok := assign.Lhs[0].(*ast.Ident)
		if !ok || pass.TypesInfo.Uses[ctx] == nil || pass.TypesInfo.Uses[ctx].Parent() != pass.Pkg.Scope().Innermost(assign.Pos()) {
			return nil
		}
		edits = append(edits, edit.Insert(assign.TokPos, ":"))
	}
	return flow.Defer(pass, f, t, name+args, edits...)
}

// outlives reports whether a context may still be needed after its function returns.
func outlives(f *ownership.Function, ctx ssa.Value, depth int) bool {
	return ctx != nil && (depth > 4 || slices.ContainsFunc(*ctx.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(*ssa.Call)
		if !ok || f.EffectsAt(call).Any(func(e ownership.Effect) bool { return e.How.Is(ownership.Async) || e.Verb == ownership.Escape }) {
			return true
		}
		if call.Call.Value == ctx {
			return false
		}
		results := call.Call.Signature().Results()
		for i := range results.Len() {
			if t := results.At(i).Type(); pgxapi.IsContext(t) && outlives(f, code.Result(call, i), depth+1) || isReturnedLive(code.Result(call, i)) {
				return true
			}
		}
		return false
	}))
}

// isReturnedLive reports whether the function returns a result, such as rows or a stream, that may depend on the context.
func isReturnedLive(v ssa.Value) bool {
	if v == nil || pgxapi.IsError(v.Type()) {
		return false
	}
	switch v.Type().Underlying().(type) {
	case *types.Interface, *types.Pointer, *types.Chan, *types.Signature:
		return v.Parent().Signature.Results().Len() > code.ErrorIndex(v.Parent().Signature)+1 || code.ErrorIndex(v.Parent().Signature) > 0
	}
	return false
}
