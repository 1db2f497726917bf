// Package baseline records the findings that a project has accepted for now.
package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// Accepted is a baseline whose files have been located. It never changes.
type Accepted struct {
	Path string

	text    string
	root    string
	located map[string]string // each file as it is written, and from root
	entries Baseline          // their paths start at root
	warning string
}

// Read loads a baseline file, for a run in dir.
func Read(path, dir string) (*Accepted, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; pgxlint -write-baseline makes one", err)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	written, legacy, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	a := &Accepted{Path: path, text: string(text), root: rootOf(path, dir), located: map[string]string{}, entries: Baseline{}}
	from := origin{dir: a.root}
	if legacy {
		from, a.warning = legacyOrigin(written, a.root, dir)
	}
	for entry, count := range written {
		if a.located[entry.File] == "" {
			a.located[entry.File] = a.name(from.locate(entry.File))
		}
		entry.File = a.located[entry.File]
		a.entries[entry] += count
	}
	return a, nil
}

// name returns what the entries call a file.
func (a *Accepted) name(path string) string {
	return project.Relative(a.root, project.ResolveDir(path))
}

// Warning returns what the user should know of the file, after its name; mostly nothing.
func (a *Accepted) Warning() string {
	if len(a.entries) > 0 && (origin{dir: a.root}).found(a.entries) == 0 {
		return "names no file that exists; if it or the code has moved, write it again"
	}
	return a.warning
}

// A Matcher holds findings against a baseline. Each entry serves one finding, so of several that are alike the last are new.
type Matcher struct {
	accepted *Accepted
	files    *sources.Files
	seen     Baseline
}

// Matcher returns one for findings in the files.
func (a *Accepted) Matcher(files *sources.Files) *Matcher { return &Matcher{a, files, Baseline{}} }

// Accepts reports whether an entry is left for the finding, and uses that up.
func (m *Matcher) Accepts(f finding.Finding) bool {
	entry := identifyResolved(f, m.accepted.root, m.files)
	m.seen[entry]++
	return m.seen[entry] <= m.accepted.entries[entry]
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
	entry.File = project.Relative(root, project.ResolveDir(f.Span.File))
	return entry
}
