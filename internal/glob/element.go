package glob

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// compile translates what stands between two slashes.
func compile(element string) (*regexp.Regexp, error) {
	t := translator{rest: element}
	for t.rest != "" {
		switch {
		case t.skip("*"):
			t.expr += ".*"
		case t.skip("?"):
			t.expr += "."
		case t.skip("["):
			if err := t.set(); err != nil {
				return nil, err
			}
		default:
			t.expr += quote(t.char())
		}
	}
	return regexp.Compile("(?s)^" + t.expr + "$")
}

// A translator turns the rest of an element into a regular expression.
type translator struct{ rest, expr string }

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

// char takes one character, escaped or not.
func (t *translator) char() rune {
	t.skip(`\`)
	char, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return char
}

func quote(char rune) string { return fmt.Sprintf(`\x{%x}`, char) }

var (
	class   = regexp.MustCompile(`^\[:([^\]]*):\]`)
	classes = strings.Fields("alnum alpha blank cntrl digit graph lower print punct space upper xdigit")
)

// set takes what follows a "[". Its first member may be "]".
func (t *translator) set() error {
	t.expr += "["
	if t.skip("!") || t.skip("^") {
		t.expr += "^"
	}
	for t.rest != "" {
		if err := t.member(); err != nil {
			return err
		}
		if t.skip("]") {
			t.expr += "]"
			return nil
		}
	}
	return errors.New("a [ is not closed")
}

// member takes a class, a range or a character of a set.
func (t *translator) member() error {
	if match := class.FindStringSubmatch(t.rest); match != nil {
		if !slices.Contains(classes, match[1]) {
			return fmt.Errorf("there is no class %s", match[0])
		}
		t.skip(match[0])
		t.expr += match[0]
		return nil
	}
	low := t.char()
	high := low
	if !strings.HasPrefix(t.rest, "-]") && t.skip("-") {
		high = t.char()
	}
	if high < low {
		return fmt.Errorf("the range %c-%c runs backwards", low, high)
	}
	t.expr += quote(low) + "-" + quote(high)
	return nil
}
