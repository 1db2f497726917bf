package analyzers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A Selection turns rules on and off. Each entry is a selector: a rule's name,
// a style-guide ID, a group or "all", in any letter case.
type Selection struct {
	Only    []string `json:"only"    yaml:"only"` // replaces the rules that were on
	Enable  []string `json:"enable"  yaml:"enable"`
	Disable []string `json:"disable" yaml:"disable"`
}

// An UnknownRuleError reports a selector that names no rule.
type UnknownRuleError struct{ Selector string }

func (e *UnknownRuleError) Error() string { return fmt.Sprintf("unknown rule %q", e.Selector) }

// Selectors returns every selector.
func Selectors() []string {
	var all []string
	for _, r := range Rules() {
		all = append(all, r.Selectors()...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Lookup returns the rules that a selector names.
func Lookup(selector string) ([]*Rule, error) {
	named := slices.DeleteFunc(Rules(), func(r *Rule) bool { return r.Match(selector) == rule.NoMatch })
	if len(named) == 0 {
		return nil, &UnknownRuleError{selector}
	}
	return named, nil
}

// Select applies the selections, one after another, to the default rules.
func Select(selections ...Selection) ([]*Rule, error) {
	for _, s := range selections {
		for _, selector := range slices.Concat(s.Only, s.Enable, s.Disable) {
			if _, err := Lookup(selector); err != nil {
				return nil, err
			}
		}
	}
	selected := slices.DeleteFunc(Rules(), func(r *Rule) bool {
		on := r.Group != rule.Strict
		for _, s := range selections {
			on = s.decide(r, on)
		}
		return !on
	})
	if len(selected) == 0 {
		return nil, errors.New("every rule is turned off, so nothing would be checked")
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
