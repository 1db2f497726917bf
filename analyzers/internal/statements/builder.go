package statements

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

func step(clause model.Clause, command string, content symbolic.Text) symbolic.Text {
	return symbolic.Text{{Kind: symbolic.Step, Clause: clause, Constant: command, Options: []symbolic.Text{content}}}
}

// builder evaluates a call of a builder's library, and reports whether it is one.
func (f *finder) builder(call *ssa.Call) (symbolic.Text, bool) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	if model.Renders(callee) && model.IsBuilder(ssautil.Unwrap(args[0]).Type()) {
		return symbolic.Wrap(symbolic.Built, f.text(args[0], call)), true
	}
	does, ok := model.BuilderStepOf(callee)
	if !ok || !model.IsBuilder(call.Type()) {
		return nil, false
	}
	before := step(model.Format, symbolic.QuestionMarks, nil)
	if callee.Signature().Recv() != nil {
		before, args = f.text(args[0], call), args[1:]
	}
	return slices.Concat(before, step(does.Clause, does.Command, f.content(does, args, call))), true
}

// content returns the SQL that a step adds, with a ? for each value.
func (f *finder) content(does model.BuilderStep, args []ssa.Value, call *ssa.Call) symbolic.Text {
	if len(args) == 0 || does.Clause == model.NoText || does.Clause == model.Format {
		return nil
	}
	switch first := ssautil.Unwrap(args[0]); {
	case does.Clause == model.Values:
		if values, listed := ssautil.Variadic(first); listed {
			return symbolic.Literal(strings.Repeat(", ?", len(values))[2:])
		}
	case does.Clause == model.Assignment && len(args) == 1: // a map
		return symbolic.Wrap(symbolic.Repeat, f.condition(first))
	case does.Clause == model.Assignment:
		return slices.Concat(f.text(first, call), symbolic.Literal(" = ?"))
	case ssautil.IsString(first.Type()):
		return slices.Concat(symbolic.Literal(does.Keyword), f.text(first, call))
	case isSequence(first.Type()) && !model.IsBuilder(first.Type()):
		return symbolic.Join(f.text(first, call), symbolic.Literal(", "))
	case does.Clause == model.Condition:
		return f.condition(first)
	}
	return symbolic.Text{{Kind: symbolic.Hole}}
}

// condition evaluates squirrel's Eq and its like, And and Or, and Expr.
func (f *finder) condition(v ssa.Value) symbolic.Text {
	var terms symbolic.Text
	add := func(term ...symbolic.Text) {
		terms = append(terms, symbolic.Wrap(symbolic.Element, slices.Concat(term...))...)
	}
	switch source := origin.Sole(v).(type) {
	case *ssa.MakeMap:
		for _, use := range *source.Referrers() {
			if entry, ok := use.(*ssa.MapUpdate); ok && ssautil.IsNil(entry.Value) { // it may become IS NULL, which has no marker
				add(f.text(entry.Key, entry), symbolic.Literal(" = NULL"))
			} else if ok {
				add(f.text(entry.Key, entry), symbolic.Literal(" = ?"))
			}
		}
	case *ssa.Slice:
		elements, _ := ssautil.LiteralElements(source)
		for _, element := range elements {
			add(symbolic.Literal("("), f.condition(element), symbolic.Literal(")"))
		}
	case *ssa.Call:
		if model.IsExpression(ssautil.Callee(source)) {
			add(f.text(source.Call.Args[0], source))
		}
	}
	if terms == nil {
		return symbolic.Text{{Kind: symbolic.Hole}}
	}
	return symbolic.Join(terms, symbolic.Literal(" AND "))
}
