package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pgxlint/pgxlint/internal/baseline"
)

// inCheckout returns the report with paths relative to the top of the CI job's
// checkout, which is how GitHub and GitLab find the files of a nested module.
func (r *Report) inCheckout() *Report {
	moved := *r
	for _, variable := range []string{"GITHUB_WORKSPACE", "CI_PROJECT_DIR"} {
		if below, err := filepath.Rel(os.Getenv(variable), r.Dir); err == nil && filepath.IsLocal(below) {
			moved.Dir = os.Getenv(variable)
		}
	}
	return &moved
}

// fingerprints returns a distinct name for each finding that survives moved lines.
func (r *Report) fingerprints() []string {
	prints, seen := make([]string, len(r.Findings)), baseline.Baseline{}
	for i, f := range r.Findings {
		entry := baseline.Identify(f, r.Dir, r.Sources)
		seen[entry]++
		prints[i] = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s %d", entry, seen[entry])))
	}
	return prints
}

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes workflow commands, which become annotations.
func github(w io.Writer, r *Report) error {
	r = r.inCheckout()
	var out strings.Builder
	for _, f := range r.Findings {
		start, end := f.Span.Start, f.Span.End
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", level(r.rule(f)), githubProperty.Replace(r.path(f.Span)), start.Line, end.Line)
		if start.Line == end.Line { // GitHub takes columns only then
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", start.Column, end.Column)
		}
		fmt.Fprintf(&out, ",title=pgxlint (%s)::%s\n", f.Rule, githubData.Replace(message(f)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// gitlab writes a Code Quality report.
func gitlab(w io.Writer, r *Report) error {
	r = r.inCheckout()
	issues, prints := make([]gitlabIssue, len(r.Findings)), r.fingerprints()
	for i, f := range r.Findings {
		issue := gitlabIssue{Description: message(f), CheckName: f.Rule, Fingerprint: prints[i], Severity: "minor"}
		if isBug(r.rule(f)) {
			issue.Severity = "major"
		}
		issue.Location.Path, issue.Location.Lines.Begin = r.path(f.Span), f.Span.Start.Line
		issues[i] = issue
	}
	return writeJSON(w, issues)
}
