package fix

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
)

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
	if err := checkUnchanged(c.Path, c.Before); err != nil {
		return err
	}
	return atomicfile.Write(c.Path, c.After)
}

func checkUnchanged(path string, analysed []byte) error {
	current, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(current, analysed) {
		err = fmt.Errorf("%s changed while it was being checked, and was left as it is; run again", path)
	}
	return err
}
