package queries

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// A Flaw is what is wrong with one destination.
type Flaw struct {
	Index   int // of its column
	Message string
	Steps   []rule.Step
}

// ReportFlaws reports those that flawsOf finds in every reading by a reader. One of several readers may be for another of the query's forms.
func ReportFlaws(pass *rule.Pass, flawsOf func(*Query, *symbolic.Reader, []Target) []Flaw) {
	Report(pass, func(q *Query) (findings []rule.Finding) {
		for _, reader := range q.Readers {
			var agreed []Flaw
			for i, reading := range q.Readings(reader) {
				flaws := flawsOf(q, reader, reading.Targets)
				if i == 0 {
					agreed = flaws
				}
				agreed = slices.DeleteFunc(agreed, func(flaw Flaw) bool {
					return !slices.ContainsFunc(flaws, func(other Flaw) bool { return other.Message == flaw.Message })
				})
			}
			for _, flaw := range agreed {
				findings = append(findings, q.atDestination(pass, reader, flaw))
			}
		}
		return findings
	})
}

// atDestination returns a finding where a destination is written, if that is in this package.
func (q *Query) atDestination(pass *rule.Pass, reader *symbolic.Reader, flaw Flaw) rule.Finding {
	finding := q.AtReader(pass, reader, flaw.Message)
	if list, ok := q.pkg.Lists[reader.Dests]; ok && pass.ReportsAt(list.Instr.Pos()) {
		finding = q.At(pass, list.Instr, flaw.Message)
		if written := list.Arguments(pass); written != nil {
			finding.At = written[flaw.Index]
		}
	}
	finding.Steps = append(finding.Steps, flaw.Steps...)
	return finding
}

// AtReader returns a finding at the call that reads the query's rows, if that is in the same function; or else at the query's call.
func (q *Query) AtReader(pass *rule.Pass, reader *symbolic.Reader, message string) rule.Finding {
	if call := q.pkg.Routes.Instruction(reader.Route); call != nil && q.Call != nil && ssautil.DeclarationOf(call.Parent()) == ssautil.DeclarationOf(q.Call.Parent()) && call != q.Call {
		finding := q.At(pass, call, message)
		finding.Steps = append(finding.Steps, q.pkg.Steps(pass, reader.Route)...)
		return finding
	}
	finding := q.AtCall(pass, message)
	finding.Steps = q.pkg.Steps(pass, reader.Route)
	return finding
}

// At returns a finding at a call that reads the query's rows, with a step to the query if that is elsewhere.
func (q *Query) At(pass *rule.Pass, call ssa.Instruction, message string) rule.Finding {
	finding := rule.Finding{At: pass.CalleeName(call), Message: message}
	if syntax := pass.Syntax(call); syntax != nil {
		finding.Covered = append(finding.Covered, syntax.Pos())
		if q.Call != nil && (q.Call.Pos() < syntax.Pos() || q.Call.Pos() > syntax.End()) {
			finding.Steps = []rule.Step{{Pos: pass.Syntax(q.Call).Pos(), Message: route.Describe(q.Call).Caller + " sends the statement"}}
		}
	}
	return finding
}
