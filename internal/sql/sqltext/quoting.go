package sqltext

import "strings"

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Quoting is what surrounds a place in SQL.
type Quoting uint8

// The quotings.
const (
	Bare Quoting = iota
	InString
	InName
	InBody // a dollar-quoted string
	InComment
)

// Quotings returns the quoting of each of some offsets, which ascend. The byte at each must be no quote or space.
func Quotings(sql string, offsets []int) []Quoting {
	quotings := make([]Quoting, 0, len(offsets))
	for t := range tokens(sql) {
		for len(quotings) < len(offsets) && offsets[len(quotings)] < t.end() {
			quotings = append(quotings, t.quoting())
		}
	}
	return quotings
}

func (t token) quoting() Quoting {
	switch {
	case t.kind == text && t.text[0] == '$':
		return InBody
	case t.kind == text:
		return InString
	case t.kind == name:
		return InName
	case t.kind == blank:
		return InComment
	}
	return Bare
}

// Depth returns how deep the brackets of sql nest.
func Depth(sql string) (deepest int) {
	depth := 0
	for t := range tokens(sql) {
		if t.is("(", "[") {
			depth++
			deepest = max(deepest, depth)
		} else if t.is(")", "]") {
			depth--
		}
	}
	return deepest
}

// TokenAt returns the token at an offset or the next after it; at the end of sql it is empty.
func TokenAt(sql string, offset int) Span {
	for t := range tokens(sql) {
		if t.kind != blank && offset < t.end() {
			return Span{t.at, t.end()}
		}
	}
	return Span{len(sql), len(sql)}
}

// LastToken returns the last token of sql that is no blank.
func LastToken(sql string) (last Span) {
	for t := range tokens(sql) {
		if t.kind != blank {
			last = Span{t.at, t.end()}
		}
	}
	return last
}

// KeywordsAsNames returns where sql has one of the words that are keywords only before certain others:
// OPERATOR (, EXCLUDE USING, IF EXISTS.
func KeywordsAsNames(sql string) (names []Span) {
	for _, s := range split(sql) {
		for i, t := range s {
			if t.is("operator", "exclude", "if") && !s.at(i+1).is("(", "using", "current", "group", "ties", "no", "exists") &&
				(!t.is("if") || !s.at(i+2).is("exists")) {
				names = append(names, Span{t.at, t.end()})
			}
		}
	}
	return names
}

// Command returns the first keyword of sql in upper case, or "".
func Command(sql string) string {
	for t := range tokens(sql) {
		if t.kind == word {
			return strings.ToUpper(t.text)
		} else if t.kind != blank && !t.is("(") {
			break
		}
	}
	return ""
}

// Subquery returns all that is inside a parenthesis, if that opens with a query which starts at an offset.
func Subquery(sql string, start int) (Span, bool) {
	if command := Command(sql[start:]); command != "SELECT" && command != "WITH" || sql[start] == '(' || !strings.HasSuffix(sql[:LastToken(sql[:start]).End], "(") {
		return Span{}, false
	}
	depth := 1
	for t := range tokens(sql[start:]) {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			if depth--; depth == 0 {
				return Span{start, start + t.at}, true
			}
		}
	}
	return Span{start, len(sql)}, true
}
