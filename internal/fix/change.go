package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
)

var errChanged = errors.New("changed while it was being checked, and was left as it is; run again")

// A Change is a file's content before and after its fixes.
type Change struct {
	Path          string
	Before, After []byte
}

func changes(before, after map[string][]byte) []Change {
	var all []Change
	for _, path := range slices.Sorted(maps.Keys(after)) {
		all = append(all, Change{path, before[path], after[path]})
	}
	return all
}

// Write replaces the file, unless someone else has changed it.
func (c Change) Write() error {
	current, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, c.Before) {
		return fmt.Errorf("%s %w", c.Path, errChanged)
	}
	return atomicfile.Write(c.Path, c.After)
}
