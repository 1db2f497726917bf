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
)

const (
	title  = "# pgxlint baseline"
	header = title + " v1"
)

// A Baseline counts the accepted findings that share each entry.
type Baseline map[Entry]int

// Filter returns the findings that the baseline does not hold. Of several with
// one entry, the last are taken to be the new ones.
func (b Baseline) Filter(findings []finding.Finding, identify func(finding.Finding) Entry) []finding.Finding {
	left := maps.Clone(b)
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		entry := identify(f)
		left[entry]--
		return left[entry] >= 0
	})
}

// Read loads a baseline file.
func Read(path string) (Baseline, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return b, nil
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parse starts its errors with the line number.
func parse(text string) (Baseline, error) {
	lines := strings.Split(lineEndings.Replace(strings.TrimPrefix(text, "\uFEFF")), "\n")
	first := max(slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }), 0)
	switch line := strings.Join(strings.Fields(lines[first]), " "); {
	case line == header:
	case strings.HasPrefix(line, title+" v"):
		return nil, fmt.Errorf("%d: this pgxlint reads only baselines that start with %q; update it, or write the baseline again", first+1, header)
	default:
		return nil, fmt.Errorf("%d: not a baseline, which is UTF-8 text that starts with %q", first+1, header)
	}
	b := Baseline{}
	for i, line := range lines {
		line = strings.TrimSpace(line)
		entry, ok := parseEntry(line)
		switch {
		case line == "" || line[0] == '#':
		case ok:
			b[entry]++
		case strings.HasPrefix(line, "<<<<<<<"):
			return nil, fmt.Errorf("%d: unresolved merge conflict; keep the lines of both sides", i+1)
		default:
			return nil, fmt.Errorf("%d: expected a file, a function, a rule and 12 hexadecimal digits", i+1)
		}
	}
	return b, nil
}

// Write saves the baseline. It refuses to replace a file that is something else.
func (b Baseline) Write(path string) error {
	switch old, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fmt.Errorf("writing the baseline: %w", err)
	case len(old) > 0 && !strings.HasPrefix(strings.TrimLeft(string(old), "\uFEFF \t\r\n"), title):
		return fmt.Errorf("%s exists and is not a baseline; name another file", path)
	}
	return atomicfile.Write(path, []byte(b.String()))
}

// String returns the text of the file: a line for each finding, sorted, so that branches merge.
func (b Baseline) String() string {
	var lines []string
	for entry, count := range b {
		lines = append(lines, slices.Repeat([]string{entry.String() + "\n"}, count)...)
	}
	slices.Sort(lines)
	return header + "\n" + strings.Join(lines, "")
}
