// Package rule turns a check into an analyzer that behaves as every rule must.
package rule

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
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
	// InGuide marks a strict rule that takes the style guide to the letter.
	InGuide bool
	// Page is Markdown: a one-sentence summary, then the sections What, Why,
	// Wrong, Right, Leaves alone and Fix.
	Page     string
	Requires []*analysis.Analyzer
	Check    func(*Pass)

	Analyzer *analysis.Analyzer // set by Define
}

// NotAnalysed stands for the gaps in an ignore comment. Only its name selects it.
var NotAnalysed = &Rule{Name: "notanalysed"}

// A Result says how a rule got on with a package.
type Result struct {
	Used     map[*source.Ignore]bool // the comments that suppressed its findings or accepted its gaps; nil if it did not run
	Complete bool                    // it met no gap, and all the code that it depends on type-checks
}

// Where the project is, and the manual's pages.
const (
	HomeURL = "https://github.com/pgxlint/pgxlint"
	DocsURL = HomeURL + "/blob/main/docs/"
)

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
		Requires:   append([]*analysis.Analyzer{horizon.Analyzer, source.Analyzer}, r.Requires...),
		Run:        func(pass *analysis.Pass) (any, error) { return r.run(pass, audience), nil },
		ResultType: reflect.TypeFor[Result](),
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

// NewPass returns the rule's view of a package, given the pass of an analyzer with its requirements.
func (r *Rule) NewPass(base *analysis.Pass, audience Audience) *Pass {
	return &Pass{
		Pass: readingOnce(*base), rule: r, audience: audience,
		files: base.ResultOf[source.Analyzer].(source.Files), standing: base.ResultOf[horizon.Analyzer].(horizon.Standing),
	}
}

func (r *Rule) run(base *analysis.Pass, audience Audience) Result {
	pass := r.NewPass(base, audience)
	if len(pass.files) == 0 {
		return Result{}
	}
	pass.Gaps.Guard(pass.files[0].Package, func() { r.Check(pass) })
	for _, required := range r.Requires {
		if result, ok := base.ResultOf[required].(interface{ Gaps() []incomplete.Gap }); ok {
			pass.Gaps.Include(result.Gaps())
		}
	}
	return pass.flush()
}

// readingOnce returns a pass that remembers the files it has read, as each edit of each fix needs their text.
func readingOnce(pass analysis.Pass) *analysis.Pass {
	if read := pass.ReadFile; read != nil {
		contents := map[string][]byte{}
		pass.ReadFile = func(name string) (_ []byte, err error) {
			if contents[name] == nil {
				contents[name], err = read(name)
			}
			return contents[name], err
		}
	}
	return &pass
}
