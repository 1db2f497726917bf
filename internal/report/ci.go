package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// notAnalysed stands where a finding has the name of its rule.
const notAnalysed = "notanalysed"

// inCheckout returns the report with paths relative to the top of the CI job's
// checkout, which is how GitHub and GitLab find the files of a nested module.
func (r *Report) inCheckout() *Report {
	moved := *r
	for _, variable := range []string{"GITHUB_WORKSPACE", "CI_PROJECT_DIR"} {
		if top := os.Getenv(variable); top != "" && project.Within(top, r.Dir) {
			moved.Dir = top
		}
	}
	return &moved
}

// problemPath returns the file of a problem, or "" if it has none that CI can show.
func (r *Report) problemPath(problem driver.Problem) string {
	if problem.File == "" || !project.Within(r.Dir, problem.File) {
		return ""
	}
	return project.Relative(r.Dir, problem.File)
}

// fingerprints returns a distinct name for each finding that survives moved lines.
func (r *Report) fingerprints() []string {
	prints, seen := make([]string, len(r.Findings)), baseline.Baseline{}
	files := sources.New(r.Contents)
	for i, f := range r.Findings {
		entry := baseline.Identify(f, r.Dir, files)
		seen[entry]++
		prints[i] = fingerprint(fmt.Sprintf("%s %d", entry, seen[entry]))
	}
	return prints
}

func fingerprint(identity string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(identity)))
}

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes workflow commands, which become annotations. GitHub shows ten of each level
// for a step, so the problems come first. Its log shows only the message, so that has the place too.
func github(w io.Writer, r *Report) error {
	r = r.inCheckout()
	var out strings.Builder
	for _, problem := range r.Problems {
		out.WriteString("::error ")
		if path := r.problemPath(problem); path != "" {
			fmt.Fprintf(&out, "file=%s,line=%d,", githubProperty.Replace(path), problem.Line)
		}
		fmt.Fprintf(&out, "title=pgxlint (%s)::%s\n", notAnalysed, githubData.Replace(Describe(problem)))
	}
	for _, f := range r.Findings {
		start, end := f.Span.Start, f.Span.End
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", level(r.rule(f)), githubProperty.Replace(r.path(f.Span)), start.Line, end.Line)
		if start.Line == end.Line { // GitHub takes columns only then
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", start.Column, end.Column)
		}
		fmt.Fprintf(&out, ",title=pgxlint (%s)::%s\n", f.Rule, githubData.Replace(r.line(f, message(f))))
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
	issues, prints := []gitlabIssue{}, r.fingerprints()
	for _, problem := range r.Problems {
		issue := gitlabIssue{Description: Describe(problem), CheckName: notAnalysed, Fingerprint: fingerprint(Describe(problem)), Severity: "blocker"}
		issue.Location.Path, issue.Location.Lines.Begin = cmp.Or(r.problemPath(problem), "."), max(problem.Line, 1) // GitLab needs a place
		issues = append(issues, issue)
	}
	for i, f := range r.Findings {
		issue := gitlabIssue{Description: message(f), CheckName: f.Rule, Fingerprint: prints[i], Severity: "minor"}
		if isBug(r.rule(f)) {
			issue.Severity = "major"
		}
		issue.Location.Path, issue.Location.Lines.Begin = r.path(f.Span), f.Span.Start.Line
		issues = append(issues, issue)
	}
	return writeJSON(w, issues)
}
