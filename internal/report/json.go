package report

import (
	"io"

	"github.com/pgxlint/pgxlint/analyzers"
)

type jsonFinding struct {
	Rule       string     `json:"rule"`
	Group      string     `json:"group"`
	File       string     `json:"file"`
	Line       int        `json:"line"`
	Column     int        `json:"column"`
	EndLine    int        `json:"end_line"`
	EndColumn  int        `json:"end_column"`
	Message    string     `json:"message"`
	EscapeLine int        `json:"escape_line,omitempty"`
	Steps      []jsonStep `json:"steps"`
	Fixable    bool       `json:"fixable"`
	URL        string     `json:"url"`
}

type jsonStep struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

func jsonArray(w io.Writer, r *Report) error {
	items := make([]jsonFinding, len(r.Findings))
	for i, f := range r.Findings {
		items[i] = jsonFinding{
			Rule: f.Rule, Group: string(r.rule(f).Group), File: r.path(f.Span),
			Line: f.Span.Start.Line, Column: f.Span.Start.Column, EndLine: f.Span.End.Line, EndColumn: f.Span.End.Column,
			Message: message(f), Fixable: f.Fix != nil, URL: analyzers.URL(r.rule(f)), Steps: []jsonStep{},
		}
		for _, step := range f.Steps {
			items[i].Steps = append(items[i].Steps, jsonStep{r.path(step.Span), step.Span.Start.Line, step.Span.Start.Column, analyzers.Redact(step.Message)})
		}
		if f.Escape != nil {
			items[i].EscapeLine = f.Escape.Start.Line
		}
	}
	return writeJSON(w, items)
}
