// Package rollbackctx reports deferred Rollbacks whose context may be done.
package rollbackctx

import (
	_ "embed"
	"go/version"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
)

//go:embed page.md
var page string

// Rule is the rollbackctx rule.
var Rule = rule.Define(rule.Rule{
	Name:     "rollbackctx",
	Group:    rule.Strict,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for _, fn := range f.Family {
			for deferred := range ssautil.Instructions[*ssa.Defer](fn) {
				for _, e := range f.EffectsAt(deferred) {
					if e.Verb == model.Rollback && e.Context != nil && mayBeDone(contexts.Of(e.Context), fn) {
						pass.Report(rule.Finding{
							At:      pass.Syntax(e.Instr),
							Steps:   steps.To(pass, e),
							Message: "the deferred Rollback is given a context that may be done by then, which closes the connection instead of reusing it",
							Remedy:  detach(pass, f, e),
						})
					}
				}
			}
		}
	})
}

// mayBeDone reports whether a context can have ended before the deferred calls of fn start.
func mayBeDone(ctx contexts.Lineage, fn *ssa.Function) bool {
	if slices.ContainsFunc(ctx.Cancels, func(call *ssa.Call) bool { return ssautil.Encloses(call.Parent(), fn) }) {
		return true
	}
	return !ctx.Opaque && !ctx.RootedIn(model.Background, model.Detach)
}

// detach is safe on the Rollback itself. A helper may commit with the same context, or ask whether it is done.
func detach(pass *rule.Pass, f *lifetime.Decl, rollback effects.Effect) rule.Remedy {
	arg := pass.ContextArgument(rollback.Instr)
	if arg == nil || !ssautil.IsType(pass.TypesInfo.TypeOf(arg), "context", "Context") ||
		pass.Pkg.GoVersion() != "" && version.Compare(pass.Pkg.GoVersion(), "go1.21") < 0 {
		return rule.Manual("give it one that outlasts the caller's")
	}
	qualifier, edits := edit.Import(pass.Pass, arg.Pos(), "context")
	remedy := rule.Remedy{
		Title: "Use context.WithoutCancel",
		Edits: append(edits, edit.Insert(arg.Pos(), qualifier+"WithoutCancel("), edit.Insert(arg.End(), ")")),
	}
	if rollback.Bounded || len(contexts.Of(rollback.Context).Deadlines) > 0 {
		remedy.Risk = rule.Unproven("use context.WithoutCancel, with a fresh deadline if a dead network must not hold the function up")
	}
	if rollback.InCallee {
		advice := "use context.WithoutCancel at the Rollback in " + pass.Callee(rollback.Instr)
		remedy.Risk = rule.Unproven(advice)
		if f.EffectsAt(rollback.Instr).Any(func(e effects.Effect) bool { return e.Verb == model.Commit || e.Verb.ReachesServer() }) {
			remedy.Risk = rule.Harmful(advice)
		}
	}
	return remedy
}
