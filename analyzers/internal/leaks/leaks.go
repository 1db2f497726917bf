// Package leaks is what the rules about leaks share: whether one is real, and how it is worded.
package leaks

import (
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Of is the trace's leak, if the resource is real.
func Of(pass *rule.Pass, t *lifetime.Trace) (lifetime.Exit, bool) {
	exit, found := t.Leak()
	return exit, found && !IsMocked(pass, t)
}

// IsMocked reports whether a test may have a mock in place of the resource, or discards what a wrapper may not have made.
func IsMocked(pass *rule.Pass, t *lifetime.Trace) bool {
	return pass.InTest(t.At.Pos()) &&
		(t.From.Any(func(p *effects.Place) bool { return p.Label.Kind == 0 }) || !t.Direct && t.IsDiscarded() && !t.Certain)
}

// Report reports a leak at the call that obtained the resource. The format takes its name, then the exit.
func Report(pass *rule.Pass, t *lifetime.Trace, exit lifetime.Exit, format string, remedy rule.Remedy) {
	finding := rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(format, Name(pass, t), when(pass, exit)), Remedy: remedy}
	if !exit.Again {
		finding.Escape = exit.Pos()
	}
	pass.Report(finding)
}
