package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
)

// listed is a package as "go list" prints it.
type listed struct {
	ImportPath, Name, Dir, ForTest string
	GoFiles, CgoFiles, EmbedFiles  []string
	InvalidGoFiles, Imports, Match []string
	IgnoredGoFiles                 []string
	ImportMap                      map[string]string
	Module                         analysis.Module
	DepOnly                        bool
	Error                          struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,ForTest,GoFiles,CgoFiles,EmbedFiles,InvalidGoFiles,IgnoredGoFiles,Imports,Match,ImportMap,Module,DepOnly,Error"

// listPackages returns what "go list" finds, packages at fault included, and its warnings.
func (g *Graph) listPackages(ctx context.Context, flags, patterns []string) (found []*listed, warnings string, err error) {
	out, warnings, err := g.list(ctx, append(flags, "-e", "-json="+listedFields), patterns)
	if err != nil {
		return nil, "", err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		l := new(listed)
		if err := decoder.Decode(l); err != nil {
			return nil, "", fmt.Errorf("go list: %w", err)
		}
		found = append(found, l)
	}
	return found, warnings, nil
}

var unmatched = regexp.MustCompile(`(?m)^go: warning: (".*") matched no packages`)

func (g *Graph) ask(ctx context.Context) error {
	found, warnings, err := g.listPackages(ctx, []string{"-deps", "-test=" + strconv.FormatBool(g.Tests)}, g.Patterns)
	if err != nil {
		return err
	}
	if match := unmatched.FindStringSubmatch(warnings); match != nil {
		return fmt.Errorf("pattern %s matches no packages", match[1])
	}
	b := builder{Graph: g, listed: map[string]*listed{}, index: map[string]int{}}
	fruitful := map[string]bool{} // by pattern
	for _, l := range found {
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
	return g.findLeftOut(ctx, slices.DeleteFunc(found, func(l *listed) bool { return len(l.Match) == 0 || l.ForTest != "" }))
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
	p.ReachesPgx = !analyzers.IsPgx(p.Path) && slices.ContainsFunc(p.Imports, func(edge Import) bool {
		imported := b.Packages[edge.Index]
		return imported.ReachesPgx || analyzers.IsPgx(imported.Path)
	})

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
