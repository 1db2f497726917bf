// Package baseline records the findings that a project has accepted for now.
package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// Accepted is a baseline whose files have been located.
type Accepted struct {
	Warning string // what the user should know of the file, after its name; mostly empty
	root    string
	entries Baseline // their paths start at root
}

// Read loads a baseline file, for a run in dir.
func Read(path, dir string) (*Accepted, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	written, legacy, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	a := &Accepted{root: rootOf(path, dir), entries: Baseline{}}
	from := origin{dir: a.root}
	if legacy {
		from, a.Warning = legacyOrigin(written, a.root, dir)
	}
	if len(written) > 0 && from.found(written) == 0 {
		a.Warning = "names no file that exists; if it or the code has moved, write it again"
	}
	for entry, count := range written {
		entry.File = project.Relative(a.root, resolveDir(from.locate(entry.File)))
		a.entries[entry] += count
	}
	return a, nil
}

// Filter returns the findings that the baseline does not hold. Of several with
// one entry, the last are taken to be the new ones.
func (a *Accepted) Filter(findings []finding.Finding, files *sources.Files) []finding.Finding {
	left := maps.Clone(a.entries)
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		entry := identifyResolved(f, a.root, files)
		left[entry]--
		return left[entry] >= 0
	})
}

// Write records the findings of a run in dir. It refuses to replace a file that is no baseline.
func Write(path, dir string, findings []finding.Finding, files *sources.Files) error {
	switch old, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fmt.Errorf("writing the baseline: %w", err)
	case len(old) > 0 && !strings.HasPrefix(strings.TrimLeft(string(old), "\uFEFF \t\r\n"), title):
		return fmt.Errorf("%s exists and is not a baseline; name another file", path)
	}
	root, present := rootOf(path, dir), Baseline{}
	for _, f := range findings {
		present[identifyResolved(f, root, files)]++
	}
	return atomicfile.Write(path, []byte(present.String()))
}

// identifyResolved gives one entry through whichever symbolic link the code was reached.
func identifyResolved(f finding.Finding, root string, files *sources.Files) Entry {
	entry := Identify(f, root, files)
	entry.File = project.Relative(root, resolveDir(f.Span.File))
	return entry
}
