// Package report writes findings for people and for CI systems.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Report is the outcome of a run, with what is needed to present it.
type Report struct {
	*driver.Result
	Rules   []*analyzers.Rule // those that ran
	Dir     string            // what paths are relative to
	Version string            // of pgxlint
}

// A Format writes a report.
type Format func(io.Writer, *Report) error

// Formats holds the formats by name.
var Formats = map[string]Format{"text": text, "json": jsonArray, "sarif": sarifLog, "github": github, "gitlab": gitlab}

// ForCI names the formats that also hold what was not analysed.
var ForCI = []string{"sarif", "github", "gitlab"}

func (r *Report) path(span finding.Span) string { return project.Relative(r.Dir, span.File) }

// place returns file:line:column, fit to print.
func (r *Report) place(span finding.Span) string {
	return fmt.Sprintf("%s:%d:%d", Printable(r.path(span)), span.Start.Line, span.Start.Column)
}

// line returns a finding as file:line:column: message (rule).
func (r *Report) line(f finding.Finding, message string) string {
	return fmt.Sprintf("%s: %s (%s)", r.place(f.Span), message, f.Rule)
}

// rule returns the rule that made a finding.
func (r *Report) rule(f finding.Finding) *analyzers.Rule {
	for _, rule := range r.Rules {
		if rule.Name == f.Rule {
			return rule
		}
	}
	return analyzers.Audit
}

func isBug(rule *analyzers.Rule) bool { return rule.Group == analyzers.Bug }

// level is a rule's severity, in the words of SARIF and GitHub.
func level(rule *analyzers.Rule) string {
	if isBug(rule) {
		return "error"
	}
	return "warning"
}

func message(f finding.Finding) string { return analyzers.Redact(f.Message) }

// Describe says what was not analysed, and why.
func Describe(problem driver.Problem) string {
	return analyzers.Redact(problem.Where + ": " + problem.Cause)
}

// Printable escapes the characters that would break a line or control a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, c := range text {
		if unicode.IsGraphic(c) {
			safe.WriteRune(c)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return safe.String()
}

func text(w io.Writer, r *Report) error {
	var out strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintln(&out, r.line(f, Printable(message(f))))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writeJSON[T any](w io.Writer, items []T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(items)
}
