package config

import (
	"fmt"
	"strings"

	"github.com/pgxlint/pgxlint/internal/nearest"
)

// maxListed is how many choices still fit in a message.
const maxListed = 20

// Unknown reports a word that is not among the known ones of its kind.
// It names the nearest if one is near, or else all if they are few.
func Unknown(kind, word string, known []string) error {
	switch near := nearest.Word(word, known); {
	case near != "":
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, word, near)
	case len(known) <= maxListed:
		return fmt.Errorf("unknown %s %q; the choices are %s", kind, word, strings.Join(known, ", "))
	}
	return fmt.Errorf("unknown %s %q", kind, word)
}
