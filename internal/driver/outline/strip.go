package outline

import (
	"bytes"
	"strings"
	"unsafe"
)

// Strip returns Go source without its comments, and with nothing between the
// braces of function bodies and composite literals. It is much faster than the
// parser, which then has little left to read.
func Strip(source []byte) string {
	var (
		src    = unsafe.String(unsafe.SliceData(source), len(source)) // a copy of all dependencies would cost as much as this does
		out    = make([]byte, 0, min(len(src), 256+len(src)/8))
		depth  int  // of the brackets that were kept
		counts bool // this declaration has a [...] array, whose elements give its length
	)
	for i := 0; i < len(src); {
		start := i
		for i < len(src) && !outerStops[src[i]] {
			i++
		}
		out = append(out, src[start:i]...)
		if i == len(src) {
			break
		}
		end := tokenEnd(src, i)
		text := src[i:end]
		switch src[i] {
		case '/':
			if strings.IndexByte(text, '\n') >= 0 {
				text = "\n" // such a comment may end a statement
			} else if len(text) > 1 {
				text = " "
			}
		case '{':
			if counts || endsWithWord(out, "struct") || endsWithWord(out, "interface") {
				depth++
			} else {
				end, text = blockEnd(src, end), "{}"
			}
		case '(', '[':
			depth++
		case ']':
			counts = counts || bytes.HasSuffix(bytes.TrimRight(out, space), []byte("..."))
			depth--
		case ')', '}':
			depth--
		case '\n':
			counts = counts && (depth > 0 || !startsDeclaration(src[end:]))
		}
		out, i = append(out, text...), end
	}
	return string(out)
}

const space = " \t\r\n"

var (
	innerStops = byteSet("{}/\"'`")
	outerStops = byteSet("{}/\"'`()[]\n")
)

func byteSet(members string) (set [256]bool) {
	for _, member := range []byte(members) {
		set[member] = true
	}
	return set
}

// blockEnd returns the offset after the brace that closes the block in which i lies.
func blockEnd(src string, i int) int {
	for depth := 1; depth > 0 && i < len(src); {
		for i < len(src)-1 && !innerStops[src[i]] {
			i++
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		i = tokenEnd(src, i)
	}
	return i
}

// tokenEnd returns the offset after the comment or literal that starts at i, or else i+1.
func tokenEnd(src string, i int) int {
	first, rest := src[i], src[i+1:]
	switch {
	case first == '"' || first == '\'':
		for i++; i < len(src) && src[i] != first; i++ {
			if src[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(src))
	case first == '`':
		_, rest, _ = strings.Cut(rest, "`")
	case first == '/' && strings.HasPrefix(rest, "*"):
		_, rest, _ = strings.Cut(rest[1:], "*/")
	case first == '/' && strings.HasPrefix(rest, "/"):
		if length := strings.IndexByte(rest, '\n'); length >= 0 {
			return i + 1 + length
		}
		return len(src)
	}
	return len(src) - len(rest)
}

func endsWithWord(text []byte, word string) bool {
	before, ok := bytes.CutSuffix(bytes.TrimRight(text, space), []byte(word))
	return ok && (len(before) == 0 || !isLetter(before[len(before)-1]))
}

// startsDeclaration may miss one, which only keeps more text.
func startsDeclaration(line string) bool {
	return strings.HasPrefix(line, "var ") || strings.HasPrefix(line, "type ") || strings.HasPrefix(line, "const ") ||
		len(line) > 5 && strings.HasPrefix(line, "func ") && isLetter(line[5])
}
