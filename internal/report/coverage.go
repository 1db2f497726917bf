package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
)

// Coverage lists the resources that go out of sight, and then counts those of each kind that do not.
func Coverage(w io.Writer, r *Report) error {
	var out strings.Builder
	all, followed := map[string]int{}, map[string]int{}
	lost := 0
	for _, resource := range r.Resources {
		all[resource.Kind]++
		if resource.Lost == nil {
			followed[resource.Kind]++
			continue
		}
		lost++
		fmt.Fprintf(&out, "%s: sight of the %s is lost on line %d: %s\n",
			r.place(resource.Span), resource.Kind, resource.Lost.Span.Start.Line, Printable(analyzers.Redact(resource.Lost.Message)))
	}
	out.WriteString("Followed to their end:\n")
	row := func(name string, followed, all int) {
		fmt.Fprintf(&out, "  %-12s %5d of %d", name, followed, all)
		if all > 0 {
			fmt.Fprintf(&out, " (%d%%)", 100*followed/all) // rounded down, so 100% is all of them
		}
		out.WriteString("\n")
	}
	for _, kind := range analyzers.ResourceKinds() {
		row(strings.TrimSuffix(kind, "s")+"s", followed[kind], all[kind])
	}
	row("all", len(r.Resources)-lost, len(r.Resources))
	if len(r.Problems) > 0 {
		out.WriteString("Code that is not analysed may have more.\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
