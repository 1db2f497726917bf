package driver

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/secrets"
)

// add records a diagnostic as a finding or a failure.
func (v *verdict) add(fset *token.FileSet, rule string, d analysis.Diagnostic) {
	f := finding.Finding{Rule: rule, Message: d.Message, Span: spanOf(fset, d.Pos, d.End)}
	if d.Category == analyzers.FailureCategory {
		v.Failures = append(v.Failures, Problem{fmt.Sprintf("%s:%d", f.Span.File, f.Span.Start.Line), d.Message, f.Span.File, f.Span.Start.Line})
		return
	}
	for _, related := range d.Related {
		step := finding.Step{Span: spanOf(fset, related.Pos, related.End), Message: related.Message}
		if f.Steps = append(f.Steps, step); step.Message == analyzers.EscapeMessage {
			f.Escape = &step.Span
		}
	}
	if len(d.SuggestedFixes) > 0 {
		f.Fix = &finding.Fix{Message: d.SuggestedFixes[0].Message}
		for _, edit := range d.SuggestedFixes[0].TextEdits {
			span := spanOf(fset, edit.Pos, edit.End)
			f.Fix.Edits = append(f.Fix.Edits, finding.Edit{Start: span.Start.Offset, End: span.End.Offset, Text: string(edit.NewText)})
		}
		slices.SortStableFunc(f.Fix.Edits, func(a, b finding.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	}
	v.Findings = append(v.Findings, f)
}

func (v *verdict) count(fset *token.FileSet, resources []analyzers.Resource) {
	for _, r := range resources {
		resource := finding.Resource{Kind: r.Kind, Span: spanOf(fset, r.At, r.At)}
		if r.Lost.IsValid() {
			resource.Lost = &finding.Step{Span: spanOf(fset, r.Lost, r.Lost), Message: r.Reason}
		}
		v.Resources = append(v.Resources, resource)
	}
}

func spanOf(fset *token.FileSet, start, end token.Pos) finding.Span {
	from, to := fset.PositionFor(start, false), fset.PositionFor(max(start, end), false)
	return finding.Span{
		File:  from.Filename,
		Start: finding.Position{Line: from.Line, Column: from.Column, Offset: from.Offset},
		End:   finding.Position{Line: to.Line, Column: to.Column, Offset: to.Offset},
	}
}

// result gathers the outcomes.
func (r *run) result() (*Result, error) {
	result := &Result{LeftOut: r.graph.LeftOut, Contents: map[string][]byte{}, untraced: r.untraced, Problems: r.causes()}
	for _, u := range r.units {
		o := u.outcome()
		if plain := r.plainOf(u); plain == nil || plain.outcome().err == nil { // or its passwords are not known
			result.Findings = append(result.Findings, u.verdict().Findings...)
			result.Resources = append(result.Resources, u.verdict().Resources...)
		}
		if o.Flow != nil {
			result.flows = append(result.flows, secrets.Flow{Dir: u.Dir, Graph: o.Flow})
		}
		result.Problems = append(result.Problems, u.verdict().Failures...)
		if u.Root {
			result.IllTyped = append(result.IllTyped, o.Diagnosis.IllTyped...)
			result.Checked = append(result.Checked, slices.DeleteFunc(u.Paths(), func(path string) bool { return !u.Concerns(path) })...)
		}
	}
	if len(result.Problems) == 0 && len(result.IllTyped) > 0 { // no known error leads here, and yet it must not pass for clean
		result.Problems = []Problem{{Where: result.IllTyped[0], Cause: "not analysed: this code does not type-check"}}
	}
	for i, problem := range result.Problems {
		result.Problems[i].Where, result.Problems[i].Cause = r.presentable(problem.Where), r.presentable(problem.Cause)
	}
	result.sort()

	for _, f := range result.Findings {
		for _, step := range append([]finding.Step{{Span: f.Span}}, f.Steps...) {
			file, err := r.graph.Files.Read(step.Span.File)
			if err != nil {
				return nil, err
			}
			result.Contents[step.Span.File] = file.Content
		}
	}
	return result, nil
}

// Merge returns the results of several runs as one.
func Merge(results ...*Result) *Result {
	all := &Result{Contents: map[string][]byte{}}
	for _, result := range results {
		all.Findings = append(all.Findings, result.Findings...)
		all.Resources = append(all.Resources, result.Resources...)
		all.Problems = append(all.Problems, result.Problems...)
		all.IllTyped = append(all.IllTyped, result.IllTyped...)
		all.LeftOut = append(all.LeftOut, result.LeftOut...)
		all.Checked = append(all.Checked, result.Checked...)
		all.flows = append(all.flows, result.flows...)
		all.untraced = all.untraced || result.untraced
		maps.Copy(all.Contents, result.Contents)
	}
	all.sort()
	return all
}

// sort also drops what is there twice.
func (r *Result) sort() {
	slices.SortStableFunc(r.Findings, compareFindings)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b finding.Finding) bool { return compareFindings(a, b) == 0 })
	slices.SortStableFunc(r.Resources, compareResources)
	r.Resources = slices.CompactFunc(r.Resources, func(a, b finding.Resource) bool { return compareResources(a, b) == 0 })
	slices.SortFunc(r.Problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.Where, b.Where), cmp.Compare(a.Cause, b.Cause)) })
	r.Problems = slices.CompactFunc(r.Problems, func(a, b Problem) bool { return a.Where == b.Where && a.Cause == b.Cause })
	named := map[string]bool{}
	r.Problems = slices.DeleteFunc(r.Problems, func(p Problem) (isRepeat bool) {
		isRepeat, named[p.Cause] = named[p.Cause], strings.Contains(p.Cause, analyzers.SettingsFault)
		return isRepeat
	})
	r.IllTyped = slices.Compact(slices.Sorted(slices.Values(r.IllTyped)))
	slices.SortFunc(r.LeftOut, func(a, b load.Constrained) int { return cmp.Compare(a.File, b.File) })
	r.LeftOut = slices.Compact(r.LeftOut)
}

func compareFindings(a, b finding.Finding) int {
	return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
}

func compareResources(a, b finding.Resource) int {
	return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Kind, b.Kind))
}

func compareSpans(a, b finding.Span) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start.Offset, b.Start.Offset))
}

// problem places a package's problem at the top of its first file.
func (u *unit) problem(cause string) Problem {
	problem := Problem{Where: u.Path, Cause: cause}
	if len(u.Files) > 0 {
		problem.File, problem.Line = u.Paths()[0], 1
	}
	return problem
}

// presentable makes a message one line, with short paths and no password.
func (r *run) presentable(message string) string {
	message = analyzers.Redact(message)
	if dir := r.graph.Dir; filepath.Dir(dir) != dir {
		message = strings.ReplaceAll(message, dir+string(filepath.Separator), "")
	}
	return strings.Join(strings.Fields(message), " ")
}
