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
		var pairs []pair
		for _, target := range targets {
			pairs = append(pairs, pair{column: target.Column.Name, name: target.Name, index: target.Index})
		}
		if crossed := crossing(pairs); crossed != nil {
			return []queries.Flaw{{Index: crossed[0].index, Message: describe(crossed, "is scanned into") + "; the destinations are out of order"}}
		}
		return nil
	})
	queries.Report(pass, func(q *queries.Query) []rule.Finding {
		crossed := crossing(bound(q))
		if !slices.ContainsFunc(crossed, func(p pair) bool { return p.written }) || isMirror(pass, q) {
			return nil
		}
		return []rule.Finding{q.AtCall(pass, describe(crossed, "is given")+"; the arguments are out of order")}
	})
}

// A pair is a column with the name of the Go value that goes with it.
type pair struct {
	column, name string
	index        int
	written      bool
}

// crossing returns the pairs whose names are one another's columns. A column that has its own name anywhere is in order.
func crossing(pairs []pair) []pair {
	crossed := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool {
		return p.name == "" || p.column == "" || slices.ContainsFunc(pairs, func(other pair) bool {
			return queries.Fold(other.column) == queries.Fold(other.name) && (other.column == p.column || queries.Fold(other.name) == queries.Fold(p.name))
		})
	})
	for before := -1; before != len(crossed); {
		before = len(crossed)
		others := slices.Clone(crossed)
		crossed = slices.DeleteFunc(crossed, func(p pair) bool {
			return !slices.ContainsFunc(others, func(other pair) bool { return queries.Fold(other.column) == queries.Fold(p.name) })
		})
	}
	if len(crossed) == 0 {
		return nil
	}
	return crossed
}

func describe(crossed []pair, verb string) string {
	return fmt.Sprintf("column %q %s %s, and %q %s %s", crossed[0].column, verb, crossed[0].name, crossed[1].column, verb, crossed[1].name)
}

// bound returns the columns that the query's parameters go with.
func bound(q *queries.Query) (pairs []pair) {
	form := q.Forms[0]
	if len(q.Forms) > 1 || len(form.Results) == 0 || form.Numbered {
		return nil
	}
	args, _ := q.Values()
	for _, binding := range form.Results[0].Bindings {
		if i := slices.IndexFunc(form.Markers, func(m sqltext.Marker) bool { return m.Start == binding.At }); i >= 0 {
			p := pair{column: binding.Column, name: form.Markers[i].Name, written: binding.Written}
			if n := form.Markers[i].Number; n > 0 && n <= len(args) {
				p.name = args[n-1].Name
			}
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// isMirror reports whether the same function also writes those columns in order, as for a link that goes both ways.
func isMirror(pass *rule.Pass, q *queries.Query) bool {
	crossed := crossing(bound(q))
	return q.Call != nil && slices.ContainsFunc(queries.Of(pass).Queries, func(other *queries.Query) bool {
		return other.Call.Parent() == q.Call.Parent() && slices.ContainsFunc(bound(other), func(p pair) bool {
			return p.written && p.column == crossed[0].column && queries.Fold(p.name) == queries.Fold(p.column)
		})
	})
}
