// Package columnorder reports destinations or arguments whose names are the statement's columns in another order.
package columnorder

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

//go:embed page.md
var page string

// Rule is the columnorder rule.
var Rule = rule.Define(rule.Rule{
	Name:     "columnorder",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	queries.ReportFlaws(pass, func(_ *queries.Query, _ *symbolic.Reader, targets []queries.Target) []queries.Flaw {
		if crossed := queries.Crossing(queries.PairsOf(targets)); crossed != nil {
			return []queries.Flaw{{Index: crossed[0].Index, Message: describe(crossed, "is scanned into") + "; the destinations are out of order"}}
		}
		return nil
	})
	queries.Report(pass, func(q *queries.Query) []rule.Finding {
		crossed := queries.Crossing(bound(q))
		if !slices.ContainsFunc(crossed, func(p queries.Pair) bool { return p.Written }) || isMirror(pass, q, crossed) {
			return nil
		}
		return []rule.Finding{q.AtCall(pass, describe(crossed, "is given")+"; the arguments are out of order")}
	})
}

func describe(crossed []queries.Pair, verb string) string {
	return fmt.Sprintf("column %q %s %s, and %q %s %s", crossed[0].Column, verb, crossed[0].Name, crossed[1].Column, verb, crossed[1].Name)
}

// bound returns the columns that the query's parameters go with.
func bound(q *queries.Query) (pairs []queries.Pair) {
	form := q.Forms[0]
	if len(q.Forms) > 1 || len(form.Results) == 0 || form.Numbered {
		return nil
	}
	args, _ := q.Values()
	for _, binding := range form.Results[0].Bindings {
		if i := slices.IndexFunc(form.Markers, func(m sqltext.Marker) bool { return m.Start == binding.At }); i >= 0 {
			p := queries.Pair{Column: binding.Column, Name: form.Markers[i].Name, Written: binding.Written}
			if n := form.Markers[i].Number; n > 0 && n <= len(args) {
				p.Name = args[n-1].Name
			}
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// isMirror reports whether the same function also writes those columns in order, as for a link that goes both ways.
func isMirror(pass *rule.Pass, q *queries.Query, crossed []queries.Pair) bool {
	return q.Call != nil && slices.ContainsFunc(queries.Of(pass).Queries, func(other *queries.Query) bool {
		return other.Call.Parent() == q.Call.Parent() && slices.ContainsFunc(bound(other), func(p queries.Pair) bool {
			return p.Written && p.Column == crossed[0].Column && queries.Fold(p.Name) == queries.Fold(p.Column)
		})
	})
}
