// Package load finds packages, their files and their imports. It asks
// "go list", which compiles nothing, and remembers the answer while it holds.
package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
)

// A Query names the packages to load.
type Query struct {
	Dir         string // absolute
	Patterns    []string
	Tests       bool
	Tags        string
	NoWorkspace bool // ignore any go.work
	Overlay     map[string][]byte
}

// A Graph holds the packages of a query and all that they import.
type Graph struct {
	Query
	Env      Env
	Packages []*Package // each after its imports
	LeftOut  []Constrained
	Files    *Files
}

// A Constrained is a file that uses pgx, and that a build constraint leaves out.
type Constrained struct {
	File       string // absolute
	Constraint string // as in a //go:build line
}

// A Package is one package, or its variant within a test binary.
type Package struct {
	ID       string // the import path, followed in a variant by " [p.test]"
	Path     string
	Name     string
	Dir      string
	Files    []string // Go files, within Dir
	Embedded []string // within Dir
	Imports  []Import
	Module   analysis.Module // zero in the standard library
	Root     bool            // the query names it
	Cgo      bool
	Fixed    bool   // its files never change
	Fault    string // what the go command holds against it
}

// An Import is an edge of the graph.
type Import struct {
	Path  string // as the source spells it
	Index int    // in Graph.Packages
}

// Load answers a query. A package at fault is no error; a pattern that matches nothing is.
func Load(ctx context.Context, q Query, store cache.Cache) (*Graph, error) {
	env, err := q.env(ctx)
	if err != nil {
		return nil, err
	}
	g := &Graph{Query: q, Env: env, Files: &Files{overlay: q.Overlay}}
	start := time.Now()
	remembers := store.On() && g.isWatchable()
	if remembers && g.recall(store) {
		return g, nil
	}
	if err := g.ask(ctx); err != nil {
		return nil, err
	}
	if remembers {
		g.remember(store, start)
	}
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
			return strings.Trim(spec.Path.Value, "\"`") == path && (spec.Name == nil || spec.Name.Name != "_")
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
	out, _, err := g.list(ctx, []string{"-compiled", `-f={{join .CompiledGoFiles "\n"}}`}, []string{p.Path})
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

// listed is a package as "go list" prints it.
type listed struct {
	ImportPath, Name, Dir, ForTest string
	GoFiles, CgoFiles, EmbedFiles  []string
	InvalidGoFiles, Imports, Match []string
	ImportMap                      map[string]string
	Module                         analysis.Module
	DepOnly                        bool
	Error                          struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,ForTest,GoFiles,CgoFiles,EmbedFiles,InvalidGoFiles,Imports,Match,ImportMap,Module,DepOnly,Error"

var unmatched = regexp.MustCompile(`(?m)^go: warning: (".*") matched no packages`)

func (g *Graph) ask(ctx context.Context) error {
	out, warnings, err := g.list(ctx, []string{"-e", "-deps", "-test=" + strconv.FormatBool(g.Tests), "-json=" + listedFields}, g.Patterns)
	if err != nil {
		return err
	}
	if match := unmatched.FindStringSubmatch(warnings); match != nil {
		return fmt.Errorf("pattern %s matches no packages", match[1])
	}
	b := builder{Graph: g, listed: map[string]*listed{}, index: map[string]int{}}
	fruitful := map[string]bool{} // by pattern
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		l := new(listed)
		if err := decoder.Decode(l); err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		for _, pattern := range l.Match {
			fruitful[pattern] = fruitful[pattern] || !l.isStandIn()
		}
		b.listed[l.ImportPath] = l
	}
	for _, id := range slices.Sorted(maps.Keys(b.listed)) {
		l := b.listed[id]
		if pattern := cmp.Or(append(l.Match, id)...); l.isStandIn() && !fruitful[pattern] {
			return fmt.Errorf("pattern %q matches no packages: %s", pattern, oneLine(l.Error.Err))
		}
		if !l.DepOnly && !l.isTestMain() {
			b.add(l)
		}
	}
	return nil
}

// isStandIn recognises what the go command prints where a pattern led to an error and no Go files.
func (l *listed) isStandIn() bool {
	return !l.DepOnly && l.Error.Err != "" && l.Name == "" && len(l.InvalidGoFiles) == 0
}

// isTestMain recognises the program that the go command writes to run a package's tests.
func (l *listed) isTestMain() bool {
	return l.Name == "main" && l.ForTest == "" && len(l.Match) == 0 && strings.HasSuffix(l.ImportPath, ".test")
}

// A builder puts listed packages in the order of their imports.
type builder struct {
	*Graph
	listed map[string]*listed
	index  map[string]int // in Packages, or inProgress
}

const inProgress = -1

func (b *builder) add(l *listed) int {
	if index, seen := b.index[l.ImportPath]; seen {
		return index
	}
	b.index[l.ImportPath] = inProgress

	path, _, _ := strings.Cut(l.ImportPath, " [")
	p := &Package{
		ID: l.ImportPath, Path: path, Name: l.Name, Dir: l.Dir, Files: slices.Concat(l.GoFiles, l.CgoFiles),
		Module: l.Module, Root: !l.DepOnly, Cgo: len(l.CgoFiles) > 0, Fault: oneLine(l.Error.Err),
	}
	if l.Error.Pos != "" {
		p.Fault = l.Error.Pos + ": " + p.Fault
	}
	p.Fixed = b.Env.isFixed(p.Dir) && !b.overlays(p.Dir)
	if !p.Fixed {
		p.Embedded = l.EmbedFiles
	}
	spelling := map[string]string{}
	for spelled, id := range l.ImportMap {
		spelling[id] = spelled
	}
	for _, id := range l.Imports {
		if imported := b.listed[id]; imported == nil || id == "unsafe" {
			continue // "C" and "unsafe" are the type checker's own
		} else if index := b.add(imported); index != inProgress {
			p.Imports = append(p.Imports, Import{cmp.Or(spelling[id], id), index})
		} else if p.Fault == "" {
			p.Fault = "import cycle through " + id
		}
	}

	b.index[p.ID] = len(b.Packages)
	b.Packages = append(b.Packages, p)
	return b.index[p.ID]
}

func (q Query) overlays(dir string) bool {
	for path := range q.Overlay {
		if filepath.Dir(path) == dir {
			return true
		}
	}
	return false
}
