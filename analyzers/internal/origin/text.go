package origin

import (
	"go/token"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Text is a string as far as it is constant, with holes for the rest.
type Text []Part

// A Part is a constant or a hole.
type Part struct {
	Constant string
	Hole     ssa.Value // what fills it; nil for a constant
	Operand  ssa.Value // that a constant is the whole of; nil for a piece of a format
	Offset   int       // of such a piece in its format
	Verb     string    // that prints a hole of a format; "" if the hole's own text goes in as it is
}

// String writes each hole as %v.
func (t Text) String() string {
	var text strings.Builder
	for _, part := range t {
		if text.WriteString(part.Constant); part.Hole != nil {
			text.WriteString("%v")
		}
	}
	return text.String()
}

// TextOf spells v out through constants, variables, + and Sprintf. What differs between paths is a hole.
func TextOf(v ssa.Value) Text {
	var s speller
	s.spell(v)
	return s.text
}

// Texts yields the text of each source of v, and then of each source of their holes: all that v may be
// made of, without the product of its branches. leads means that the text may say how v starts.
// A source that cannot be spelled out is a text of one hole.
func Texts(v ssa.Value) iter.Seq2[Text, bool] {
	return func(yield func(text Text, leads bool) bool) {
		var trace Trace[bool]
		trace.FollowIn(true, v)
		for source, leads := range trace.Sources() {
			text := TextOf(source)
			for i, part := range text {
				if part.Hole != nil && part.Hole != source {
					trace.FollowIn(leads && i == 0, part.Hole)
					leads = leads && i > 0
				}
			}
			if !yield(text, leads) {
				return
			}
		}
	}
}

// maxOperations bounds one text, which doubles with each "s += s". The rest becomes holes.
const maxOperations = 1000

type speller struct {
	text       Text
	operations int
}

func (s *speller) spell(v ssa.Value) {
	switch source := Sole(v).(type) {
	case *ssa.Const:
		if constant, ok := ssautil.String(source); ok {
			if constant != "" {
				s.text = append(s.text, Part{Constant: constant, Operand: v})
			}
			return
		}
	case *ssa.BinOp:
		if s.operations++; s.operations <= maxOperations && source.Op == token.ADD && ssautil.IsString(source.Type()) {
			s.spell(source.X)
			s.spell(source.Y)
			return
		}
	case *ssa.Call:
		if op := model.Library(ssautil.Callee(source)); op.Transfer == model.FormatsText {
			if s.operations++; s.operations <= maxOperations {
				s.format(source, op)
				return
			}
		}
	}
	s.text = append(s.text, Part{Hole: v})
}

var verb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)

// Verbs returns the verb for each operand of a format; nil if the verbs do not take the operands in turn.
func Verbs(format string) []string {
	verbs := slices.DeleteFunc(verb.FindAllString(format, -1), func(verb string) bool { return verb == "%%" })
	if slices.ContainsFunc(verbs, isOutOfTurn) {
		return nil
	}
	return verbs
}

func isOutOfTurn(verb string) bool { return strings.ContainsAny(verb, "[*") }

func (s *speller) format(call *ssa.Call, op model.Op) {
	template, list := model.Pick(call.Call.Args, op.Object), model.Pick(call.Call.Args, model.Last)
	format, known := ssautil.String(template)
	if !known {
		s.spell(template)
		s.text = append(s.text, Part{Hole: list})
		return
	}
	for _, part := range Format(format, list) {
		if part.Hole != nil && part.Verb == "" {
			s.spell(part.Hole)
		} else {
			s.text = append(s.text, part)
		}
	}
}

// Format puts a list's operands in the place of a format's verbs, as holes. The list itself stands for one that is not known.
func Format(format string, list ssa.Value) (text Text) {
	write := func(from, to int) {
		if from < to {
			text = append(text, Part{Constant: format[from:to], Offset: from})
		}
	}
	operands, _ := ssautil.Variadic(list)
	end, next := 0, 0
	for _, at := range verb.FindAllStringIndex(format, -1) {
		write(end, at[0])
		end = at[1]
		verb := format[at[0]:end]
		if before, index, ok := strings.Cut(verb, "["); ok {
			index, after, _ := strings.Cut(index, "]")
			next, _ = strconv.Atoi(index)
			verb, next = before+after, next-1
		}
		switch {
		case verb == "%%":
			write(end-1, end)
			continue
		case next < 0 || next >= len(operands) || isOutOfTurn(verb):
			text, operands = append(text, Part{Hole: list, Verb: verb}), nil
		case (verb == "%s" || verb == "%v") && isPrintedAsIs(operands[next]):
			text = append(text, Part{Hole: operands[next]})
		default:
			text = append(text, Part{Hole: operands[next], Verb: verb})
		}
		next++
	}
	write(end, len(format))
	return text
}

// isPrintedAsIs rules out a type that prints itself.
func isPrintedAsIs(operand ssa.Value) bool {
	boxed, ok := operand.(*ssa.MakeInterface)
	return ok && ssautil.IsString(boxed.X.Type()) && !slices.ContainsFunc([]string{"String", "Error", "Format"}, func(name string) bool {
		return ssautil.Method(boxed.X.Type(), nil, name) != nil
	})
}
