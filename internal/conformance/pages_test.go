package conformance

import (
	"go/format"
	"slices"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/page"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

var (
	defaultRules = analyzers.Selection{}
	allRules     = analyzers.Selection{Enable: []string{"all"}}
)

func parsePage(t *testing.T, rule *analyzers.Rule) page.Page {
	t.Helper()
	p, err := page.Parse(rule.Page)
	if err != nil {
		t.Fatalf("%s: %v", rule.Name, err)
	}
	return p
}

func TestPageExamples(t *testing.T) {
	module := scratch.New(t)
	isBug := map[string]bool{}
	for _, rule := range analyzers.Rules() {
		isBug[rule.Name] = rule.Group == analyzers.Bug
		p := parsePage(t, rule)
		for side, example := range map[string]string{"wrong": p.Wrong, "right": p.Right} {
			module.Declare(rule.Name+"/"+side+"/example.go", example)
			if formatted, _ := format.Source([]byte(example)); string(formatted) != example {
				t.Errorf("%s: the %s example is not as gofmt would write it", rule.Name, side)
			}
		}
	}
	findings := module.Lint(allRules)

	for _, rule := range analyzers.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			wrong := findings[rule.Name+"/wrong"]
			if i := slices.IndexFunc(wrong, func(f finding.Finding) bool { return f.Rule == rule.Name }); i < 0 {
				t.Errorf("the wrong example is not reported; other rules found %v", wrong)
			} else if offered, promised := wrong[i].Fix != nil, parsePage(t, rule).HasFix; offered != promised {
				t.Errorf("the wrong example has a fix: %t; the page promises one: %t", offered, promised)
			}
			for _, f := range findings[rule.Name+"/right"] {
				if f.Rule == rule.Name || isBug[f.Rule] {
					t.Errorf("the right example is reported: %s (%s)", f.Message, f.Rule)
				}
			}
		})
	}
}
