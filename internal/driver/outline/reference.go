package outline

import (
	"iter"
	"strings"
)

// A reference is a name, as in "T", "pkg.T" or "f().M".
type reference struct {
	qualifier  string // the identifier before the dot, if there is one
	name       string
	isSelected bool // it follows a dot
}

// references yields those in any Go text. It passes over most names that are being declared, as of fields.
// In a type, "a *b" is such a name and a pointer; in a value, it may be a product.
func references(text string, isValue bool) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		var next reference // as far as what stands before its name tells
		previous, brackets := "", 0
		for i := 0; i < len(text); {
			if !isLetter(text[i]) {
				end := tokenEnd(text, i)
				switch c := text[i]; {
				case strings.HasPrefix(text[i:], "..."):
					end, next, previous = i+3, reference{}, ""
				case c == '.':
					next = reference{qualifier: previous, isSelected: true}
				case c <= ' ' || c == '/' && end > i+1: // space or a comment
				default:
					next, previous = reference{}, ""
					brackets += bracketStep[c]
				}
				i = end
				continue
			}
			end := nameEnd(text, i)
			next.name, i = text[i:end], end
			if isNumber(next.name) {
				if strings.HasPrefix(text[i:], ".") {
					i++
				}
			} else if (next.isSelected || !precedesType(text[i:], isValue || brackets > 0)) && !yield(next) {
				return
			}
			next, previous = reference{}, next.name
		}
	}
}

var bracketStep = [256]int{'[': 1, ']': -1}

func precedesType(rest string, isValue bool) bool {
	after := strings.TrimLeft(rest, " \t")
	return after != "" && len(after) < len(rest) && (isLetter(after[0]) || strings.HasPrefix(after, "[]") || after[0] == '*' && !isValue)
}
