package config

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxListed = 16 // choices that still fit in a message
	minStem   = 3  // letters that make the start of a word worth completing
)

// Unknown reports a word that is not among the known ones of its kind.
// It names the nearest if one is near, or else all if they are few.
func Unknown(kind, word string, known []string) error {
	nearest, least := "", math.MaxInt
	for _, candidate := range known {
		if edits, near := distance(letters(word), letters(candidate)); near && edits < least {
			nearest, least = candidate, edits
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, word, nearest)
	case len(known) <= maxListed:
		return fmt.Errorf("unknown %s %q; the choices are %s", kind, word, strings.Join(known, ", "))
	}
	return fmt.Errorf("unknown %s %q", kind, word)
}

var separators = strings.NewReplacer("-", "", "_", "")

func letters(word string) string { return separators.Replace(strings.ToLower(word)) }

// distance takes for near a slip in one letter of three, two swapped letters, and a word cut short or drawn out.
func distance(word, candidate string) (edits int, near bool) {
	edits = levenshtein.ComputeDistance(word, candidate)
	swapped := edits == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(candidate))))
	stem := min(len(word), len(candidate))
	return edits, edits <= len(word)/3 || swapped || stem >= minStem && word[:stem] == candidate[:stem]
}
