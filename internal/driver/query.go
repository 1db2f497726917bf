package driver

import (
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// fitToQuery fits an outcome to the way in which the query reached its unit. None of that is cached.
func (r *run) fitToQuery(u *unit, o *outcome) {
	o.Findings = slices.DeleteFunc(o.Findings, func(f finding.Finding) bool { return !u.Concerns(f.Span.File) })
	o.Failures = slices.DeleteFunc(o.Failures, func(p Problem) bool { return !u.Concerns(p.File) })
	for i, f := range o.Findings {
		if r.graph.Files.IsReplaced(f.Span.File) { // the edits are not for the file that lies there
			o.Findings[i].Fix = nil
		}
	}
	switch {
	case o.err == nil:
	case u.Constraint != "":
		o.err = fmt.Errorf("%w (read apart from its package, as this build does not meet %q)", o.err, u.Constraint)
	case u.Apart:
		o.err = fmt.Errorf("%w (read apart from its package, which is no part of this build)", o.err)
	}
}
