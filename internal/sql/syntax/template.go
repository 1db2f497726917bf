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

// fillings are tried in turn for a hole outside quotes. A hole that can add to a list is taken to do so, which leaves that list open.
var fillings = []string{
	", " + holeName + " ", " " + holeName + " ", " ", " (" + holeName + ") ", " " + holeName + " = 0 ", ", " + holeName + " = 0 ",
	" SELECT " + holeName + " ", " = ", " " + holeName + " FROM " + holeName + " ",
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
	filling string
	untried []string
	open    bool
}

// IsOpen reports whether some hole may hold any SQL.
func (s *Statement) IsOpen() bool { return s.OpenFrom <= len(s.Text) }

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
	for {
		starts := s.fill(string(template))
		s.Parts, s.Err = Parse(withParams(s.Text, s.Markers))
		refusal, ok := errors.AsType[*Error](s.Err)
		if !ok || !s.IsOpen() || refusal.At.End < s.OpenFrom && sqltext.TokenAt(s.Text, refusal.At.End).Start < s.OpenFrom {
			return s
		}
		if !s.refill(starts, refusal.At.End) {
			s.Err = errors.New("the parts of it that are not known leave its form open")
			return s
		}
	}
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
		default:
			g.filling, g.untried, g.open = fillings[0], fillings[1:], true
		}
		s.gaps = append(s.gaps, g)
	}
}

func endsInName(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isNamePart)):]
	return word != "" && !strings.ContainsAny(word[:1], "0123456789$")
}

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || r == '.' || r >= 0x80 || '0' <= r && r <= '9' || 'a' <= r|' ' && r|' ' <= 'z'
}

// fill sets the text, and returns where each gap starts in it.
func (s *Statement) fill(template string) (starts []int) {
	var text strings.Builder
	from := 0
	for _, g := range s.gaps {
		text.WriteString(template[from:g.at])
		starts, from = append(starts, text.Len()), g.at+1
		text.WriteString(g.filling)
	}
	s.Text = text.String() + template[from:]
	s.Markers, s.OpenFrom = sqltext.Markers(s.Text), len(s.Text)+1
	if i := slices.IndexFunc(s.gaps, func(g gap) bool { return g.open }); i >= 0 {
		s.OpenFrom = starts[i]
	}
	return starts
}

// refill gives the last open hole before an error its next filling, and reports whether it has one.
func (s *Statement) refill(starts []int, errorEnd int) bool {
	var last *gap
	open := 0
	for i := range s.gaps {
		if g := &s.gaps[i]; g.open {
			if open++; last == nil || starts[i] < errorEnd || errorEnd == len(s.Text) {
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
