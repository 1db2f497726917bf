package queries

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// Requires is what a rule needs for [Report].
var Requires = []*analysis.Analyzer{Analyzer}

// Of returns the queries, to a rule that requires [Analyzer].
func Of(pass *rule.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// Report reports what check finds in each query. What a callee's own statement already has wrong is the callee's.
// A schema that is behind the code is no evidence.
func Report(pass *rule.Pass, check func(*Query) []rule.Finding) {
	for _, q := range Of(pass).Queries {
		pass.Visit(q.Call.Parent(), func() {
			findings := check(q)
			if len(findings) > 0 && q.IsOnStaleTable() {
				findings = check(q.withoutSchema())
			}
			if len(findings) == 0 || slices.ContainsFunc(q.Inner, func(inner *Query) bool { return len(check(inner)) > 0 }) || q.isMeantToFail(pass) {
				return
			}
			for _, finding := range findings {
				finding.Covered = append(finding.Covered, q.Call.Pos(), pass.Syntax(q.Call).Pos())
				pass.Report(finding)
			}
		})
	}
}

// AtCall returns a finding at the call that sends the query, with the callees that it goes through.
func (q *Query) AtCall(pass *rule.Pass, message string) rule.Finding {
	finding := rule.Finding{Message: message}
	if q.Call != nil {
		finding.At, finding.Steps = pass.CalleeName(q.Call), q.pkg.Steps(pass, q.Route)
	}
	return finding
}

// Steps returns the calls of a route that has more than one.
func (p *Package) Steps(pass *rule.Pass, way route.Route) (steps []rule.Step) {
	if way == way.First() {
		return nil
	}
	for i, hop := range p.Routes.Hops(pass.Fset, p.View, moduleview.Call{}, way) {
		steps = append(steps, rule.Step{Pos: hop.Pos, Message: hop.String(), InCallee: i > 0})
	}
	return steps
}

// StepAt returns a step in a file that the host need not have read.
func StepAt(pass *rule.Pass, at token.Position, message string) rule.Step {
	return rule.Step{Pos: route.FarPos(pass.Fset, at), Message: message, InCallee: true}
}

// StepIn is [StepAt] for a place in a migration.
func StepIn(pass *rule.Pass, at schema.Place, message string) rule.Step {
	return StepAt(pass, token.Position{Filename: at.File, Line: at.Line, Column: at.Column}, message)
}

// A Fault is one that a query has whenever its text has the piece at fault.
type Fault struct {
	resolve.Fault

	part         *symbolic.Part
	offset, size int
}

// Faults returns those that faultsOf finds in every form which has the piece that they are in.
func (q *Query) Faults(faultsOf func(*Form) []resolve.Fault) (certain []Fault) {
	byForm := make([][]Fault, len(q.Forms))
	for i, form := range q.Forms {
		for _, fault := range faultsOf(form) {
			word := sqltext.TokenAt(form.Text, fault.At)
			part, offset := form.Variant.At(form.InTemplate(word.Start))
			byForm[i] = append(byForm[i], Fault{fault, part, offset, word.End - word.Start})
		}
	}
	for _, fault := range slices.Concat(byForm...) {
		isSame := func(other Fault) bool { return other.part == fault.part && other.offset == fault.offset }
		inAll := !slices.ContainsFunc(certain, isSame)
		for i, form := range q.Forms {
			inAll = inAll && (!slices.Contains(form.Variant, fault.part) || slices.ContainsFunc(byForm[i], isSame))
		}
		if inAll {
			certain = append(certain, fault)
		}
	}
	return certain
}

// AtFault returns a finding at the fault's spot in its literal; or else at the call, with a step into an embedded file.
func (q *Query) AtFault(pass *rule.Pass, fault Fault, message string) rule.Finding {
	part := fault.part.Original()
	if site, ok := q.pkg.Parts[part]; ok && part.Kind == symbolic.Constant {
		if at, literal := locate(pass, site, site.Offset+fault.offset, fault.size); at != nil && pass.ReportsAt(at.Pos()) {
			return rule.Finding{At: at, Message: message, Covered: []token.Pos{literal.Pos(), literal.End()}}
		}
	}
	finding := q.AtCall(pass, message)
	if part.Kind == symbolic.Embedded {
		file, _ := q.pkg.View.File(part.File())
		before := file.Text[:fault.offset]
		at := token.Position{Filename: file.Path, Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndex(before, "\n")}
		finding.Steps = append(finding.Steps, StepAt(pass, at, "the fault is here"))
	}
	return finding
}

// isMeantToFail reports whether a test sends the query, and does not take its failure for one of the test's.
func (q *Query) isMeantToFail(pass *rule.Pass) bool {
	return pass.InTest(q.Call.Pos()) && !failureEndsTest(q.Call, q.pkg.Routes, q.Readers)
}
