package analyzers

import (
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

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
	requires := []*analysis.Analyzer{source.Analyzer}
	for _, r := range Rules() {
		if byRule[r] != nil {
			requires = append(requires, byRule[r])
		}
	}
	run := func(pass *analysis.Pass) (any, error) {
		usedBy := func(r *Rule) rule.Used {
			used, _ := pass.ResultOf[byRule[r]].(rule.Used)
			return used
		}
		for _, file := range filesOf(pass) {
			for _, ignore := range file.Ignores {
				if flaw := judge(ignore, usedBy); flaw != "" {
					pass.Report(analysis.Diagnostic{Pos: ignore.Pos(), End: ignore.End(), Message: flaw, URL: URL(Audit)})
				}
			}
		}
		return rule.Used(nil), nil
	}
	return &analysis.Analyzer{
		Name: Audit.Name, Doc: Audit.Page, URL: URL(Audit),
		Requires: requires, Run: run, ResultType: reflect.TypeFor[rule.Used](),
	}
}

// judge returns what is wrong with an ignore comment, or "".
func judge(ignore *source.Ignore, usedBy func(*Rule) rule.Used) string {
	if ignore.Flaw != "" {
		return ignore.Flaw
	}
	var idle []string
	for _, selector := range ignore.Selectors {
		named, err := Lookup(selector)
		switch {
		case err != nil:
			return Redact(fmt.Sprintf("ignore comment names an %v; `pgxlint rules` lists them", err))
		case slices.Contains(named, Audit):
			return "a comment cannot suppress " + Audit.Name + "; disable it in the settings, or exclude this path"
		case !slices.ContainsFunc(named, func(r *Rule) bool { return usedBy(r) == nil || usedBy(r)[ignore] }):
			idle = append(idle, selector)
		}
	}
	if len(idle) == 0 {
		return ""
	}
	return "ignore comment suppresses nothing for " + strings.Join(idle, ", ") + "; remove it, or move it to the finding's line"
}
