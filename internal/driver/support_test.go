package driver_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// A probe is an analyzer with facts that needs no pgx. It reports each call
// that leads, through any number of functions and packages, to a builtin.
// An interface method leads there if its name starts with Risky.
type probe struct {
	builtin string

	mu      sync.Mutex
	visited []string
}

type leads struct{ Through string }

func (*leads) AFact() {}

func (p *probe) analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{Name: "probe", Doc: "probe", Run: p.run, FactTypes: []analysis.Fact{new(leads)}}
}

func (p *probe) run(pass *analysis.Pass) (any, error) {
	if pass.Module.Path == "" || strings.HasPrefix(pass.Module.Path, "github.com/") || strings.HasPrefix(pass.Module.Path, "golang.org/") {
		return nil, nil
	}
	p.mu.Lock()
	p.visited = append(p.visited, pass.Pkg.Name())
	p.mu.Unlock()
	for _, obj := range pass.TypesInfo.Defs {
		if _, isFunc := obj.(*types.Func); isFunc && strings.HasPrefix(obj.Name(), "Risky") {
			pass.ExportObjectFact(obj, &leads{"its name"})
		}
	}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				p.visit(pass, fn)
			}
		}
	}
	return nil, nil
}

func (p *probe) visit(pass *analysis.Pass, fn *ast.FuncDecl) {
	for node := range ast.Preorder(fn) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		fact := leads{p.builtin}
		if callee := typeutil.Callee(pass.TypesInfo, call); callee != nil && (callee.Name() == p.builtin || pass.ImportObjectFact(callee, &fact)) {
			pass.ExportObjectFact(pass.TypesInfo.Defs[fn.Name], &leads{callee.Name()})
			pass.ReportRangef(call, "%s leads to %s", callee.Name(), fact.Through)
		}
	}
}

// A project is a module under the probe, with a cache of its own.
type project struct {
	scratch.Module
	t     *testing.T
	cache string
	probe *probe
	cfg   driver.Config
}

// newProject takes pairs of file name and content.
func newProject(t *testing.T, files ...string) *project {
	t.Helper()
	p := &project{Module: scratch.New(t), t: t, cache: t.TempDir(), probe: &probe{builtin: "panic"}}
	p.cfg = driver.Config{Dir: p.Dir, Patterns: []string{"./..."}, Tests: true, Analyzers: []*analysis.Analyzer{p.probe.analyzer()}}
	t.Setenv("PGXLINT_CACHE", p.cache)
	p.write(files...)
	return p
}

func (p *project) write(files ...string) {
	p.t.Helper()
	for pair := range slices.Chunk(files, 2) {
		p.Write(pair[0], pair[1])
	}
}

func (p *project) remove(name string) {
	p.t.Helper()
	must(p.t, os.RemoveAll(filepath.Join(p.Dir, name)))
}

// age gives every file one old time, so that the list of packages is
// remembered, and so that only content can tell of an edit.
func (p *project) age() {
	p.t.Helper()
	must(p.t, filepath.WalkDir(p.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		return os.Chtimes(path, time.Time{}, time.Unix(1e9, 0))
	}))
}

func (p *project) run() *driver.Result {
	p.t.Helper()
	p.age()
	p.probe.visited = nil
	result, err := driver.Run(p.t.Context(), p.cfg)
	must(p.t, err)
	slices.Sort(p.probe.visited)
	return result
}

// expect checks the findings, each as "file:line:column", and that there is no problem.
func (p *project) expect(want ...string) {
	p.t.Helper()
	result := p.run()
	equal(p.t, "problems", result.Problems, nil)
	equal(p.t, "findings", p.places(result), want)
}

func (p *project) places(result *driver.Result) (places []string) {
	for _, f := range result.Findings {
		name := filepath.ToSlash(strings.TrimPrefix(f.Span.File, p.Dir+string(filepath.Separator)))
		places = append(places, fmt.Sprintf("%s:%d:%d", name, f.Span.Start.Line, f.Span.Start.Column))
	}
	return places
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// The plain case: app calls a function of lib that panics, or does not.
const (
	app       = "package app\n\nimport \"example.com/testdata/lib\"\n\nfunc Run() { lib.Do() }\n"
	risky     = "package lib\n\nfunc Do() { panic(1) }\n"
	harmless  = "package lib\n\nfunc Do() { print(1) }\n"
	inApp     = "app/app.go:5:14"
	inLib     = "lib/lib.go:3:13"
	appFile   = "app/app.go"
	libFile   = "lib/lib.go"
	plainMod  = "module example.com/testdata\n\ngo 1.26\n"
	nestedMod = "module example.com/testdata/lib\n\ngo 1.26\n"
)
