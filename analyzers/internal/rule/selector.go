package rule

import (
	"slices"
	"strings"
)

// A Match says how narrowly a selector names a rule; greater is narrower.
type Match int

// The ways to name a rule.
const (
	NoMatch Match = iota
	ByAll
	ByGroup
	ByID
	ByName
)

// Guide is the selector that turns on the style guide to the letter. It is as narrow as a group.
const Guide = "guide"

// FollowsGuide reports whether [Guide] names the rule.
func (r *Rule) FollowsGuide() bool { return r.Group == Policy || r.InGuide }

// Match returns the narrowest way in which any of the selectors names the rule.
func (r *Rule) Match(selectors ...string) Match {
	for match := ByName; match > NoMatch; match-- {
		for _, spelling := range r.spellings(match) {
			if slices.ContainsFunc(selectors, func(selector string) bool { return fold(selector) == fold(spelling) }) {
				return match
			}
		}
	}
	return NoMatch
}

// Selectors returns every way to name the rule.
func (r *Rule) Selectors() []string {
	return slices.Concat(r.spellings(ByName), r.spellings(ByID), r.spellings(ByGroup), r.spellings(ByAll))
}

func (r *Rule) spellings(match Match) []string {
	switch match {
	case ByName:
		return []string{r.Name}
	case ByID:
		var ids []string
		for _, id := range r.IDs {
			short := strings.TrimPrefix(id, "R-SQLC-")
			ids = append(ids, id, short)
			if number, ok := strings.CutPrefix(short, "POOL-X"); ok {
				ids = append(ids, "X"+number)
			}
		}
		return ids
	case ByGroup:
		if r.FollowsGuide() {
			return []string{string(r.Group), Guide}
		}
		return []string{string(r.Group)}
	default:
		return []string{"all"}
	}
}

var separators = strings.NewReplacer("-", "", "_", "")

// fold forgives letter case and separators: tx-leak and TxLeak are txleak.
func fold(selector string) string { return separators.Replace(strings.ToLower(selector)) }
