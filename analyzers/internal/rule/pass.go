package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// A Pass is one rule at work on one package.
type Pass struct {
	*analysis.Pass

	rule     *Rule
	audience Audience
	files    source.Files
	findings []Finding
	failures incomplete.Log
}

// A Finding is one mistake.
type Finding struct {
	At      ast.Node
	Message string    // lower case; the style guide's IDs are appended
	Escape  token.Pos // where a leaked value gets away
	Remedy  Remedy
}

// Report records a finding, unless the rule is silent in its file.
// Of several findings that start at one place, the first stands.
func (p *Pass) Report(f Finding) {
	if f.At != nil && p.ReportsAt(f.At.Pos()) {
		p.findings = append(p.findings, f)
	}
}

// ReportsAt reports whether the rule speaks in the file that contains pos.
func (p *Pass) ReportsAt(pos token.Pos) bool { return p.reportsIn(p.files.At(pos)) }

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

// EachFunc checks each function, literals included, in the files where the rule
// speaks. A failure on one does not stop the rest. It needs bodies.Analyzer in Requires.
func (p *Pass) EachFunc(check func(*ssa.Function)) {
	for _, fn := range p.ResultOf[bodies.Analyzer].(*bodies.Package).Funcs {
		p.Visit(fn, func() { check(fn) })
	}
}

// Visit runs check if the rule speaks in fn, and records a failure there if it panics.
func (p *Pass) Visit(fn *ssa.Function, check func()) {
	if !fn.Pos().IsValid() { // the package initializer spans the files
		p.failures.Guard(p.files[0].Package, check)
	} else if p.ReportsAt(fn.Pos()) {
		p.failures.Guard(fn.Pos(), check)
	}
}

// Line returns the line of pos, for a message.
func (p *Pass) Line(pos token.Pos) int {
	if file := p.files.At(pos); file != nil {
		return file.Line(pos)
	}
	return p.Fset.PositionFor(pos, false).Line
}

// flush reports the findings that no comment suppresses.
func (p *Pass) flush() Used {
	used := Used{}
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.At.Pos(), b.At.Pos()) })
	for _, f := range slices.CompactFunc(p.findings, func(a, b Finding) bool { return a.At.Pos() == b.At.Pos() }) {
		ignores := p.ignoresAt(f.At.Pos())
		for _, ignore := range ignores {
			used[ignore] = true
		}
		if len(ignores) == 0 {
			p.Pass.Report(p.diagnostic(f))
		}
	}
	return used
}

// ignoresAt returns the comments that suppress the rule's finding at pos.
func (p *Pass) ignoresAt(pos token.Pos) []*source.Ignore {
	return slices.DeleteFunc(p.files.At(pos).IgnoresAt(pos), func(ignore *source.Ignore) bool { return p.rule.Match(ignore.Selectors...) == NoMatch })
}

// IsSuppressed reports whether a comment asks the rule to leave the code at pos alone.
func (p *Pass) IsSuppressed(pos token.Pos) bool {
	return len(p.ignoresAt(pos)) > 0 || p.files.At(pos).Nolint(pos)
}

func (p *Pass) diagnostic(f Finding) analysis.Diagnostic {
	if f.Remedy.Advice != "" {
		f.Message += "; " + f.Remedy.Advice
	}
	diagnostic := analysis.Diagnostic{Pos: f.At.Pos(), End: f.At.End(), Message: f.Message + p.rule.Citation(), URL: p.rule.Analyzer.URL}
	if f.Escape.IsValid() {
		diagnostic.Related = []analysis.RelatedInformation{{Pos: f.Escape, Message: "gets away here"}}
	}
	if !p.files.At(f.At.Pos()).Cgo {
		diagnostic.SuggestedFixes = f.Remedy.fixes(p.audience)
	}
	return diagnostic
}
