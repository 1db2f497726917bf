package resolve_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// FuzzStatement checks that nothing panics, and that each offset is one that a rule can slice the text with.
func FuzzStatement(f *testing.F) {
	for _, statements := range faulty {
		for marked := range statements {
			f.Add(strings.Replace(marked, "^", "", 1))
		}
	}
	for _, format := range sound {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		template := verbs.Replace(format)
		statement := syntax.Read(syntax.Template(template))
		var offsets []int
		if refusal, ok := errors.AsType[*syntax.Error](statement.Err); ok {
			offsets = append(offsets, refusal.At.Start, refusal.At.End)
		}
		result := resolve.Statement(statement, shop())
		for _, fault := range result.Faults {
			offsets = append(offsets, fault.At)
		}
		for _, binding := range result.Bindings {
			offsets = append(offsets, binding.At)
		}
		for _, at := range offsets {
			if at < 0 || at > len(statement.Text) || statement.InTemplate(at) > len(template) {
				t.Errorf("offset %d is outside %q", at, statement.Text)
			}
		}
		for _, part := range statement.Parts {
			resolve.Query(part.Stmt, shop())
		}
	})
}
