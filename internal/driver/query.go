package driver

import (
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// fitToQuery fits a verdict to the way in which the query reached its unit. None of that is cached.
func (r *run) fitToQuery(u *unit, v *verdict) *verdict {
	v.Findings = slices.DeleteFunc(v.Findings, func(f finding.Finding) bool { return !u.Concerns(f.Span.File) })
	v.Failures = slices.DeleteFunc(v.Failures, func(p Problem) bool { return !u.Concerns(p.File) })
	for i, f := range v.Findings {
		if r.graph.Files.IsReplaced(f.Span.File) { // the edits are not for the file that lies there
			v.Findings[i].Fix = nil
		}
	}
	return v
}

// explainApart adds to an outcome's error that the unit was read apart from its package.
func (u *unit) explainApart(o *outcome) {
	switch cause := o.Diagnosis.Cause; {
	case cause == nil:
	case u.Constraint != "":
		cause.Cause += fmt.Sprintf(" (read apart from its package, as this build does not meet %q)", u.Constraint)
	case u.Apart:
		cause.Cause += " (read apart from its package, which is no part of this build)"
	}
}
