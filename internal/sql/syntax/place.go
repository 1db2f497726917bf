package syntax

import (
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// Find returns where a name is next written, for those that the tree has no place for; or else the end of the text.
func (s *Statement) Find(name string, from int) int {
	token := tokenAfter(s.Text, from)
	for token.Start < len(s.Text) && !strings.EqualFold(strings.Trim(s.Text[token.Start:token.End], `"`), name) {
		token = tokenAfter(s.Text, token.End)
	}
	return token.Start
}

// HasHoleInList reports whether the select list that starts at an offset has a hole that may hold any SQL.
func (s *Statement) HasHoleInList(start int) bool {
	if !s.IsOpen() {
		return false
	}
	token, previous := tokenAfter(s.Text, start), ""
	for depth := 0; token.Start < len(s.Text); token = tokenAfter(s.Text, token.End) {
		word := s.Text[token.Start:token.End]
		if depth += nesting(word); depth < 0 || depth == 0 && isOneOf(word, "from", "union", "intersect", "except", ";") && !isOneOf(previous, "distinct") {
			break
		}
		previous = word
	}
	return slices.ContainsFunc(s.gaps, func(g gap) bool { return g.open && start <= g.start && g.start < token.Start })
}

func nesting(token string) int {
	switch token {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}

// TouchesHole reports whether only blanks lie between a hole that may hold any SQL and the dotted name at an offset.
func (s *Statement) TouchesHole(offset int) bool {
	end := offset
	for more := s.IsOpen(); more; {
		name := tokenAfter(s.Text, end)
		dot := tokenAfter(s.Text, name.End)
		if end, more = name.End, s.Text[dot.Start:dot.End] == "."; more {
			end = dot.End
		}
	}
	return slices.ContainsFunc(s.gaps, func(g gap) bool {
		from, to := min(end, g.start+len(g.filling)), max(offset, g.start)
		return g.open && (from >= to || tokenAfter(s.Text[:to], from).Start == to)
	})
}

func tokenAfter(text string, offset int) sqltext.Span {
	token := sqltext.TokenAt(text[offset:], 0)
	return sqltext.Span{Start: offset + token.Start, End: offset + token.End}
}
