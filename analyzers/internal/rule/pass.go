package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// A Pass is one rule at work on one package.
type Pass struct {
	*analysis.Pass

	Gaps incomplete.Log // what the rule itself could not check

	rule     *Rule
	audience Audience
	standing horizon.Standing
	files    source.Files
	findings []Finding
}

// Report records a finding, unless the rule is silent in its file.
// Of several findings that start at one place, the first stands.
func (p *Pass) Report(f Finding) {
	if f.At != nil && p.ReportsAt(f.At.Pos()) {
		p.findings = append(p.findings, f)
	}
}

// ReportsAt reports whether the rule speaks in the code at pos.
func (p *Pass) ReportsAt(pos token.Pos) bool {
	file := p.files.At(pos)
	return p.reportsIn(file) && !file.IsIllTyped(pos)
}

func (p *Pass) reportsIn(file *source.File) bool {
	return file != nil && !file.Generated && (!file.Test || p.rule.Group == Bug)
}

// ReportedFiles returns the files in which the rule speaks.
func (p *Pass) ReportedFiles() []*ast.File {
	var files []*ast.File
	for _, file := range p.files {
		if p.reportsIn(file) {
			files = append(files, file.File)
		}
	}
	return files
}

// InTest reports whether pos is in test code.
func (p *Pass) InTest(pos token.Pos) bool { return p.files.InTest(pos) }

// Visit runs check if the rule speaks in fn, and records a failure there if it panics.
func (p *Pass) Visit(fn *ssa.Function, check func()) {
	if !fn.Pos().IsValid() { // the package initializer spans the files
		p.Gaps.Guard(p.files[0].Package, check)
	} else if p.ReportsAt(fn.Pos()) {
		p.Gaps.Guard(fn.Pos(), check)
	}
}

// Line returns the line of pos, for a message.
func (p *Pass) Line(pos token.Pos) int {
	if file := p.files.At(pos); file != nil {
		return file.Line(pos)
	}
	return p.Fset.PositionFor(pos, false).Line
}

// flush reports the findings and the gaps that no comment covers.
func (p *Pass) flush() Result {
	result := Result{Used: map[*source.Ignore]bool{}, Complete: len(p.Gaps.Gaps()) == 0 && !p.standing.ReachesDamage}
	report := func(d analysis.Diagnostic, ignores []*source.Ignore) {
		for _, ignore := range ignores {
			result.Used[ignore] = true
		}
		if len(ignores) == 0 {
			p.Pass.Report(d)
		}
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.At.Pos(), b.At.Pos()) })
	for _, f := range slices.CompactFunc(p.findings, func(a, b Finding) bool { return a.At.Pos() == b.At.Pos() }) {
		var ignores []*source.Ignore
		for _, pos := range append(f.Covered, f.At.Pos()) {
			ignores = append(ignores, p.ignoresAt(pos, p.rule, ByAll)...)
		}
		report(p.diagnostic(f), ignores)
	}
	for _, gap := range p.Gaps.Gaps() {
		d := analysis.Diagnostic{Pos: gap.Pos, Category: FailureCategory, Message: "not analysed: " + gap.Reason}
		if file := p.files.At(gap.Pos); file != nil && !file.Generated && !strings.HasPrefix(gap.Reason, incomplete.OfSettings) {
			d.Message += "; to accept that, write //pgxlint:ignore " + NotAnalysed.Name + " and a reason on this line"
		}
		report(d, p.ignoresAt(gap.Pos, NotAnalysed, ByName))
	}
	return result
}

// ignoresAt returns the comments that cover pos and name a rule at least so narrowly.
func (p *Pass) ignoresAt(pos token.Pos, r *Rule, least Match) []*source.Ignore {
	file := p.files.At(pos)
	if file == nil {
		return nil
	}
	return slices.DeleteFunc(file.IgnoresAt(pos), func(ignore *source.Ignore) bool { return r.Match(ignore.Selectors...) < least })
}

// IsSuppressed reports whether a comment asks the rule to leave the code at pos alone.
func (p *Pass) IsSuppressed(pos token.Pos) bool {
	return len(p.ignoresAt(pos, p.rule, ByAll)) > 0 || p.files.At(pos).Nolint(pos)
}
