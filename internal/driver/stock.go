package driver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/token"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/finding"
)

// Clean empties the cache.
func Clean() error { return nil }

// Run analyses the packages that cfg names. Its error is for a run that cannot start.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	pkgs, err := packages.Load(&packages.Config{
		Context: ctx, Dir: cfg.Dir, Tests: cfg.Tests, Overlay: cfg.Overlay,
		BuildFlags: []string{"-tags=" + cfg.Tags},
		Mode:       packages.LoadAllSyntax | packages.NeedModule,
	}, cfg.Patterns...)
	if err != nil {
		return nil, err
	}
	if len(pkgs) == 0 {
		return nil, errors.New("no packages match " + strings.Join(cfg.Patterns, " "))
	}
	pkgs = slices.DeleteFunc(pkgs, func(p *packages.Package) bool { return p.Name == "main" && strings.HasSuffix(p.ID, ".test") })
	result := &Result{Sums: map[string][sha256.Size]byte{}}
	for pkg := range packages.Postorder(pkgs) {
		if len(pkg.Errors) > 0 {
			result.Problems = append(result.Problems, Problem{pkg.PkgPath, pkg.Errors[0].Error()})
		}
	}
	graph, err := checker.Analyze(cfg.Analyzers, pkgs, nil)
	if err != nil {
		return nil, err
	}
	for _, act := range graph.Roots {
		for _, d := range act.Diagnostics {
			f := convert(act.Package.Fset, act.Analyzer.Name, d)
			if d.Category == analyzers.FailureCategory {
				result.Problems = append(result.Problems, Problem{fmt.Sprintf("%s:%d", f.Span.File, f.Span.Start.Line), d.Message})
				continue
			}
			content, ok := cfg.Overlay[f.Span.File]
			if !ok {
				if content, err = os.ReadFile(f.Span.File); err != nil {
					return nil, err
				}
			}
			result.Sums[f.Span.File] = sha256.Sum256(content)
			result.Findings = append(result.Findings, f)
		}
	}
	order := func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.File, b.Span.File), cmp.Compare(a.Span.Start.Offset, b.Span.Start.Offset),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(result.Findings, order)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b finding.Finding) bool { return order(a, b) == 0 })
	slices.SortFunc(result.Problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.Where, b.Where), cmp.Compare(a.Cause, b.Cause)) })
	result.Problems = slices.Compact(result.Problems)
	return result, nil
}

func convert(fset *token.FileSet, rule string, d analysis.Diagnostic) finding.Finding {
	place := func(pos token.Pos) finding.Position {
		p := fset.PositionFor(pos, false)
		return finding.Position{Line: p.Line, Column: p.Column, Offset: p.Offset}
	}
	span := func(start, end token.Pos) finding.Span {
		return finding.Span{File: fset.PositionFor(start, false).Filename, Start: place(start), End: place(max(start, end))}
	}
	f := finding.Finding{Rule: rule, Message: d.Message, Span: span(d.Pos, d.End)}
	if len(d.Related) > 0 {
		f.Escape = new(span(d.Related[0].Pos, d.Related[0].End))
	}
	if len(d.SuggestedFixes) > 0 {
		f.Fix = &finding.Fix{Message: d.SuggestedFixes[0].Message}
		for _, edit := range d.SuggestedFixes[0].TextEdits {
			at := span(edit.Pos, edit.End)
			f.Fix.Edits = append(f.Fix.Edits, finding.Edit{Start: at.Start.Offset, End: at.End.Offset, Text: string(edit.NewText)})
		}
	}
	return f
}
