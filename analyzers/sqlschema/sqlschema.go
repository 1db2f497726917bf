// Package sqlschema reports SQL that does not fit the schema which the project's migrations build.
package sqlschema

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
)

//go:embed page.md
var page string

// Rule is the sqlschema rule.
var Rule = rule.Define(rule.Rule{
	Name:     "sqlschema",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	queries.Report(pass, func(q *queries.Query) []rule.Finding { return findingsOf(pass, q) })
	for _, q := range queries.Of(pass).Queries {
		if len(q.Faults(faultsOf)) > 0 && q.IsOnStaleTable() {
			pass.Visit(q.Call.Parent(), func() { reportStaleness(pass, q) })
		}
	}
}

func findingsOf(pass *rule.Pass, q *queries.Query) (findings []rule.Finding) {
	faults := q.Faults(faultsOf)
	for i, fault := range faults {
		if fault.Name != "" && slices.ContainsFunc(faults[:i], func(earlier queries.Fault) bool { return earlier.Name == fault.Name }) {
			continue
		}
		finding := q.AtFault(pass, fault, "the statement fails: "+fault.Message)
		if change := fault.Cause; change.At.File != "" {
			finding.Steps = append(finding.Steps, queries.StepIn(pass, change.At, "this takes "+fault.Name+" away"))
		}
		findings = append(findings, finding)
	}
	return findings
}

// faultsOf leaves to sqlsyntax a statement that it reports.
func faultsOf(form *queries.Form) []resolve.Fault {
	if len(form.Results) == 0 || slices.ContainsFunc(form.Results[0].Faults, func(f resolve.Fault) bool { return f.Kind == resolve.Malformed }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(form.Results[0].Faults), func(f resolve.Fault) bool { return f.Kind == resolve.NotPrepared })
}

// reportStaleness gives the module's one finding, if this is the first statement that shows it.
func reportStaleness(pass *rule.Pass, q *queries.Query) {
	usage, statements := q.Usage()
	stale := usage.Staleness()
	if statements[stale.First].Call != q.Route.ID() {
		return
	}
	pass.Report(q.AtCall(pass, fmt.Sprintf(
		"the schema looks behind the code: %d statements, such as this, name columns that it has never had (%s); commit the missing migrations, or name them in the schema setting",
		stale.Statements, listed(stale.Columns))))
}

// maxListed keeps the message to a few lines.
const maxListed = 8

func listed(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}
