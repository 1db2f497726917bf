package outline

import "bytes"

// strip returns Go source without its comments, and with nothing between the
// braces of function bodies and composite literals. It is much faster than the
// parser, which then has little left to read.
func strip(src []byte) []byte {
	var (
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
			if bytes.IndexByte(text, '\n') >= 0 {
				text = []byte("\n") // such a comment may end a statement
			} else if len(text) > 1 {
				text = []byte(" ")
			}
		case '{':
			if counts || endsWithWord(out, "struct") || endsWithWord(out, "interface") {
				depth++
			} else {
				end, text = blockEnd(src, end), []byte("{}")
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
	return out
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
func blockEnd(src []byte, i int) int {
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
func tokenEnd(src []byte, i int) int {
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
		_, rest, _ = bytes.Cut(rest, []byte("`"))
	case first == '/' && bytes.HasPrefix(rest, []byte("*")):
		_, rest, _ = bytes.Cut(rest[1:], []byte("*/"))
	case first == '/' && bytes.HasPrefix(rest, []byte("/")):
		if length := bytes.IndexByte(rest, '\n'); length >= 0 {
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

// isLetter reports whether a byte may be part of an identifier.
func isLetter(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// startsDeclaration may miss one, which only keeps more text.
func startsDeclaration(line []byte) bool {
	return bytes.HasPrefix(line, []byte("var ")) || bytes.HasPrefix(line, []byte("type ")) || bytes.HasPrefix(line, []byte("const ")) ||
		len(line) > 5 && bytes.HasPrefix(line, []byte("func ")) && isLetter(line[5])
}
