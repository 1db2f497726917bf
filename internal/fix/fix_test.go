package fix_test

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/fix"
)

// A rewrite is a toy rule: each match of its pattern is a finding, fixed by the replacement.
type rewrite struct{ pattern, replacement string }

// toy returns a file with the code, and an analysis of it under the rules.
func toy(t *testing.T, code string, rules ...rewrite) (string, fix.Analyse) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "p.go")
	write(t, path, code)
	return path, func(overlay map[string][]byte) (*driver.Result, error) {
		content, ok := overlay[path]
		if !ok {
			content = []byte(code)
		}
		result := &driver.Result{Contents: map[string][]byte{path: content}}
		if _, err := parser.ParseFile(token.NewFileSet(), path, content, 0); err != nil {
			result.Problems = []driver.Problem{{Where: "p", Cause: err.Error()}}
			return result, nil
		}
		for _, rule := range rules {
			pattern := regexp.MustCompile(rule.pattern)
			for _, at := range pattern.FindAllSubmatchIndex(content, -1) {
				edit := finding.Edit{Start: at[0], End: at[1], Text: string(pattern.Expand(nil, []byte(rule.replacement), content, at))}
				result.Findings = append(result.Findings, finding.Finding{
					Rule: rule.pattern, Span: finding.Span{File: path}, Fix: &finding.Fix{Edits: []finding.Edit{edit}},
				})
			}
		}
		return result, nil
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func plan(analyse fix.Analyse) (*fix.Outcome, error) {
	first, err := analyse(nil)
	if err != nil {
		return nil, err
	}
	return fix.Plan(first, analyse)
}

func TestPlan(t *testing.T) {
	for name, test := range map[string]struct {
		code  string
		rules []rewrite
		want  string
		left  int
	}{
		"overlapping fixes take turns": {"var _ = old(a)", []rewrite{{`old\((\w+)\)`, "fresh($1)"}, {`\(a\)`, "(b)"}}, "var _ = fresh(b)", 0},
		"a fix that breaks the code":   {"var _ = x + y + z", []rewrite{{"x", "X"}, {"y", "("}, {"z", "Z"}}, "var _ = X + y + Z", 1},
		"a fix that does not help":     {"var _ = x + y", []rewrite{{"x", "-x"}, {"y", "Y"}}, "var _ = x + Y", 1},
		"imports left unused": {
			"import \"math/rand/v2\"\nimport (\n\t\"io\"\n\tsys \"os\"\n)\n\nvar _ = []any{rand.N, sys.Args, io.EOF}",
			[]rewrite{{`rand\.N|sys\.Args`, "0"}}, "import (\n\t\"io\"\n)\n\nvar _ = []any{0, 0, io.EOF}", 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, analyse := toy(t, "package p\n\n"+test.code+"\n", test.rules...)
			outcome, err := plan(analyse)
			if err != nil {
				t.Fatal(err)
			}
			if got := string(outcome.Changes[0].After); got != "package p\n\n"+test.want+"\n" || len(outcome.Left.Findings) != test.left {
				t.Errorf("%d findings are left in:\n%s", len(outcome.Left.Findings), got)
			}
		})
	}
}

func TestFixesThatUndoOneAnother(t *testing.T) {
	_, analyse := toy(t, "package p\nvar x int\n", rewrite{"x", "y"}, rewrite{"y", "x"})
	if _, err := plan(analyse); err == nil || !strings.Contains(err.Error(), "do not settle") {
		t.Errorf("got %v", err)
	}
}

func TestFileThatChangesMeanwhileIsKept(t *testing.T) {
	const theirs = "package p\nvar theirs, x int\n"
	path, analyse := toy(t, "package p\nvar x int\n", rewrite{"x", "y"})
	outcome, err := plan(analyse)
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, theirs)
	_, sinceAnalysis := plan(analyse)
	for _, err := range []error{sinceAnalysis, outcome.Changes[0].Write()} {
		if err == nil || !strings.Contains(err.Error(), "changed while") {
			t.Errorf("got %v", err)
		}
	}
	if content, err := os.ReadFile(path); err != nil || string(content) != theirs {
		t.Errorf("the file holds %q, %v", content, err)
	}
}
