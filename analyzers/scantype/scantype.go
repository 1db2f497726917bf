// Package scantype reports columns that pgx cannot scan into their destination's type.
package scantype

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
)

//go:embed page.md
var page string

// Rule is the scantype rule.
var Rule = rule.Define(rule.Rule{
	Name:     "scantype",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	queries.ReportFlaws(pass, func(q *queries.Query, _ *symbolic.Reader, targets []queries.Target) (flaws []queries.Flaw) {
		for _, target := range queries.InOrder(targets) {
			scanner, failing := "pgx", fails(q, target)
			if q.Version == model.Std {
				scanner, failing = "database/sql", failsInStandard(pass, target)
			}
			if failing {
				flaws = append(flaws, queries.Flaw{
					Index:   target.Index,
					Message: fmt.Sprintf("%s is of type %s, which %s cannot scan into %s", target.Label(), target.Column.Type, scanner, target.Destination()),
				})
			}
		}
		return flaws
	})
}

// judged are the classes of destination that the table speaks of.
var judged = []symbolic.Class{symbolic.String, symbolic.Bool, symbolic.Integer, symbolic.Float, symbolic.Duration, symbolic.Time, symbolic.Slice}

// takers lists the classes that some value of each family can be scanned into. A test in e2e holds it to pgx.
var takers = map[schema.Family][]symbolic.Class{
	schema.Boolean:  {symbolic.Bool},
	schema.Number:   {symbolic.Integer, symbolic.Float, symbolic.Duration, symbolic.String},
	schema.Numeric:  {symbolic.Integer, symbolic.Float, symbolic.Duration, symbolic.String},
	schema.Text:     {symbolic.String},
	schema.Enum:     {symbolic.String},
	schema.Bytes:    {},
	schema.UUID:     {symbolic.String},
	schema.Instant:  {symbolic.Time},
	schema.Interval: {symbolic.Duration},
}

func fails(q *queries.Query, target queries.Target) bool {
	column, dest := target.Column.Type, target.Type
	if dest.Class == symbolic.Pointer {
		dest = *dest.Elem
	}
	classes, known := takers[column.Family]
	switch {
	case column.OfOwn: // it comes as text
		classes = []symbolic.Class{symbolic.Slice, symbolic.String}
	case column.Array:
		classes = []symbolic.Class{symbolic.Slice}
	case column.Family == schema.Number && q.Version == model.V4:
		classes = classes[:len(classes)-1]
	case column.Family == schema.Interval && dest.Class == symbolic.Integer && dest.Named: // it may be made from a Duration
		return false
	}
	if !known || dest.Scanner || !slices.Contains(judged, dest.Class) || slices.Contains(classes, dest.Class) {
		return false
	}
	mayBeTaught := (dest.Named || column.Family == schema.Enum || column.OfOwn) && q.ProgramHas(model.RegistersTypes)
	comesAsText := dest.Class == symbolic.String && q.GoesAsText()
	return !mayBeTaught && !comesAsText && !q.ProgramHas(model.ReplacesCodecs)
}
