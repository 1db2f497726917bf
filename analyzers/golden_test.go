package analyzers_test

import (
	"flag"
	"go/format"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis/checker"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/fix"
)

var update = flag.Bool("update", false, "write the golden files, and remove those that no fix makes")

// checkGoldens requires a FILE.golden below dir for just the files that the fixes change, with their new content.
func checkGoldens(t *testing.T, dir string, results []*checker.Action) {
	t.Helper()
	want := map[string]string{}
	for _, result := range results {
		for _, change := range applyFixes(t, result) {
			formatted, err := format.Source(change.After)
			if err != nil {
				t.Fatalf("%s, once fixed: %v\n%s", change.Path, err, change.After)
			}
			golden := change.Path + ".golden"
			if other, ok := want[golden]; ok && other != string(formatted) {
				t.Errorf("%s is fixed in one way with its package's tests, and in another without", change.Path)
			}
			want[golden] = string(formatted)
		}
	}

	for _, golden := range filesMatching(t, dir, "*.golden") {
		switch _, made := want[golden]; {
		case made:
		case *update:
			must(t, os.Remove(golden))
		default:
			t.Errorf("%s: no fix changes its source; -update removes it", golden)
		}
	}
	for _, golden := range slices.Sorted(maps.Keys(want)) {
		switch have, err := os.ReadFile(golden); {
		case string(have) == want[golden]:
		case *update:
			must(t, os.WriteFile(golden, []byte(want[golden]), 0o666))
		case err != nil:
			t.Errorf("%v; -update writes it", err)
		default:
			t.Errorf("the fixes differ from the golden file; -update accepts them:\n%s", udiff.Unified(golden, "fixed", string(have), want[golden]))
		}
	}
}

// applyFixes makes all the edits in a package at once, as one round of the command's -fix does.
func applyFixes(t *testing.T, result *checker.Action) []fix.Change {
	t.Helper()
	fixable := &driver.Result{Contents: map[string][]byte{}}
	for _, d := range result.Diagnostics {
		for _, suggested := range d.SuggestedFixes {
			file := result.Package.Fset.File(d.Pos)
			f := finding.Finding{Span: finding.Span{File: file.Name()}, Fix: new(finding.Fix)}
			for _, edit := range suggested.TextEdits {
				f.Fix.Edits = append(f.Fix.Edits, finding.Edit{Start: file.Offset(edit.Pos), End: file.Offset(edit.End), Text: string(edit.NewText)})
			}
			content, err := os.ReadFile(file.Name())
			must(t, err)
			fixable.Findings, fixable.Contents[file.Name()] = append(fixable.Findings, f), content
		}
	}
	// With nothing found afterwards, no fix is taken back and no second round follows.
	outcome, err := fix.Plan(fixable, func(map[string][]byte) (*driver.Result, error) { return new(driver.Result), nil })
	must(t, err)
	if overlapping := len(fixable.Findings) - outcome.Fixed; overlapping > 0 {
		t.Errorf("%s: %d fixes overlap others", result.Package, overlapping)
	}
	return outcome.Changes
}
