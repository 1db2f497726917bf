package syntax

import (
	"errors"
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// A Template is SQL with one byte for each part that is not known.
type Template string

// The holes. PostgreSQL accepts neither byte outside a string.
const (
	TextHole   = "\x00" // any text, or none
	NumberHole = "\x01"
)

// holeName stands for a hole in the tree.
const holeName = "h$le"

// IsHole reports whether a name in a tree is unknown, as a whole or in part.
func IsHole(name string) bool { return strings.Contains(name, holeName) }

// fillings are tried in turn for a hole outside quotes. A hole that can add to a list, or be a list, is taken to,
// which leaves that list open. Those that leave no trace in the tree come after.
var fillings = withHoles(
	", ? ", " ? ", " ?, ", ", ?, ", " (?) ", ", ? AS (SELECT) ", " WITH ? AS (SELECT) ", " ? = 0, ", ", ? = 0, ",
	" ", " ? = 0 ", ", ? = 0 ", " SELECT ? ", " = ", " ? FROM ? ",
)

// startFillings are for a hole where a query may start, with tables of its own.
var startFillings = append(withHoles(" WITH ? AS (SELECT) SELECT ? "), fillings...)

func withHoles(patterns ...string) []string {
	for i := range patterns {
		patterns[i] = strings.ReplaceAll(patterns[i], "?", holeName)
	}
	return patterns
}

// maxOpenHoles bounds the search for fillings, which parses the text again for each.
const maxOpenHoles = 32

// A Statement is a template as far as it can be read. Its offsets are those of Text.
type Statement struct {
	Text    string // with the holes filled, and the markers as they are written
	Markers []sqltext.Marker
	Parts   []*ast.RawStmt // more than one if semicolons divide it
	Err     error          // why there are none; an [*Error] only if no filling of the holes could mend it

	// OpenFrom is the offset of the first hole that may hold any SQL; past the end if there is none.
	OpenFrom int
	// Numbered is set if a hole gives the number of a $n.
	Numbered bool

	gaps []gap
}

// A gap is a hole with its filling.
type gap struct {
	at      int // in the template
	start   int // in the text
	filling string
	untried []string
	open    bool
}

// IsOpen reports whether some hole may hold any SQL.
func (s *Statement) IsOpen() bool { return s.OpenFrom <= len(s.Text) }

// Holes returns how many parts of the text are not known.
func (s *Statement) Holes() int { return len(s.gaps) }

// InTemplate returns the offset in the template of one in the text.
func (s *Statement) InTemplate(offset int) int {
	for _, g := range s.gaps {
		if offset <= g.at {
			break
		}
		offset = max(g.at, offset-len(g.filling)+1)
	}
	return offset
}

// Read parses a template. Each hole gets the first filling that the parser goes past.
func Read(template Template) *Statement {
	s := new(Statement)
	s.findGaps(string(template))
	left := maxTokens
	for {
		s.fill(string(template))
		sql := withParams(s.Text, s.Markers)
		s.Parts, s.Err = left.parse(sql)
		refusal, ok := errors.AsType[*Error](s.Err)
		if !ok || !s.IsOpen() || left.isCertain(refusal, sql[:s.OpenFrom]) {
			return s
		}
		if !s.refill(refusal.At.End) {
			s.Err = errors.New("the parts of it that are not known leave its form open")
			return s
		}
	}
}

// isCertain reports whether an error stands whatever follows a start of the text. The parser looks one token ahead,
// goes back inside a bracket that it fails in, and puts some errors at the start of their clause.
func (b *budget) isCertain(refusal *Error, start string) bool {
	if refusal.At.End >= len(start) || tokenAfter(start, refusal.At.End).Start == len(start) {
		return false
	}
	var open []int
	for token := tokenAfter(start, 0); token.Start < len(start); token = tokenAfter(start, token.End) {
		if step := nesting(start[token.Start:token.End]); step > 0 {
			open = append(open, token.Start)
		} else if step < 0 && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 && open[0] <= refusal.At.Start {
		return false
	}
	_, err := b.parse(start)
	again, ok := errors.AsType[*Error](err)
	return ok && *again == *refusal
}

func (s *Statement) findGaps(template string) {
	var offsets []int
	for at := range len(template) {
		if template[at] <= NumberHole[0] {
			offsets = append(offsets, at)
		}
	}
	if offsets == nil {
		return
	}
	for i, quoting := range sqltext.Quotings(template, offsets) {
		g := gap{at: offsets[i], filling: holeName}
		before, after := template[:g.at], template[g.at+1:]
		switch isNumber := template[g.at] == NumberHole[0]; {
		case quoting != sqltext.Bare:
		case strings.HasSuffix(before, "$"):
			g.filling, s.Numbered = "1", true
		case isNumber && !endsInName(before):
			g.filling = "1"
		case isNumber:
		case endsInName(before) || strings.HasPrefix(after, "_") || strings.HasPrefix(after, "."):
			g.untried, g.open = fillings, true
		case mayStartQuery(before):
			g.filling, g.untried, g.open = startFillings[0], startFillings[1:], true
		default:
			g.filling, g.untried, g.open = fillings[0], fillings[1:], true
		}
		s.gaps = append(s.gaps, g)
	}
}

func mayStartQuery(before string) bool {
	before = strings.TrimRight(before, " \t\r\n")
	return before == "" || strings.HasSuffix(before, "(")
}

func endsInName(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isNamePart)):]
	return word != "" && !strings.ContainsAny(word[:1], "0123456789$")
}

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || r == '.' || r >= 0x80 || '0' <= r && r <= '9' || 'a' <= r|' ' && r|' ' <= 'z'
}

// fill sets the text.
func (s *Statement) fill(template string) {
	var text strings.Builder
	from := 0
	for i, g := range s.gaps {
		text.WriteString(template[from:g.at])
		s.gaps[i].start, from = text.Len(), g.at+1
		text.WriteString(g.filling)
	}
	s.Text = text.String() + template[from:]
	s.Markers, s.OpenFrom = sqltext.Markers(s.Text), len(s.Text)+1
	if i := slices.IndexFunc(s.gaps, func(g gap) bool { return g.open }); i >= 0 {
		s.OpenFrom = s.gaps[i].start
	}
}

// refill gives the last open hole before an error its next filling, and reports whether it has one.
func (s *Statement) refill(errorEnd int) bool {
	var last *gap
	open := 0
	for i := range s.gaps {
		if g := &s.gaps[i]; g.open {
			if open++; last == nil || g.start < errorEnd || errorEnd == len(s.Text) {
				last = g
			}
		}
	}
	if len(last.untried) == 0 || open > maxOpenHoles {
		return false
	}
	last.filling, last.untried = last.untried[0], last.untried[1:]
	return true
}

// withParams replaces the markers that PostgreSQL does not know by values of the same length.
func withParams(sql string, markers []sqltext.Marker) string {
	if !slices.ContainsFunc(markers, func(m sqltext.Marker) bool { return m.Number == 0 }) {
		return sql
	}
	text := []byte(sql)
	for _, m := range markers {
		if m.IsQuestionMark() {
			text[m.Start] = '1'
		} else if m.Name != "" {
			copy(text[m.Start:m.End], "$1"+strings.Repeat(" ", len(m.Name)))
		}
	}
	return string(text)
}
