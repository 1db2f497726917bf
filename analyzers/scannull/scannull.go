// Package scannull reports a value that will be NULL, scanned into a type that cannot hold it.
package scannull

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
)

//go:embed page.md
var page string

// Rule is the scannull rule.
var Rule = rule.Define(rule.Rule{
	Name:     "scannull",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	queries.ReportFlaws(pass, func(q *queries.Query, reader *symbolic.Reader, targets []queries.Target) (flaws []queries.Flaw) {
		if q.Call != nil && pass.InTest(q.Call.Pos()) { // it has made its own data
			return nil
		}
		for _, target := range queries.InOrder(targets) {
			if target.Column.Null.Reason == 0 || !refusesNull(q, target) || isUnheeded(queries.Of(pass).Routes.Instruction(reader.Route)) {
				continue
			}
			if when, steps := occasion(pass, q, target.Column.Null); when != "" {
				flaws = append(flaws, queries.Flaw{
					Index: target.Index, Steps: steps,
					Message: fmt.Sprintf("%s is NULL %s, which %s cannot hold; scan into a pointer, or use COALESCE", target.Label(), when, target.Destination()),
				})
			}
		}
		return flaws
	})
}

var plain = []symbolic.Class{symbolic.String, symbolic.Bool, symbolic.Integer, symbolic.Float, symbolic.Duration, symbolic.Time, symbolic.Array}

// refusesNull allows for pgx v4, which leaves a destination as it is for the NULL of JSON or of a type that it does not know.
func refusesNull(q *queries.Query, target queries.Target) bool {
	family, dest := target.Column.Type.Family, target.Type
	switch {
	case dest.Scanner || !slices.Contains(plain, dest.Class) || dest.Named && q.ProgramHas(model.RegistersTypes):
		return false
	case q.Version == model.V4:
		return family != schema.JSON && (!dest.Named || family != 0 && family != schema.Enum)
	}
	return true
}

// isUnheeded reports whether a scan's error is dropped, which is a way to take NULL for zero.
func isUnheeded(scan ssa.Instruction) bool {
	call, ok := scan.(*ssa.Call)
	return ok && ssautil.IsError(call.Type()) && len(*call.Referrers()) == 0
}

// occasion says when a column is NULL; "" if nothing shows that it ever is.
func occasion(pass *rule.Pass, q *queries.Query, null resolve.Null) (string, []rule.Step) {
	switch null.Reason {
	case resolve.OfNoRows:
		return "when " + null.Name + " has no rows to work on", nil
	case resolve.Unmatched:
		return "when the outer join finds no row of " + null.Name, nil
	case resolve.Omitted:
		return "because this INSERT gives it no value", nil
	case resolve.KeyClears:
		return "once the row that it refers to is deleted", []rule.Step{queries.StepIn(pass, null.At, null.Name+" has ON DELETE SET NULL")}
	case resolve.Nullable:
	}
	usage, statements := q.Usage()
	i, write := usage.NullWrite(null)
	if i < 0 {
		return "", nil
	}
	when, does := "after an UPDATE of "+null.Table, " sets %s to NULL"
	if write.IsInsert {
		when, does = "in a new row of "+null.Table, " leaves %s NULL"
	}
	call := queries.Of(pass).View.Call(statements[i].Call)
	return when, []rule.Step{queries.StepAt(pass, call.At, call.Caller+fmt.Sprintf(does, null.Name))}
}
