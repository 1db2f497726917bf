package errorigin

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// textTest returns a test if searched is an error's text.
func (s *solver) textTest(searched, wanted ssa.Value) *Test {
	err := errorBehind(searched)
	if _, isSentinel := ssautil.Loaded(err).(*ssa.Global); err == nil || isSentinel {
		return nil
	}
	text, constant := ssautil.String(wanted)
	if constant && text == "" {
		return nil
	}
	return &Test{Means: ByText, Target: s.sentinel(errorBehind(wanted)), Text: text, err: err}
}

// errorBehind returns the error that a string is the text of, or nil.
func errorBehind(text ssa.Value) ssa.Value {
	seen := map[*ssa.Call]bool{}
	for pending := []ssa.Value{text}; len(pending) > 0; pending = pending[1:] {
		for _, source := range ssautil.Sources(pending[0]) {
			call, ok := source.(*ssa.Call)
			switch {
			case !ok || seen[call]:
			case ssautil.Calls(call, "strings", "ToLower", "ToUpper", "TrimSpace"):
				seen[call], pending = true, append(pending, call.Call.Args[0])
			case call.Call.IsInvoke() && call.Call.Method.Name() == "Error":
				return call.Call.Value
			case ssautil.Calls(call, "fmt", "Sprint", "Sprintf"):
				if printed, _ := ssautil.Variadic(call.Call.Args[len(call.Call.Args)-1]); len(printed) == 1 && isError(ssautil.Unwrap(printed[0])) {
					return printed[0]
				}
			}
		}
	}
	return nil
}
