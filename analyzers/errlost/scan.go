package errlost

import (
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// checkScan reports rows that are scanned before anything can have advanced them. A test may want to see that fail.
func checkScan(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) {
	if t.IsBorrowed() || pass.InTest(t.At.Pos()) || t.Tended.Has(summary.Checked|summary.Lent|summary.Escaped) {
		return
	}
	for _, e := range f.Effects(t.Fn) {
		switch {
		case !t.Touches(e), e.Verb == model.Err, e.Verb == model.Close:
		case e.Verb != model.Scan && e.Verb != model.Decode, e.Target() != t.Place, e.Runs(summary.Elsewhere), isAdvancedInLoop(f, t, e):
			return
		default:
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.During(pass, t.Resource, e), Message: fmt.Sprintf(
				"%s reads %s from line %d before any call of Next, so it always fails, and hides the error of the query",
				pass.Callee(e.Instr), leaks.Name(pass, t), pass.Line(t.Named.Pos()))})
			return
		}
	}
}

// isAdvancedInLoop reports whether a Next that is written after a Scan may come before it.
func isAdvancedInLoop(f *lifetime.Decl, t *lifetime.Trace, scan effects.Effect) bool {
	return f.Effects(t.Fn).Any(func(e effects.Effect) bool {
		return e.Verb == model.Next && t.Touches(e) && (e.Instr == scan.Instr || ssautil.Reaches(e.Instr, scan.Instr) && !ssautil.Dominates(scan.Instr, e.Instr))
	})
}
