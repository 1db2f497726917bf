package coverage

import (
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// What is counted of SQL, as kinds of [Resource].
const (
	Statement = "statement" // whose text is read
	Tables    = "tables"    // those of one statement, all of which a schema has
)

// countStatements counts each once: where it has a text of its own, and not again for each caller that adds to that.
func (c *counter) countStatements() {
	for _, q := range queries.Of(c.pass).Queries {
		if q.IsWrapper() || slices.ContainsFunc(q.Inner, func(inner *queries.Query) bool { return !inner.IsWrapper() }) || c.pass.InTest(q.Call.Pos()) {
			continue
		}
		at := c.start(q.Call)
		count := func(kind, reason string) {
			if reason == "" {
				c.add(Resource{Kind: kind, At: at})
			} else {
				c.add(Resource{Kind: kind, At: at, Lost: at, Reason: reason})
			}
		}
		form := q.Forms[max(0, slices.IndexFunc(q.Forms, func(f *queries.Form) bool { return f.Results != nil }))]
		count(Statement, whyUnread(form))
		if form.Results == nil {
			continue
		}
		switch result := form.Results[0]; {
		case slices.ContainsFunc(result.Unknown, syntax.IsHole):
			count(Tables, "the name of one is not known")
		case result.Unknown != nil:
			count(Tables, "no schema has "+strings.Join(slices.Compact(slices.Sorted(slices.Values(result.Unknown))), ", "))
		case result.Known != nil:
			count(Tables, "")
		}
	}
}

func whyUnread(form *queries.Form) string {
	switch {
	case form.Results != nil && form.Results[0].TooLarge:
		return "it has too many columns to resolve"
	case form.Results != nil:
		return ""
	case !form.IsSQL && (form.IsOpen() || sqltext.Command(form.Text) == ""):
		return "its text is not known"
	case form.Err == nil:
		return ""
	case !form.IsSQL:
		return "it is no SQL, and may be the name of a prepared statement"
	}
	return "it cannot be parsed: " + form.Err.Error()
}
