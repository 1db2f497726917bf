// Package rule turns a check into an analyzer that behaves as every rule must.
package rule

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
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

// Used is a rule's result: the ignore comments that suppressed its findings.
// It is nil unless the rule checked the whole package.
type Used map[*source.Ignore]bool

// DocsURL is where the manual's pages are.
const DocsURL = "https://github.com/pgxlint/pgxlint/blob/main/docs/"

// Define completes a rule with its analyzer.
func Define(r Rule) *Rule {
	r.Analyzer = NewAnalyzer(&r, Unattended)
	return &r
}

// NewAnalyzer returns an analyzer for a rule, with the fixes that suit an audience.
func NewAnalyzer(r *Rule, audience Audience) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       r.Name,
		Doc:        r.Page,
		URL:        DocsURL + "rules.md#" + r.Name,
		Requires:   append([]*analysis.Analyzer{source.Analyzer}, r.Requires...),
		Run:        func(pass *analysis.Pass) (any, error) { return r.run(pass, audience), nil },
		ResultType: reflect.TypeFor[Used](),
	}
}

// Summary returns the first paragraph of the page, on one line.
func (r *Rule) Summary() string {
	summary, _, _ := strings.Cut(r.Page, "\n\n")
	return strings.ReplaceAll(summary, "\n", " ")
}

// Citation returns the rule's style-guide IDs as they end a sentence, or "".
func (r *Rule) Citation() string {
	if len(r.IDs) == 0 {
		return ""
	}
	return " [" + strings.Join(r.IDs, ", ") + "]"
}

func (r *Rule) run(base *analysis.Pass, audience Audience) Used {
	pass := &Pass{Pass: base, rule: r, audience: audience, files: base.ResultOf[source.Analyzer].(source.Files)}
	if len(pass.files) == 0 {
		return nil
	}
	pass.failures.Guard(pass.files[0].Package, func() { r.Check(pass) })
	used := pass.flush()

	failed := pass.failures.Gaps()
	for _, required := range r.Requires {
		if result, ok := base.ResultOf[required].(interface{ Gaps() []incomplete.Gap }); ok {
			failed = append(failed, result.Gaps()...)
		}
	}
	for _, failure := range failed {
		base.Report(analysis.Diagnostic{Pos: failure.Pos, Category: FailureCategory, Message: "not analysed: " + failure.Reason})
		used = nil
	}
	return used
}
