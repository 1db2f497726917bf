// Package flow holds what the rules on the ownership engine share: how they
// visit its results, name a resource, and word and mend a leak.
package flow

import (
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Requires is what a rule on the engine requires.
var Requires = []*analysis.Analyzer{ownership.Analyzer}

// Package returns the engine's result.
func Package(pass *rule.Pass) *ownership.Package {
	return pass.ResultOf[ownership.Analyzer].(*ownership.Package)
}

// EachFunction checks each declaration in which the rule speaks.
func EachFunction(pass *rule.Pass, check func(*ownership.Function)) {
	for _, f := range Package(pass).Functions {
		pass.Visit(f.Decl, func() { check(f) })
	}
}

// EachTrace checks each resource of the given kinds.
func EachTrace(pass *rule.Pass, kinds model.Kind, check func(*ownership.Function, *ownership.Trace)) {
	EachFunction(pass, func(f *ownership.Function) {
		for _, t := range f.Traces {
			if t.Kind.Is(kinds) {
				check(f, t)
			}
		}
	})
}

// Leak is the trace's leak, if the resource is real.
func Leak(pass *rule.Pass, t *ownership.Trace) (ownership.Exit, bool) {
	exit, leaks := t.Leak()
	return exit, leaks && !IsMocked(pass, t)
}

// IsMocked reports whether a test may have a mock in place of the resource, or discards what a wrapper may not have made.
func IsMocked(pass *rule.Pass, t *ownership.Trace) bool {
	return pass.InTest(t.At.Pos()) &&
		(t.From.Any(func(p *ownership.Place) bool { return p.Kind() == 0 }) || !t.Direct && IsDiscarded(t) && !t.Certain)
}

// IsDiscarded reports whether nothing at all is done with what the obtaining call returns for the resource.
func IsDiscarded(t *ownership.Trace) bool {
	return t.At.Parent() == t.Fn && (t.Result() == nil || len(*t.Result().Referrers()) == 0)
}
