package symbolic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// QuestionMarks is the Constant of a [model.Format] step that leaves the markers as they are.
const QuestionMarks = "?"

// A chain is the steps of a builder.
type chain Text

// render returns SQL that is well formed if the builder's is, and names what that names.
func (c chain) render() Text {
	command := ""
	for part := range Text(c).All() {
		if part.Kind == Step && part.Clause != model.Format {
			command = cmp.Or(command, part.Constant)
		}
	}
	var text Text
	switch {
	case !c.isPlain(), command == "INSERT" && c.has(model.Assignment):
	case command == "SELECT":
		text = slices.Concat(Literal("SELECT "), c.list(model.Column), c.last(" FROM ", model.From), c.each(" ", model.Join, ""),
			c.conditions(), c.keys(" GROUP BY ()", model.Grouping), c.keys(" ORDER BY 1", model.Order))
	case command == "INSERT" && c.has(model.Column):
		text = slices.Concat(c.last("INSERT INTO ", model.Target), Literal(" ("), c.list(model.Column), Literal(") VALUES "), c.firstRow())
	case command == "INSERT":
		text = slices.Concat(c.last("INSERT INTO ", model.Target), Literal(" VALUES "), c.firstRow())
	case command == "UPDATE":
		text = slices.Concat(c.last("UPDATE ", model.Target), Literal(" SET "), c.list(model.Assignment), c.last(" FROM ", model.From), c.conditions())
	case command == "DELETE":
		text = slices.Concat(c.last("DELETE FROM ", model.Target, model.From), c.conditions())
	}
	if text == nil {
		return Wrap(Repeat, c.contents(func(model.Clause) bool { return true }, Literal(" "), nil, true))
	}
	return slices.Concat(c.each("", model.Prefix, " "), text, c.each(" ", model.Suffix, "")).mapped(withoutMarkers)
}

var markersAsNumbers = strings.NewReplacer("??", "? ", "?", "1")

// withoutMarkers writes a number for each ?, and one ? for two.
func withoutMarkers(part *Part) (Text, bool) {
	if part.Kind != Constant || !strings.Contains(part.Constant, "?") {
		return nil, false
	}
	return Text{{Kind: Constant, Constant: markersAsNumbers.Replace(part.Constant), Options: []Text{{part}}}}, true
}

// isPlain reports whether every step is known.
func (c chain) isPlain() bool {
	return !slices.ContainsFunc(c, func(part *Part) bool {
		if part.Kind == Choice || part.Kind == Repeat {
			return slices.ContainsFunc(part.Options, func(option Text) bool { return !chain(option).isPlain() })
		}
		return part.Kind != Step || part.Clause == 0
	})
}

func (c chain) has(clause model.Clause) bool {
	return Text(c).Has(func(part *Part) bool { return part.Kind == Step && part.Clause == clause })
}

// contents returns what some clauses are given, each between two texts. With flat, what is given on some paths is given on all.
func (c chain) contents(wanted func(model.Clause) bool, before, after Text, flat bool) (text Text) {
	for _, part := range c {
		switch {
		case part.Kind == Step && wanted(part.Clause) && part.Clause != model.Format && len(part.Options[0]) > 0:
			text = slices.Concat(text, before, part.Options[0], after)
		case part.Kind == Choice || part.Kind == Repeat:
			inside := part.withOptions(func(option Text) Text { return chain(option).contents(wanted, before, after, flat) })
			if flat {
				text = append(text, slices.Concat(inside.Options...)...)
			} else if slices.ContainsFunc(inside.Options, func(option Text) bool { return len(option) > 0 }) {
				inside.Free, text = false, append(text, inside)
			}
		}
	}
	return text
}

func only(clauses ...model.Clause) func(model.Clause) bool {
	return func(clause model.Clause) bool { return slices.Contains(clauses, clause) }
}

func (c chain) each(before string, clause model.Clause, after string) Text {
	return c.contents(only(clause), Literal(before), Literal(after), false)
}

// list puts commas between the items of a clause. If the first is not certain, there is a hole for it.
func (c chain) list(clause model.Clause) Text {
	comma := Literal(", ")
	text := c.contents(only(clause), comma, nil, false)
	if len(text) > 0 && text[0] == comma[0] {
		return text[1:]
	}
	return slices.Concat(Text{{Kind: Hole, Settled: true}}, text)
}

// last returns the clause that is given last, as each replaces the one before. One that is not certain is a hole.
func (c chain) last(keyword string, clauses ...model.Clause) Text {
	for _, part := range slices.Backward(c) {
		if given := (chain{part}).contents(only(clauses...), nil, nil, false); part.Kind == Step && given != nil {
			return slices.Concat(Literal(keyword), given)
		} else if given != nil {
			return slices.Concat(Literal(keyword), Wrap(Repeat, given))
		}
	}
	return nil
}

func (c chain) conditions() Text {
	return slices.Concat(Literal(" WHERE true"), c.contents(only(model.Condition), Literal(" AND ("), Literal(")"), true))
}

func (c chain) keys(start string, clause model.Clause) Text {
	if keys := c.contents(only(clause), Literal(", "), nil, true); keys != nil {
		return slices.Concat(Literal(start), keys)
	}
	return nil
}

func (c chain) firstRow() Text {
	for part := range Text(c).All() {
		if part.Kind == Step && part.Clause == model.Values {
			return slices.Concat(Literal("("), part.Options[0], Literal(")"))
		}
	}
	return Text{{Kind: Hole, Settled: true}}
}

// LeavesQuestionMarks reports whether a text is that of a builder which has arguments and marks them with ?.
func (t Text) LeavesQuestionMarks() bool {
	if !t.Is(Built) {
		return false
	}
	steps := t[0].Options[0]
	return len(steps) > 0 && steps[0].Clause == model.Format && chain(steps).isPlain() &&
		!steps.Has(func(part *Part) bool {
			return part.Kind == Step && part.Clause == model.Format && part.Constant != QuestionMarks
		}) &&
		steps.Has(func(part *Part) bool {
			return part.Kind == Constant && strings.Contains(strings.ReplaceAll(part.Constant, "??", ""), "?")
		})
}
