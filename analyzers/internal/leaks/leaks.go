// Package leaks is what the rules about leaks share: whether one is real, and how it is worded.
package leaks

import (
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
)

// All returns the exits at which a trace leaks a real resource, and does harm by that.
func All(pass *rule.Pass, t *lifetime.Trace) list.Of[lifetime.Exit] {
	exits := t.Leaks()
	if len(exits) == 0 || isMocked(pass, t) {
		return nil
	}
	if t.Kind.Has(model.Callable) { // the style guide wants each cancel func called
		return exits
	}
	return exits.Without(func(exit lifetime.Exit) bool { return !exit.Again && isHarmless(pass, t, exit) })
}

// Of returns the first of those that no pending defer will make good.
func Of(pass *rule.Pass, t *lifetime.Trace) (lifetime.Exit, bool) {
	for _, exit := range All(pass, t) {
		if !t.IsPostponed(exit) {
			return exit, true
		}
	}
	return lifetime.Exit{}, false
}

// isMocked reports whether a test may have a mock in place of the resource, or discards what a wrapper may not have made.
func isMocked(pass *rule.Pass, t *lifetime.Trace) bool {
	return pass.InTest(t.At.Pos()) &&
		(t.Kind.Has(model.Mockable) && t.From.Any(func(p *effects.Place) bool { return p.Label.Kind == 0 }) || !t.Direct && t.IsDiscarded() && !t.Certain)
}

// Report reports a leak at the call that obtained the resource. The format takes its name, then the exit.
func Report(pass *rule.Pass, t *lifetime.Trace, exit lifetime.Exit, format string, remedy rule.Remedy) {
	finding := rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(format, Name(pass, t), when(pass, exit)), Remedy: remedy}
	finding.Steps = steps.Until(pass, t, exit.At)
	if !exit.Again {
		finding.Escape = exit.Pos()
	}
	pass.Report(finding)
}
