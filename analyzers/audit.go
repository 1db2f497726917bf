package analyzers

import (
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

//go:embed audit.md
var auditPage string

// Audit is the check of ignore comments. It is not among [Rules], and has no
// analyzer of its own: [New] makes one that fits the rules which are on.
var Audit = &Rule{Name: "badignore", Group: rule.Policy, Page: auditPage}

// URL returns the address of a rule's page.
func URL(r *Rule) string {
	if r == Audit {
		return rule.DocsURL + "settings.md#ignore-comments"
	}
	return r.Analyzer.URL
}

// newAudit returns the analyzer that judges ignore comments by the results of the given rules.
func newAudit(byRule map[*Rule]*analysis.Analyzer) *analysis.Analyzer {
	requires := []*analysis.Analyzer{horizon.Analyzer, source.Analyzer}
	for _, r := range Rules() {
		if byRule[r] != nil {
			requires = append(requires, byRule[r])
		}
	}
	run := func(pass *analysis.Pass) (any, error) {
		results := map[*Rule]rule.Result{}
		for r, analyzer := range byRule {
			results[r], _ = pass.ResultOf[analyzer].(rule.Result)
		}
		for _, file := range filesOf(pass) {
			for _, ignore := range file.Ignores {
				if flaw := judge(ignore, results, pass.ResultOf[horizon.Analyzer].(horizon.Standing).ReachesDamage); flaw != "" {
					pass.Report(analysis.Diagnostic{Pos: ignore.Pos(), End: ignore.End(), Message: flaw, URL: URL(Audit)})
				}
			}
		}
		return rule.Result{}, nil
	}
	return &analysis.Analyzer{
		Name: Audit.Name, Doc: Audit.Page, URL: URL(Audit),
		Requires: requires, Run: run, ResultType: reflect.TypeFor[rule.Result](),
	}
}

// judge returns what is wrong with an ignore comment, or "".
func judge(ignore *source.Ignore, results map[*Rule]rule.Result, reachesDamage bool) string {
	if ignore.Flaw != "" {
		return ignore.Flaw
	}
	var idle []string
	for _, selector := range ignore.Selectors {
		named, err := Lookup(selector)
		switch {
		case rule.NotAnalysed.Match(selector) == rule.ByName:
			// A rule that is off by choice may be the one that meets the gap.
			if !reachesDamage && !slices.ContainsFunc(Rules(), func(r *Rule) bool { return results[r].Used == nil && r.Group != Strict || results[r].Used[ignore] }) {
				idle = append(idle, selector)
			}
		case err != nil:
			return Redact(fmt.Sprintf("ignore comment names an %v; `pgxlint rules` lists them", err))
		case slices.Contains(named, Audit):
			return "a comment cannot suppress " + Audit.Name + "; disable it in the settings, or exclude this path"
		case !slices.ContainsFunc(named, func(r *Rule) bool { return !results[r].Complete || results[r].Used[ignore] }):
			idle = append(idle, selector)
		}
	}
	if len(idle) == 0 {
		return ""
	}
	return "ignore comment suppresses nothing for " + strings.Join(idle, ", ") + "; remove it, or move it to the finding's line"
}
