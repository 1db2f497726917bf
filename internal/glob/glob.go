// Package glob matches paths against patterns as git does for .gitignore.
package glob

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Pattern is a parsed line of .gitignore.
type Pattern struct {
	elements []*regexp.Regexp // nil stands for any number of directories
	dirsOnly bool
}

// Parse reads a pattern. One with no slash, but for a last, matches at any depth.
// Go's "./dir/..." and Windows' separators are understood too.
func Parse(text string) (Pattern, error) {
	switch {
	case strings.Trim(text, " \t\n/\\") == "":
		return Pattern{}, fmt.Errorf("%q is no path pattern", text)
	case strings.HasPrefix(text, "!"):
		return Pattern{}, fmt.Errorf("path %q: a pattern cannot be negated", text)
	case strings.HasPrefix(text, "#"):
		return Pattern{}, fmt.Errorf(`path %q would be a comment in .gitignore; write \# for that character`, text)
	case strings.HasPrefix(text, "^") || strings.HasSuffix(text, "$"):
		return Pattern{}, fmt.Errorf("path %q looks like a regular expression; write a pattern as in .gitignore", text)
	case filepath.VolumeName(text) != "":
		return Pattern{}, fmt.Errorf("path %q is not relative", text)
	}
	elements, dirsOnly := split(text)
	p := Pattern{dirsOnly: dirsOnly}
	for _, element := range elements {
		var expr *regexp.Regexp
		if !isAnyDepth(element) {
			var err error
			if expr, err = compile(element); err != nil {
				return Pattern{}, fmt.Errorf("%q is no path pattern: %w", text, err)
			}
		}
		p.elements = append(p.elements, expr)
	}
	return p, nil
}

func isAnyDepth(element string) bool {
	return element == "..." || len(element) > 1 && strings.Trim(element, "*") == ""
}

// split returns a pattern's elements, from the root, and whether it ends in a slash.
func split(text string) (elements []string, dirsOnly bool) {
	text, dirsOnly = strings.CutSuffix(withSlashes(trimSpaces(text)), "/")
	elements = slices.DeleteFunc(strings.Split(text, "/"), func(element string) bool { return element == "" || element == "." })
	if len(elements) == 0 { // the root itself
		return []string{"*"}, false
	}
	if !strings.Contains(text, "/") {
		elements = slices.Insert(elements, 0, "**")
	}
	if isAnyDepth(elements[len(elements)-1]) { // all that is inside, but not the thing itself
		elements = append(elements, "*")
	}
	return elements, dirsOnly
}

// trimSpaces drops the spaces at the end, but for one that is escaped.
func trimSpaces(text string) string {
	trimmed := strings.TrimRight(text, " ")
	if trimmed != text && strings.HasSuffix(trimmed, `\`) {
		return trimmed + " "
	}
	return trimmed
}

// withSlashes replaces the backslashes that are Windows' separators, and keeps those that are escapes.
// Before a wildcard, as in `cmd\*.go`, only the rest of the pattern can tell.
func withSlashes(text string) string {
	escaped := " #!]-"
	if strings.Contains(text, "/") || strings.Contains(text, `\]`) {
		escaped += "*?["
	}
	slashed := []byte(text)
	for i, char := range slashed {
		if char == '\\' && (i+1 == len(text) || strings.IndexByte(escaped, text[i+1]) < 0) {
			slashed[i] = '/'
		}
	}
	return string(slashed)
}

// Covers reports whether the pattern matches a file's slash-separated relative path, or a directory above it.
func (p Pattern) Covers(file string) bool {
	names := strings.Split(file, "/")
	if p.dirsOnly {
		names = names[:len(names)-1]
	}
	matched := make([]bool, len(names)+1) // matched[i]: the pattern so far matches names[:i]
	matched[0] = true
	for _, element := range p.elements {
		next := make([]bool, len(matched))
		next[0] = element == nil && matched[0]
		for i, name := range names {
			if element == nil {
				next[i+1] = next[i] || matched[i+1]
			} else {
				next[i+1] = matched[i] && element.MatchString(name)
			}
		}
		matched = next
	}
	return slices.Contains(matched, true)
}
