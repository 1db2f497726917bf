package analyzers_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/analyzers/ctxdropped"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// TestRules checks each rule against the want comments and golden files in testdata/RULE.
//
//	go test ./analyzers -run TestRules/txleak           # one rule
//	go test ./analyzers -run TestRules/txleak -update   # and write its golden files
func TestRules(t *testing.T) {
	testdata := scratch.Testdata(t).Dir
	var patterns []string
	modules := moduleViews(t)
	loadSelected := sync.OnceValues(func() ([]*packages.Package, error) { return load(testdata, patterns...) })
	for _, r := range analyzers.Rules() {
		t.Run(r.Name, func(t *testing.T) {
			// Parallel waits until every rule that -run selects has added its pattern.
			patterns = append(patterns, "./"+r.Name+"/...")
			t.Parallel()
			loaded, err := loadSelected()
			must(t, err)

			dir := filepath.Join(testdata, r.Name)
			pkgs := slices.DeleteFunc(slices.Clone(loaded), func(pkg *packages.Package) bool { return !within(dir, pkg.Dir) })
			// A case that needs other versions of the libraries is a module of its own.
			for _, manifest := range filesMatching(t, dir, "go.mod") {
				nested, err := load(filepath.Dir(manifest), "./...")
				must(t, err)
				pkgs = append(pkgs, nested...)
			}
			if len(pkgs) == 0 {
				t.Fatalf("%s has no cases", dir)
			}

			results := analyse(t, analyzerFor(r, modules), pkgs)
			for _, result := range results {
				checkWants(t, result)
			}
			checkGoldens(t, dir, results)
		})
	}
}

// analyzerFor shows the edits of a rule that offers them only in an editor.
func analyzerFor(r *analyzers.Rule, modules func(dir string) (*moduleview.Module, error)) *analysis.Analyzer {
	analyzer := r.Analyzer
	if r == ctxdropped.Rule {
		analyzer = rule.NewAnalyzer(r, rule.Editor)
	}
	return analyzers.Host{Module: modules}.WithModule(analyzer)[0]
}

// moduleViews works out each module's view once.
func moduleViews(t *testing.T) func(dir string) (*moduleview.Module, error) {
	t.Helper()
	var all []*analysis.Analyzer
	for _, r := range analyzers.Rules() {
		all = append(all, r.Analyzer)
	}
	var views sync.Map
	return func(dir string) (*moduleview.Module, error) {
		root := project.Nearest(dir, "go.mod")
		find, _ := views.LoadOrStore(root, sync.OnceValues(func() (*moduleview.Module, error) {
			return driver.Module(t.Context(), driver.Config{Dir: root, NoWorkspace: true, Analyzers: all})
		}))
		return find.(func() (*moduleview.Module, error))()
	}
}

func load(module string, patterns ...string) ([]*packages.Package, error) {
	return packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true,
		Dir: module, Env: append(os.Environ(), "GOWORK=off"),
	}, patterns...)
}

// analyse runs the stock checker, which also passes every fact through gob, as go vet and gopls do.
func analyse(t *testing.T, analyzer *analysis.Analyzer, pkgs []*packages.Package) []*checker.Action {
	t.Helper()
	if packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the cases do not compile")
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, pkgs, &checker.Options{SanityCheck: true})
	must(t, err)
	for action := range graph.All() {
		if action.Err != nil {
			t.Fatalf("%s: %v", action, action.Err)
		}
	}
	return graph.Roots
}

func within(dir, name string) bool {
	return name == dir || strings.HasPrefix(name, dir+string(filepath.Separator))
}

// filesMatching returns the files below dir whose base name matches the pattern.
func filesMatching(t *testing.T, dir, pattern string) []string {
	t.Helper()
	var names []string
	must(t, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if matches, _ := path.Match(pattern, filepath.Base(name)); matches {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
