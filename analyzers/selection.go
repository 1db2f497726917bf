package analyzers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A Selection turns rules on and off. Each entry is a selector: a rule's name,
// a style-guide ID, "guide", a group or "all", in any letter case.
type Selection struct {
	Only    []string // replaces the rules that were on
	Enable  []string
	Disable []string
}

// An UnknownRuleError reports a selector that names no rule.
type UnknownRuleError struct{ Selector string }

func (e *UnknownRuleError) Error() string { return fmt.Sprintf("unknown rule %q", e.Selector) }

// Selectors returns every selector.
func Selectors() []string {
	all := []string{Audit.Name}
	for _, r := range Rules() {
		all = append(all, r.Selectors()...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Lookup returns the rules that the selectors name, each once. Only its name selects [Audit].
func Lookup(selectors ...string) ([]*Rule, error) {
	var all []*Rule
	for _, selector := range selectors {
		named := slices.DeleteFunc(Rules(), func(r *Rule) bool { return r.Match(selector) == rule.NoMatch })
		if Audit.Match(selector) == rule.ByName {
			named = append(named, Audit)
		}
		if len(named) == 0 {
			return nil, &UnknownRuleError{selector}
		}
		all = append(all, slices.DeleteFunc(named, func(r *Rule) bool { return slices.Contains(all, r) })...)
	}
	return all, nil
}

// Select applies the selections, one after another, to the default rules.
// [Audit] comes last, unless it is disabled by name.
func Select(selections ...Selection) ([]*Rule, error) {
	audit := true
	for _, s := range selections {
		if _, err := Lookup(slices.Concat(s.Only, s.Enable, s.Disable)...); err != nil {
			return nil, err
		}
		audit = (audit || Audit.Match(s.Enable...) == rule.ByName) && Audit.Match(s.Disable...) != rule.ByName
	}
	selected := slices.DeleteFunc(Rules(), func(r *Rule) bool {
		on := r.Group != rule.Strict
		for _, s := range selections {
			on = s.decide(r, on)
		}
		return !on
	})
	if len(selected) == 0 {
		return nil, errors.New("every rule is turned off, so no code would be checked")
	}
	if audit {
		selected = append(selected, Audit)
	}
	return selected, nil
}

// decide lets the narrower of Enable and Disable win, and Disable a tie.
func (s Selection) decide(r *Rule, on bool) bool {
	if len(s.Only) > 0 {
		on = r.Match(s.Only...) != rule.NoMatch
	}
	if enable, disable := r.Match(s.Enable...), r.Match(s.Disable...); enable != rule.NoMatch || disable != rule.NoMatch {
		return enable > disable
	}
	return on
}
