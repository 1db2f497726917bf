// Package shutdownlog reports error-level logs of a normal pool Close.
package shutdownlog

import (
	_ "embed"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the shutdownlog rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdownlog",
	Group:    rule.Strict,
	InGuide:  true,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		for e := range f.AllEffects {
			if e.Verb != model.Close || e.Kind != model.Pool || e.Runs(summary.Elsewhere|summary.InDefer) || ssautil.IsOnError(e.Instr) {
				continue
			}
			for call := range ssautil.Instructions[*ssa.Call](e.Instr.Parent()) {
				if logsAnError(call) && accompanies(call, e.Instr) {
					pass.Report(rule.Finding{At: pass.Syntax(call), Message: "a normal Close of the pool is logged as an error, so every shutdown raises an alert; log it as information"})
				}
			}
		}
	})
}

// logsAnError reports whether a call logs at error level with no error to show for it.
func logsAnError(call *ssa.Call) bool {
	return model.LogsAsError(ssautil.Callee(call)) && !mentionsError(call) && !ssautil.IsError(call.Type())
}

func mentionsError(call *ssa.Call) bool {
	return slices.ContainsFunc(ssautil.Spread(call.Call.Args), func(arg ssa.Value) bool {
		inner, _ := ssautil.Producer(ssautil.Unwrap(arg))
		return ssautil.IsError(ssautil.Unwrap(arg).Type()) || inner != nil && mentionsError(inner)
	})
}

// accompanies reports whether two instructions run under the same condition, one after the other.
func accompanies(a, b ssa.Instruction) bool {
	return (ssautil.Dominates(a, b) || ssautil.Dominates(b, a)) && maps.Equal(maps.Collect(ssautil.Guards(a)), maps.Collect(ssautil.Guards(b)))
}
