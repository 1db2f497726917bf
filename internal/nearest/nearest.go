// Package nearest finds the known word that another was meant to be.
package nearest

import (
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	minStem    = 3 // letters that make the start of a word worth completing
	minSlipped = 4 // letters of a word that is not one slip from another by chance
)

// Word returns the nearest of the known words, or "" if none is near.
func Word(word string, known []string) string {
	nearest, least := "", math.MaxInt
	for _, candidate := range known {
		if edits, near := distance(letters(word), letters(candidate)); near && edits < least {
			nearest, least = candidate, edits
		}
	}
	return nearest
}

// Slip returns a known word that differs by one slip, or "". A word with another number in it is another word.
func Slip(word string, known []string) string {
	for _, candidate := range known {
		if max(len(word), len(candidate)) <= minSlipped || strings.ContainsAny(word+candidate, "0123456789") {
			continue
		}
		if a, b := letters(word), letters(candidate); len(a)-len(b) <= 1 && len(b)-len(a) <= 1 {
			if edits := levenshtein.ComputeDistance(a, b); edits <= 1 || isSwap(a, b, edits) {
				return candidate
			}
		}
	}
	return ""
}

var separators = strings.NewReplacer("-", "", "_", "")

func letters(word string) string { return separators.Replace(strings.ToLower(word)) }

// distance takes for near a slip in one letter of three, two swapped letters, and a word cut short or drawn out.
func distance(word, candidate string) (edits int, near bool) {
	edits = levenshtein.ComputeDistance(word, candidate)
	stem := min(len(word), len(candidate))
	return edits, edits <= len(word)/3 || isSwap(word, candidate, edits) || stem >= minStem && word[:stem] == candidate[:stem]
}

func isSwap(a, b string, edits int) bool {
	return edits == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}
