package report_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/report"
)

// render writes the findings, which are in a file with the code.
func render(t *testing.T, format report.Format, code string, findings ...finding.Finding) string {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "p.go")
	for i := range findings {
		findings[i].Span.File = path
		if findings[i].Escape != nil {
			findings[i].Escape.File = path
		}
	}
	var out strings.Builder
	r := &report.Report{Result: &driver.Result{Findings: findings, Contents: map[string][]byte{path: []byte(code)}}, Dir: dir}
	if err := format(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func span(line, start, end int) finding.Span {
	return finding.Span{Start: finding.Position{Line: line, Column: start}, End: finding.Position{Line: line, Column: end}}
}

func TestTerminalMarksTheSpanAndTheEscape(t *testing.T) {
	got := render(t, report.Terminal, "\t数据 := Begin()\r\n\treturn err\r\n",
		finding.Finding{Rule: "txleak", Message: "leaks", Span: span(1, 12, 19), Escape: new(span(2, 2, 8))})
	const want = `p.go:1:12: leaks (txleak)
    1 |     数据 := Begin()
      |             ^^^^^^^
    2 |     return err
      |     ------ gets away here
`
	if !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestTerminalClipsLongLinesAndOutlivesChangedFiles(t *testing.T) {
	padding := strings.Repeat("x", 5000)
	got := render(t, report.Terminal, padding+"HERE"+padding, finding.Finding{Span: span(1, 5001, 5005)}, finding.Finding{Span: span(9, 3, 7)})
	if !strings.Contains(got, "xHEREx") || len(got) > 1000 {
		t.Errorf("got:\n%s", got)
	}
}

func TestMessagesStayText(t *testing.T) {
	f := finding.Finding{Rule: "r", Message: "5%\n::error::{0} [a](b) postgres://u:hunter2@h/d", Span: span(1, 1, 2)}
	for name, want := range map[string]string{
		"text":   `5%\n::error::{0}`,
		"json":   `5%\n::error::{0}`,
		"gitlab": `5%\n::error::{0}`,
		"github": "5%25%0A::error::{0}",
		"sarif":  `{{0}} [a\\](b)`,
	} {
		if got := render(t, report.Formats[name], "x", f); !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestFingerprintsAreDistinctAndSurviveMoves(t *testing.T) {
	prints := func(above string) []string {
		first := 2 + len(above)
		out := render(t, report.Formats["gitlab"], "package p\n"+above+"var _ = x\nvar _ = x\n",
			finding.Finding{Span: span(first, 9, 10)}, finding.Finding{Span: span(first+1, 9, 10)})
		return regexp.MustCompile(`[0-9a-f]{32}`).FindAllString(out, -1)
	}
	if before, after := prints(""), prints("\n\n"); before[0] == before[1] || before[0] != after[0] || before[1] != after[1] {
		t.Errorf("before %q, after %q", before, after)
	}
}

func TestRuleDescriptionsFitGitHub(t *testing.T) {
	long := &analyzers.Rule{Name: "long", Page: "Short.\n\n## Why\n\n" + strings.Repeat("It goes on. ", 200), Analyzer: analyzers.Rules()[0].Analyzer}
	var out strings.Builder
	if err := report.Formats["sarif"](&out, &report.Report{Result: &driver.Result{}, Rules: append(analyzers.Rules(), analyzers.Audit, long)}); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromString(out.String())
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range log.Runs[0].Tool.Driver.Rules {
		if full := *rule.FullDescription.Text; len(full) <= len(*rule.ShortDescription.Text) || len(full) > 1000 || !strings.HasSuffix(full, ".") {
			t.Errorf("%s: %q", *rule.ID, full)
		}
	}
}

func TestAFunctionThatWasNotAnalysedShowsInCI(t *testing.T) {
	dir := t.TempDir()
	problem := driver.Problem{Where: "db/p.go:7", Cause: "not analysed: postgres://u:hunter2@h/d", File: filepath.Join(dir, "db", "p.go"), Line: 7}
	for name, want := range map[string]string{
		"github": `^::error file=db/p.go,line=7,.*::db/p.go:7: not analysed`,
		"gitlab": `"path": "db/p.go",\s+"lines": {\s+"begin": 7`,
		"sarif":  `(?s)"uri": "db/p.go".*"startLine": 7`,
	} {
		var out strings.Builder
		err := report.Formats[name](&out, &report.Report{Result: &driver.Result{Problems: []driver.Problem{problem}}, Dir: dir})
		if got := out.String(); err != nil || !regexp.MustCompile(want).MatchString(got) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}
