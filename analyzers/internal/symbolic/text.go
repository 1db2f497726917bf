// Package symbolic describes what a function does with SQL in terms of its parameters: texts with holes,
// lists of arguments, destinations. All of it goes into facts, so it has no positions and none of go/types.
package symbolic

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Text is a sequence that is built up: a string, a slice of strings, or the clauses of a builder.
// Its parts are shared between texts and never changed, so a pointer identifies one.
type Text []*Part

// A Part is one of a text. Its kind says which other fields count.
type Part struct {
	Kind     Kind
	Constant string
	Param    int // counts from 1, a receiver first
	Options  []Text
	Clause   model.Clause
	From     []moduleview.TextPlace // of what fills a hole or a parameter

	Guarded bool // a parameter that its function tests, so that a caller's constant may never get here
	Settled bool // a hole that is the affair of the function which sends the statement
	Free    bool // a choice that its own function makes, and so any option may be sent with these arguments
}

// A Kind is what a part is.
type Kind uint8

// The kinds.
const (
	Constant  Kind = iota + 1
	Hole           // any text
	Number         // a hole with no room for SQL
	Parameter      // the text of Param
	Choice         // one of Options
	Repeat         // any number of Options, in any order
	Embedded       // the file of the package Constant that Options[0] names
	Element        // Options[0], as one string of a slice
	Step           // Options[0], added to a builder's Clause; Constant is the command that it starts, if any
	Copied         // the COPY of the slice of columns Options[1] into the table whose name is the slice Options[0]
	Built          // the statement that the steps in Options[0] make
	Rebound        // Options[0], with the driver's markers for its ?
	Named          // Options[0], whose markers are sqlx's :name
)

// maxParts bounds a text, which may double with each branch.
const maxParts = 2000

// Literal returns a text that is known.
func Literal(constant string) Text { return Text{{Kind: Constant, Constant: constant}} }

// Wrap returns a text of one part with options.
func Wrap(kind Kind, options ...Text) Text { return Text{{Kind: kind, Options: options}} }

// All yields the parts at any depth.
func (t Text) All() iter.Seq[*Part] {
	return func(yield func(*Part) bool) { t.visit(yield) }
}

func (t Text) visit(yield func(*Part) bool) bool {
	for _, part := range t {
		if !yield(part) || slices.ContainsFunc(part.Options, func(option Text) bool { return !option.visit(yield) }) {
			return false
		}
	}
	return true
}

// Has reports whether some part, at any depth, passes a test.
func (t Text) Has(test func(*Part) bool) bool {
	return !t.visit(func(p *Part) bool { return !test(p) })
}

// IsTooLarge reports whether the text is to be taken for a hole.
func (t Text) IsTooLarge() bool {
	n := 0
	return t.Has(func(*Part) bool { n++; return n > maxParts })
}

// Is reports whether a text is one part, of a kind.
func (t Text) Is(kind Kind) bool { return len(t) == 1 && t[0].Kind == kind }

// Value returns the string that a text is, if that is known.
func (t Text) Value() (string, bool) {
	var value strings.Builder
	for _, part := range t {
		if value.WriteString(part.Constant); part.Kind != Constant {
			return "", false
		}
	}
	return value.String(), true
}

// Either returns the text that is one of several: what they all start with, and a choice of the rest.
func Either(options ...Text) Text {
	var distinct []Text
	for _, option := range options {
		if !slices.ContainsFunc(distinct, func(other Text) bool { return slices.Equal(option, other) }) {
			distinct = append(distinct, option)
		}
	}
	if len(distinct) <= 1 {
		return slices.Concat(distinct...)
	}
	shared := 0
	for !slices.ContainsFunc(distinct, func(option Text) bool { return shared == len(option) || option[shared] != distinct[0][shared] }) {
		shared++
	}
	start := distinct[0][:shared:shared]
	for i := range distinct {
		distinct[i] = distinct[i][shared:]
	}
	return append(start, &Part{Kind: Choice, Options: distinct, Free: true})
}

// Join returns the string that a slice makes with a separator. Where it is not known which element is the first, their order is lost.
func Join(slice, separator Text) Text {
	if len(slice) == 0 {
		return nil
	}
	if slice[0].Kind == Element {
		return slices.Concat(slice[0].Options[0], slice[1:].separated(separator))
	}
	rest := Wrap(Repeat, slice.separated(separator))
	if between, _ := separator.Value(); !slices.Contains([]string{",", "AND", "OR"}, strings.ToUpper(strings.TrimSpace(between))) {
		return rest
	}
	// An item of such a list is as right or wrong in the first place as in its own.
	return slices.Concat(Wrap(Choice, append([]Text{nil}, slice.Elements()...)...), rest)
}

// Elements returns the strings that a slice is seen to be given.
func (t Text) Elements() (elements []Text) {
	for _, part := range t {
		switch part.Kind {
		case Element:
			elements = append(elements, part.Options[0])
		case Choice, Repeat:
			elements = append(elements, slices.Concat(part.Options...).Elements()...)
		default:
		}
	}
	return elements
}

func (t Text) separated(separator Text) Text {
	return t.mapped(func(part *Part) (Text, bool) {
		if part.Kind != Element {
			return nil, false
		}
		return slices.Concat(separator, part.Options[0]), true
	})
}

// mapped replaces the parts for which replace has an answer, and goes into the options of the others.
func (t Text) mapped(replace func(*Part) (Text, bool)) (mapped Text) {
	for _, part := range t {
		if replacement, ok := replace(part); ok {
			mapped = append(mapped, replacement...)
		} else {
			mapped = append(mapped, part.withOptions(func(option Text) Text { return option.mapped(replace) }))
		}
	}
	return mapped
}

func (p *Part) withOptions(change func(Text) Text) *Part {
	if len(p.Options) == 0 {
		return p
	}
	changed := *p
	changed.Options = make([]Text, len(p.Options))
	for i, option := range p.Options {
		changed.Options[i] = change(option)
	}
	return &changed
}

// WithoutParams returns the text with a hole for each parameter, as it is seen from another function.
func (t Text) WithoutParams() Text {
	return t.mapped(func(part *Part) (Text, bool) { return Text{{Kind: Hole, From: part.From}}, part.Kind == Parameter })
}

var kindLabels = map[Kind]string{Repeat: "any of ", Embedded: "file ", Built: "built ", Copied: "copy ", Rebound: "rebound ", Named: "named "}

func (t Text) String() string {
	var text strings.Builder
	for _, part := range t {
		switch part.Kind {
		case Constant:
			text.WriteString(part.Constant)
		case Hole:
			text.WriteString("{?}")
		case Number:
			text.WriteString("{0}")
		case Parameter:
			fmt.Fprintf(&text, "{$%d}", part.Param-1)
		default:
			options := make([]string, len(part.Options))
			for i, option := range part.Options {
				options[i] = option.String()
			}
			fmt.Fprintf(&text, "{%s%s}", kindLabels[part.Kind], strings.Join(options, "|"))
		}
	}
	return text.String()
}
