package conformance

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// copyTestdata copies one tree of testdata, and returns the names of its files.
func copyTestdata(t *testing.T, to scratch.Module, root string) []string {
	t.Helper()
	from := scratch.Testdata(t)
	var names []string
	err := fs.WalkDir(os.DirFS(from.Dir), root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			to.Write(name, from.Read(name))
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestCleanServicesAreNotReported(t *testing.T) {
	module := scratch.New(t)
	copyTestdata(t, module, "clean")
	expectNoFindings(t, module)
}

func expectNoFindings(t *testing.T, module scratch.Module) {
	t.Helper()
	for dir, findings := range module.Lint(defaultRules) {
		for _, f := range findings {
			t.Errorf("%s/%s:%d: %s (%s)", dir, filepath.Base(f.Span.File), f.Span.Start.Line, f.Message, f.Rule)
		}
	}
}

// Linting type-checks the fixed files, and fails the test if one does not compile.
func TestGoldenFixesLeaveNothingBehind(t *testing.T) {
	module := scratch.New(t)
	names := copyTestdata(t, module, ".")
	before := module.Lint(allRules)

	var fixed []string
	for _, name := range names {
		if source, ok := strings.CutSuffix(name, ".golden"); ok {
			module.Write(source, module.Read(name))
			fixed = append(fixed, source)
		}
	}
	if len(fixed) == 0 {
		t.Fatal("testdata has no golden files")
	}
	after := module.Lint(allRules)

	for _, name := range fixed {
		rule, _, _ := strings.Cut(name, "/")
		all, fixable := count(before, name, rule)
		if left, again := count(after, name, rule); left > all-fixable || again > 0 {
			t.Errorf("%s: %d of %d findings were fixed, yet %d remain, %d of them with a fix", name, fixable, all, left, again)
		}
	}
}

// count returns how many findings a rule has in a file, and how many of them have a fix.
func count(byDir map[string][]finding.Finding, name, rule string) (all, fixable int) {
	for _, f := range byDir[path.Dir(name)] {
		if f.Rule == rule && filepath.Base(f.Span.File) == path.Base(name) {
			all++
			if f.Fix != nil {
				fixable++
			}
		}
	}
	return all, fixable
}
