package page_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/page"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	want, err := page.Reference(analyzers.Rules())
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Error("docs/rules.md is out of date: run go generate ./internal/page")
	}
}

const sample = "Short.\n\n## What\n\nThis.\n\n## Why\n\nThat.\n\n" +
	"## Wrong\n\n```go\nvar bad int\n```\n\n## Right\n\n```go\nvar good int\n```\n\n" +
	"## Leaves alone\n\nThe rest.\n\n## Fix\n\nRenames it.\n"

func TestParse(t *testing.T) {
	want := page.Page{Wrong: "var bad int\n", Right: "var good int\n", HasFix: true}
	if got, err := page.Parse(sample); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestParseRejectsOtherForms(t *testing.T) {
	for name, edit := range map[string][2]string{
		"no summary":      {"Short.", ""},
		"long summary":    {"Short.", "Short.\n\nAnd more."},
		"missing section": {"## Why", "Why"},
		"renamed section": {"## Why", "## Because"},
		"empty section":   {"That.", ""},
		"not Go":          {"```go", "```sql"},
		"two examples":    {"var good int\n", "```\n```go\n"},
	} {
		if _, err := page.Parse(strings.Replace(sample, edit[0], edit[1], 1)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
