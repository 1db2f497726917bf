package outline

import (
	"go/token"
	"iter"
	"slices"
	"strings"
)

// The functions here read text that has no comments.

// statements splits text at each semicolon outside brackets, written or implied.
func statements(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		emit := func(end int) bool {
			statement := strings.TrimSpace(text[start:end])
			start = end + 1
			return statement == "" || yield(statement)
		}
		for i := range outside(text) {
			if (text[i] == ';' || text[i] == '\n' && endsStatement(text[start:i])) && !emit(i) {
				return
			}
		}
		emit(len(text))
	}
}

// endsStatement reports whether a newline after text does.
func endsStatement(text string) bool {
	text = strings.TrimRight(text, space)
	if text == "" {
		return false
	}
	switch last := text[len(text)-1]; last {
	case ')', ']', '}', '"', '\'', '`':
		return true
	case '.':
		return isNumber(lastName(text[:len(text)-1]))
	default:
		return isLetter(last) && !token.IsKeyword(lastName(text))
	}
}

var punctuation = byteSet("()[]{}\"'`;=\n")

// outside yields the offsets of the punctuation that is in no literal and no brackets.
func outside(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth := 0
		for i := 0; i < len(text); i++ {
			if !punctuation[text[i]] {
				continue
			}
			if depth == 0 && !yield(i) {
				return
			}
			switch text[i] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth = max(depth-1, 0)
			case '"', '\'', '`':
				i = tokenEnd(text, i) - 1
			}
		}
	}
}

// indexOutside returns the first offset of a mark among those, or -1.
func indexOutside(text string, mark byte) int {
	for i := range outside(text) {
		if text[i] == mark {
			return i
		}
	}
	return -1
}

// specs returns the lines of a group in parentheses, or else the text itself.
func specs(text string) []string {
	if inner, isGroup := strings.CutPrefix(text, "("); isGroup {
		return slices.Collect(statements(strings.TrimSuffix(inner, ")")))
	}
	return []string{text}
}

// cutName returns the identifier that text starts with, if any, and the rest. It trims the space around the identifier.
func cutName(text string) (name, rest string) {
	text = strings.TrimLeft(text, space)
	end := nameEnd(text, 0)
	return text[:end], strings.TrimLeft(text[end:], space)
}

// cutNames is [cutName] for a list with commas.
func cutNames(text string) (names []string, rest string) {
	for more := true; more; text, more = strings.CutPrefix(rest, ",") {
		var name string
		name, rest = cutName(text)
		names = append(names, name)
	}
	return names, rest
}

func nameEnd(text string, i int) int {
	for i < len(text) && isLetter(text[i]) {
		i++
	}
	return i
}

// lastName returns the identifier or number that text ends in, if any.
func lastName(text string) string {
	start := len(text)
	for start > 0 && isLetter(text[start-1]) {
		start--
	}
	return text[start:]
}

func isNumber(word string) bool { return word != "" && word[0] <= '9' }

// isLetter reports whether a byte may be part of an identifier.
func isLetter(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
