// Package load finds packages, their files and their imports. It asks
// "go list", which compiles nothing, and remembers the answer while it holds.
package load

import (
	"context"
	"errors"
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
)

// A Query names the packages to load.
type Query struct {
	Dir         string   // absolute
	WorkDir     string   // absolute; where the paths of an -overlay in GOFLAGS start
	Patterns    []string // the go command's, and Go files of any packages
	Tests       bool
	Tags        string
	NoWorkspace bool // ignore any go.work
	Overlay     map[string][]byte
	Focus       []string // if any, the directories of the only packages to report on
}

// A Graph holds the packages of a query and all that they import.
type Graph struct {
	Query
	Env      Env
	Packages []*Package // each after its imports
	LeftOut  []Constrained
	Files    *Files

	start     time.Time
	named     []string // the Go files that were among the patterns, absolute
	unmatched string   // a wildcard that matches no package, quoted
}

// A Package is one package, or its variant within a test binary.
type Package struct {
	ID         string // the import path, followed in a variant by " [p.test]"
	Path       string
	Name       string
	Dir        string
	Files      []string // Go files, within Dir
	Embedded   []string // within Dir
	Imports    []Import
	Module     analysis.Module // zero in the standard library
	Root       bool            // the query names it
	Quiet      bool            // it lies outside the focus of the query
	ReachesPgx bool            // it imports pgx, directly or not, and is no part of it
	Cgo        bool
	Fixed      bool   // its files never change
	Fault      string // what the go command holds against it
	Naming
}

// An Import is an edge of the graph.
type Import struct {
	Path  string // as the source spells it
	Index int    // in Graph.Packages
}

// An EmptyError says that a wildcard led to no package, and to no fault either.
type EmptyError struct {
	LeftOut []Constrained // what other build tags would select
	pattern string
}

func (e *EmptyError) Error() string { return "pattern " + e.pattern + " matches no packages" }

// Load answers a query. A package at fault is no error; a pattern that matches nothing is.
func Load(ctx context.Context, q Query) (*Graph, error) {
	start := time.Now()
	env, err := q.env(ctx)
	if err != nil {
		return nil, err
	}
	backing, err := q.readOverlay(env)
	if err != nil {
		return nil, err
	}
	g := &Graph{Query: q, Env: env, Files: &Files{overlay: q.Overlay, backing: backing}, start: start}
	if err := g.splitPatterns(); err != nil || len(g.Patterns)+len(g.named) == 0 {
		return g, err
	}
	if err := g.recallOrAsk(ctx, cache.Open()); err != nil {
		return nil, err
	}
	if g.unmatched != "" {
		return nil, &EmptyError{g.LeftOut, g.unmatched}
	}
	g.focus()
	return g, nil
}

// Read returns the content of one of a package's files.
func (g *Graph) Read(p *Package, path string) ([]byte, error) {
	if p.Fixed {
		return os.ReadFile(path)
	}
	file, err := g.Files.Read(path)
	return file.Content, err
}

// Uses reports whether p's source imports path for more than its side effects.
func (g *Graph) Uses(p *Package, path string) bool {
	return slices.ContainsFunc(p.Paths(), func(name string) bool {
		src, err := g.Read(p, name)
		if err != nil {
			return true
		}
		file, err := parseHead(src)
		return err != nil || slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			return importPath(spec) == path && (spec.Name == nil || spec.Name.Name != "_")
		})
	})
}

// Paths returns the absolute paths of the package's Go files.
func (p *Package) Paths() []string {
	paths := make([]string, len(p.Files))
	for i, name := range p.Files {
		paths[i] = filepath.Join(p.Dir, name)
	}
	return paths
}

// CgoTypes runs cgo, and so the C compiler, and returns the Go declarations of what p uses of C.
func (g *Graph) CgoTypes(ctx context.Context, p *Package) ([]byte, error) {
	patterns := []string{p.Path}
	if p.Apart {
		patterns = p.Paths()
	}
	out, _, err := g.list(ctx, []string{"-compiled", `-f={{join .CompiledGoFiles "\n"}}`}, patterns)
	if err != nil {
		return nil, err
	}
	for path := range strings.Lines(string(out)) {
		if path = strings.TrimSpace(path); filepath.IsAbs(path) { // cgo's output; the declarations come first
			return os.ReadFile(path)
		}
	}
	return nil, errors.New("cgo wrote no declarations")
}
