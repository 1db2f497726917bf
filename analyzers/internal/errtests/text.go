package errtests

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// textTest returns a test if searched is an error's text.
func (s *summariser) textTest(searched, wanted ssa.Value) *Test {
	err := errorBehind(searched)
	if _, isSentinel := ssautil.Loaded(err).(*ssa.Global); err == nil || isSentinel {
		return nil
	}
	text, constant := ssautil.String(wanted)
	if constant && text == "" || isConfigured(wanted) {
		return nil
	}
	return &Test{Means: ByText, Target: s.sentinel(errorBehind(wanted)), Text: text, err: err}
}

// isConfigured reports whether a pattern is one of a list that the function is given, as an operator's would be.
func isConfigured(pattern ssa.Value) bool {
	element, ok := ssautil.Loaded(pattern).(*ssa.IndexAddr)
	if !ok {
		return false
	}
	list, ok := element.X.(*ssa.Parameter)
	return ok && !list.Parent().Signature.Variadic()
}

// errorBehind returns the error that a string is the text of, or nil.
func errorBehind(text ssa.Value) ssa.Value {
	trace := origin.From(text)
	for source := range trace.Sources() {
		call, ok := source.(*ssa.Call)
		if !ok {
			continue
		}
		switch op := model.Library(ssautil.Callee(call)); {
		case call.Call.IsInvoke() && call.Call.Method.Name() == "Error":
			return call.Call.Value
		case op.Transfer == model.KeepsText:
			trace.Follow(model.Pick(call.Call.Args, op.Object))
		case op.Transfer == model.FormatsText, op.Transfer == model.JoinsText:
			if printed, _ := ssautil.Variadic(model.Pick(call.Call.Args, model.Last)); len(printed) == 1 && isError(ssautil.Unwrap(printed[0])) {
				return printed[0]
			}
		}
	}
	return nil
}
