// Package scancount reports result columns that do not fit their destinations.
package scancount

import (
	_ "embed"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

//go:embed page.md
var page string

// Rule is the scancount rule.
var Rule = rule.Define(rule.Rule{
	Name:     "scancount",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	// A helper that fits none of the statements that share it is the one cause.
	users, misfits := map[*symbolic.List]int{}, map[*symbolic.List]int{}
	for _, q := range queries.Of(pass).Queries {
		for _, reader := range q.Readers {
			readings := q.Readings(reader)
			if readings != nil {
				users[reader.Dests]++
			}
			if misfitOf(readings) != "" {
				misfits[reader.Dests]++
			}
		}
	}
	queries.Report(pass, func(q *queries.Query) (findings []rule.Finding) {
		for _, reader := range q.Readers {
			misfit := misfitOf(q.Readings(reader))
			if misfit == "" { // the others may be for other statements
				return nil
			}
			message := misfit + ", so the scan fails"
			finding := q.AtReader(pass, reader, message)
			if helper, ok := queries.Of(pass).Lists[reader.Dests]; ok && users[reader.Dests] > 1 && users[reader.Dests] == misfits[reader.Dests] && pass.ReportsAt(helper.Instr.Pos()) {
				finding = q.At(pass, helper.Instr, message)
			}
			findings = append(findings, finding)
		}
		return findings[:min(len(findings), 1)]
	})
}

// misfitOf returns "" unless a reader fits none of the rows that its query may return.
func misfitOf(readings []queries.Reading) string {
	if readings == nil || slices.ContainsFunc(readings, func(r queries.Reading) bool { return r.Misfit == "" }) {
		return ""
	}
	return readings[0].Misfit
}
