package replay

import (
	"regexp"
	"strings"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A step is one statement of a script.
type step struct {
	at   schema.Place
	text string
	rank int
}

func stepsOf(script Script) (steps []step) {
	text, at, from := string(script.Text), script.Start, 0
	for _, span := range sqltext.Statements(text) {
		statement := strings.TrimLeft(text[span.Start:span.End], syntax.TextHole+" \t\r\n")
		start := span.End - len(statement)
		if lines := strings.Count(text[from:start], "\n"); lines > 0 {
			at.Line, at.Column, from = at.Line+lines, 1, strings.LastIndexByte(text[:start], '\n')+1
		}
		at.Column, from = at.Column+start-from, start
		steps = append(steps, step{at, statement, rankOf(statement)})
	}
	return steps
}

// The ranks order statements so that each finds what it needs.
const (
	makesType = iota
	makesTable
	changes
	makesView
	ranks
	everyRank // it sets the search_path of the others
)

var ranked = regexp.MustCompile(`(?i)^(?:(set\s+(?:\w+\s+)?search_path)|create\s+(?:(type|domain)|(?:\w+\s+){0,3}?(?:(table)|(view))))\b`)

func rankOf(statement string) int {
	switch match := ranked.FindStringSubmatch(statement); {
	case match == nil:
		return changes
	case match[1] != "":
		return everyRank
	case match[2] != "":
		return makesType
	case match[3] != "":
		return makesTable
	}
	return makesView
}
