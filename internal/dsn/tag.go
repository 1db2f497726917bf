package dsn

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	tagPair       = regexp.MustCompile(`([\w.-]+):"((?:\\.|[^"\\])*)"`)
	defaultKey    = regexp.MustCompile(`(?i)def|^value$|^fallback$`)
	defaultOption = regexp.MustCompile(`(?:^|[,;])\s*default[=:]'?([^']*)`)
)

// Defaults returns the defaults that a struct tag gives its field. Its other keys hold examples and help.
func Defaults(tag string) (values []string) {
	if !strings.Contains(strings.ToLower(tag), "def") && !strings.Contains(tag, "value:") && !strings.Contains(tag, "fallback:") {
		return nil // most tags, and the patterns are slow
	}
	defaults, _ := TagValues(tag)
	for _, r := range defaults {
		value, _ := strconv.Unquote(`"` + r.in(tag) + `"`) // empty if malformed, as for reflect
		values = append(values, value)
	}
	return values
}

// TagValues returns where a struct tag gives its field a default, and where its other values are.
func TagValues(tag string) (defaults, others []Range) {
	for _, pair := range tagPair.FindAllStringSubmatchIndex(tag, -1) {
		key, value := tag[pair[2]:pair[3]], Range{pair[4], pair[5]}
		switch option := defaultOption.FindStringSubmatchIndex(value.in(tag)); {
		case option != nil:
			defaults = append(defaults, Range{value.Start + option[2], value.Start + option[3]})
			others = append(others, Range{value.Start, value.Start + option[0]})
		case defaultKey.MatchString(key):
			defaults = append(defaults, value)
		default:
			others = append(others, value)
		}
	}
	return defaults, others
}
