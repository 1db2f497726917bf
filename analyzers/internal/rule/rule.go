// Package rule turns a check into an analyzer that behaves as every rule must.
package rule

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// A Group says why a rule exists, and so where and when it reports.
type Group string

// The groups.
const (
	Bug    Group = "bug"    // wrong at run time; on, and in test code too
	Policy Group = "policy" // the style guide; on
	Strict Group = "strict" // off until enabled
)

// FailureCategory marks a diagnostic that is no finding: it names code that could not be analysed.
const FailureCategory = "failure"

// A Rule is one check with its page.
type Rule struct {
	Name  string
	Group Group
	IDs   []string // in the style guide
	// Page is Markdown: a one-sentence summary, then the sections What, Why,
	// Wrong, Right, Leaves alone and Fix.
	Page     string
	Requires []*analysis.Analyzer
	Check    func(*Pass)

	Analyzer *analysis.Analyzer // set by Define
}

// Define completes a rule with its analyzer.
func Define(r Rule) *Rule {
	r.Analyzer = &analysis.Analyzer{
		Name:     r.Name,
		Doc:      r.Page,
		Requires: append([]*analysis.Analyzer{source.Analyzer}, r.Requires...),
		Run:      r.run,
	}
	return &r
}

// Summary returns the first paragraph of the page, on one line.
func (r *Rule) Summary() string {
	summary, _, _ := strings.Cut(r.Page, "\n\n")
	return strings.ReplaceAll(summary, "\n", " ")
}

func (r *Rule) run(base *analysis.Pass) (any, error) {
	pass := &Pass{Pass: base, rule: r, files: base.ResultOf[source.Analyzer].(source.Files)}
	if len(pass.files) == 0 {
		return nil, nil
	}
	pass.failures.Guard(pass.files[0].Package, func() { r.Check(pass) })
	pass.flush()

	failed := pass.failures.Failed()
	for _, required := range r.Requires {
		if result, ok := base.ResultOf[required].(interface{ Failed() []code.Failure }); ok {
			failed = append(failed, result.Failed()...)
		}
	}
	for _, failure := range failed {
		base.Report(analysis.Diagnostic{Pos: failure.Pos, Category: FailureCategory, Message: "not analysed: " + failure.Reason})
	}
	return nil, nil
}
