// Package glob matches paths against patterns in the manner of .gitignore.
package glob

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const anyDepth = "**"

// A Pattern is a list of path elements, each as for [path.Match], or "**".
type Pattern []string

// Parse reads a pattern. One with no slash, but for a last, matches at any depth.
// Go's "dir/..." and Windows' separators are understood too.
func Parse(text string) (Pattern, error) {
	slashed := strings.ReplaceAll(text, `\`, "/")
	switch _, err := path.Match(slashed, ""); {
	case err != nil || strings.TrimSpace(text) == "":
		return nil, fmt.Errorf("%q is no path pattern", text)
	case strings.HasPrefix(text, "!"):
		return nil, fmt.Errorf("path %q: a pattern cannot be negated", text)
	case strings.HasPrefix(text, "^") || strings.HasSuffix(text, "$"):
		return nil, fmt.Errorf("path %q looks like a regular expression; write a pattern as in .gitignore", text)
	case filepath.VolumeName(text) != "":
		return nil, fmt.Errorf("path %q is not relative", text)
	}
	var pattern Pattern
	if !strings.Contains(strings.TrimSuffix(slashed, "/"), "/") {
		pattern = Pattern{anyDepth}
	}
	for element := range strings.SplitSeq(slashed, "/") {
		switch element {
		case "", ".":
		case "...":
			pattern = append(pattern, anyDepth)
		default:
			pattern = append(pattern, element)
		}
	}
	return pattern, nil
}

// Covers reports whether the pattern matches a slash-separated relative path, or a directory above it.
func (p Pattern) Covers(name string) bool {
	elements := strings.Split(name, "/")
	matched := make([]bool, len(elements)+1) // matched[i]: the pattern so far matches elements[:i]
	matched[0] = true
	for _, part := range p {
		next := make([]bool, len(matched))
		next[0] = part == anyDepth && matched[0]
		for i, element := range elements {
			if part == anyDepth {
				next[i+1] = next[i] || matched[i+1]
			} else if matched[i] {
				next[i+1], _ = path.Match(part, element) // Parse has checked it
			}
		}
		matched = next
	}
	return slices.Contains(matched, true)
}
