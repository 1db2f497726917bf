package baseline

import (
	"fmt"
	"slices"
	"strings"
)

const (
	title        = "# pgxlint baseline"
	header       = title + " v2"
	legacyHeader = title + " v1"
)

// A Baseline counts the accepted findings that share each entry.
type Baseline map[Entry]int

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parse starts its errors with the line number. A legacy file is one of v1.
func parse(text string) (b Baseline, legacy bool, err error) {
	lines := strings.Split(lineEndings.Replace(strings.TrimPrefix(text, "\uFEFF")), "\n")
	first := max(slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }), 0)
	switch line := strings.Join(strings.Fields(lines[first]), " "); {
	case line == header:
	case line == legacyHeader:
		legacy = true
	case strings.HasPrefix(line, title+" v"):
		return nil, false, fmt.Errorf("%d: this pgxlint reads only baselines of v1 and v2; update it, or write the baseline again", first+1)
	default:
		return nil, false, fmt.Errorf("%d: not a baseline, which is UTF-8 text that starts with %q", first+1, header)
	}
	b = Baseline{}
	for i, line := range lines {
		line = strings.TrimSpace(line)
		entry, ok := parseEntry(line)
		switch {
		case line == "" || line[0] == '#':
		case ok:
			b[entry]++
		case strings.HasPrefix(line, "<<<<<<<"):
			return nil, false, fmt.Errorf("%d: unresolved merge conflict; keep the lines of both sides", i+1)
		default:
			return nil, false, fmt.Errorf("%d: expected a file, a function, a rule and 12 hexadecimal digits", i+1)
		}
	}
	return b, legacy, nil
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
