package config

import (
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown reports a word that is not among the known ones of its kind, and names the nearest.
func Unknown(kind, word string, known []string) error {
	nearest, least := "", math.MaxInt
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < least {
			nearest, least = candidate, distance
		}
	}
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, word, nearest)
}
