package analyzers_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
)

func TestSelect(t *testing.T) {
	type selection = analyzers.Selection
	for name, test := range map[string]struct {
		selections []selection
		on, off    []string
	}{
		"defaults":               {nil, []string{"poolnew", "badignore"}, []string{"stmttimeout"}},
		"only keeps the audit":   {[]selection{{Only: []string{"X1"}}}, []string{"pgxconnect", "badignore"}, []string{"poolnew"}},
		"a tie is off":           {[]selection{{Enable: []string{"poolnew"}, Disable: []string{"poolnew"}}}, nil, []string{"poolnew"}},
		"a name beats an ID":     {[]selection{{Enable: []string{"poolnew"}, Disable: []string{"POOL-2"}}}, []string{"poolnew"}, nil},
		"the later layer wins":   {[]selection{{Enable: []string{"stmttimeout"}}, {Disable: []string{"strict"}}}, nil, []string{"stmttimeout"}},
		"only starts afresh":     {[]selection{{Disable: []string{"poolnew"}}, {Only: []string{"policy"}}}, []string{"poolnew"}, []string{"scandest"}},
		"the guide":              {[]selection{{Enable: []string{"guide"}}}, []string{"txleak", "pingfirst", "poollimits", "nodeadline", "stmttimeout", "shutdowngrace", "shutdownlog"}, []string{"queryloop", "rollbackctx"}},
		"the guide alone":        {[]selection{{Only: []string{"guide"}, Disable: []string{"nodeadline"}}}, []string{"poolnew", "pingfirst"}, []string{"txleak", "nodeadline"}},
		"groups spare the audit": {[]selection{{Disable: []string{"policy"}}}, []string{"badignore"}, nil},
		"the audit by its name":  {[]selection{{Disable: []string{"badignore"}}}, nil, []string{"badignore"}},
	} {
		t.Run(name, func(t *testing.T) {
			all, err := analyzers.New(analyzers.Settings{Selections: test.selections}, analyzers.Host{})
			if err != nil {
				t.Fatal(err)
			}
			if err := analysis.Validate(all); err != nil {
				t.Fatal(err)
			}
			for _, rule := range slices.Concat(test.on, test.off) {
				got := slices.ContainsFunc(all, func(a *analysis.Analyzer) bool { return a.Name == rule })
				if got != slices.Contains(test.on, rule) {
					t.Errorf("%s is on: %t", rule, got)
				}
			}
		})
	}
}

func TestRulesAreSortedByName(t *testing.T) {
	var names []string
	for _, rule := range analyzers.Rules() {
		names = append(names, rule.Name)
	}
	if !slices.IsSorted(names) {
		t.Errorf("the order is %v", names)
	}
}

// Hosts key their caches on an analyzer's name.
func TestAnalyzersDifferInName(t *testing.T) {
	all, err := analyzers.New(analyzers.Settings{Selections: []analyzers.Selection{{Enable: []string{"all"}}}}, analyzers.Host{})
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]*analysis.Analyzer{}
	for ; len(all) > 0; all = all[1:] {
		if other := byName[all[0].Name]; other == nil {
			byName[all[0].Name], all = all[0], append(all, all[0].Requires...)
		} else if other != all[0] {
			t.Errorf("two analyzers are named %s", other.Name)
		}
	}
}
