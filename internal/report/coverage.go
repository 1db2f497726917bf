package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
)

// Coverage lists the resources that go out of sight and the SQL that is not checked, and then counts the others of each kind.
func Coverage(w io.Writer, r *Report) error {
	var out strings.Builder
	all, followed := map[string]int{}, map[string]int{}
	for _, resource := range r.Resources {
		if all[resource.Kind]++; resource.Lost == nil {
			followed[resource.Kind]++
			continue
		}
		what := fmt.Sprintf("sight of the %s is lost on line %d", resource.Kind, resource.Lost.Span.Start.Line)
		switch resource.Kind {
		case analyzers.StatementKind:
			what = "the statement is not checked"
		case analyzers.TablesKind:
			what = "the statement's tables are not all checked"
		}
		fmt.Fprintf(&out, "%s: %s: %s\n", r.place(resource.Span), what, Printable(analyzers.Redact(resource.Lost.Message)))
	}
	row := func(name string, kinds ...string) {
		part, whole := 0, 0
		for _, kind := range kinds {
			part, whole = part+followed[kind], whole+all[kind]
		}
		fmt.Fprintf(&out, "  %-12s %5d of %d", name, part, whole)
		if whole > 0 {
			fmt.Fprintf(&out, " (%d%%)", 100*part/whole) // rounded down, so 100% is all of them
		}
		out.WriteString("\n")
	}
	out.WriteString("Followed to their end:\n")
	for _, kind := range analyzers.ResourceKinds() {
		row(strings.TrimSuffix(kind, "s")+"s", kind)
	}
	row("all", analyzers.ResourceKinds()...)
	out.WriteString("Statements checked:\n")
	row("their text", analyzers.StatementKind)
	row("their tables", analyzers.TablesKind)
	if len(r.Problems) > 0 {
		out.WriteString("Code that is not analysed may have more.\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
