package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/pgxlint/pgxlint/analyzers"
)

// Suggest adds the nearest rule to an error about an unknown one.
func Suggest(err error) error {
	if unknown, ok := errors.AsType[*analyzers.UnknownRuleError](err); ok {
		return Unknown("rule", unknown.Selector, analyzers.Selectors())
	}
	return err
}

// Unknown reports a word that is not among the known ones of its kind, and names the nearest.
func Unknown(kind, word string, known []string) error {
	distance := func(candidate string) int {
		return levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, word, nearest)
}
