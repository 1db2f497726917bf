// Package sqlschema reports SQL that does not fit the schema which the project's migrations build.
package sqlschema

import (
	_ "embed"
	"fmt"
	"go/token"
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
	reportStaleness(pass)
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

// reportStaleness gives one finding in each file that shows it. One for the module
// would be lost with a file that is excluded, generated, or not among the packages of the run.
func reportStaleness(pass *rule.Pass) {
	first := map[*token.File]*queries.Query{}
	for _, q := range queries.Of(pass).Queries {
		pass.Visit(q.Call.Parent(), func() {
			file := pass.Fset.File(q.Call.Pos())
			if (first[file] == nil || q.Call.Pos() < first[file].Call.Pos()) && !pass.InTest(q.Call.Pos()) &&
				lacksColumn(q) && !slices.ContainsFunc(q.Inner, lacksColumn) && q.IsOnStaleTable() {
				first[file] = q
			}
		})
	}
	for _, q := range first {
		usage, _ := q.Usage()
		pass.Report(q.AtCall(pass, fmt.Sprintf(
			"the schema looks behind the code: %d statements, such as this, name columns that it has never had (%s); commit the missing migrations, or name them in the schema setting",
			usage.Staleness().Statements, listed(usage.Staleness().Columns))))
	}
}

func lacksColumn(q *queries.Query) bool {
	return slices.ContainsFunc(q.Faults(faultsOf), func(fault queries.Fault) bool { return fault.Kind == resolve.Lacking })
}

// maxListed keeps the message to a few lines.
const maxListed = 8

func listed(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}
