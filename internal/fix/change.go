package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pgxlint/pgxlint/analyzers"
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

// Diff returns the change as a patch for the file of that name. Passwords are masked;
// since a masked line does not apply, the context shrinks if that leaves them out.
func (c Change) Diff(name string) (string, error) {
	before, after := string(c.Before), string(c.After)
	maskedBefore, maskedAfter := analyzers.Redact(before), analyzers.Redact(after)
	for context := udiff.DefaultContextLines; ; context-- {
		masked, err := unified(name, maskedBefore, maskedAfter, context)
		if err != nil || context == 1 {
			return masked, err
		}
		if plain, err := unified(name, before, after, context); err != nil || plain == masked {
			return masked, err
		}
	}
}

func unified(name, before, after string, context int) (string, error) {
	return udiff.ToUnified(label("a/"+name), label("b/"+name), before, udiff.Lines(before, after), context)
}

// label writes a name as git does.
func label(name string) string {
	if quoted := strconv.Quote(name); quoted != `"`+name+`"` {
		return quoted
	}
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}
