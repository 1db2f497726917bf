package dsn

import (
	"regexp"
	"strings"
)

// These find what a message may have cut up or quoted past recognition.
var (
	quotedValue = regexp.MustCompile(`(?i)password=(?:'((?:\\+.|[^'\\\n])*)|((?:\\+.|[^\s"])+|"))`)
	// notUser matches a word with its colon if that is a scheme, a drive, a file or host with its number, or prose.
	notUser = regexp.MustCompile(`^(?:[^:]*:(?://|\s)|[a-zA-Z]:[\\/]|(?://[^:]*|[^:]*\.[^:]*):\d+[:/)\s"])`)
	word    = regexp.MustCompile(`(?://)?[\w.%+-]*:(?:\d+:)*`)
)

// Redact replaces each byte of what may be a password in a message with an asterisk.
func Redact(text string) string {
	found := append(Passwords(text, false), withoutScheme(text)...)
	for _, value := range values(quotedValue, text) {
		found = append(append(found, value), overflow(throughLine(text, value.End), value)...)
	}
	return string(Mask([]byte(text), found))
}

// withoutScheme returns, for each line, what lies between the colon of the first word that may be a user and the last @.
func withoutScheme(text string) (found []Range) {
	start := 0
	for line := range strings.Lines(text) {
		head := line[:strings.LastIndexByte(line, '@')+1]
		if url := urlStart.FindStringIndex(head); url != nil {
			head = head[:strings.LastIndexByte(head[:url[0]], '@')+1]
		}
		for _, match := range word.FindAllStringIndex(head, -1) {
			if rest := head[match[0]:]; !notUser.MatchString(rest) {
				found = append(found, Range{start + match[0] + strings.IndexByte(rest, ':') + 1, start + len(head) - 1})
				break
			}
		}
		start += len(line)
	}
	return found
}
