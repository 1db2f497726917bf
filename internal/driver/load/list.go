package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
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

	narrowed bool // no pattern matches it: it is listed for a named file
	naming   Naming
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

func (g *Graph) listWithImports(ctx context.Context, patterns []string) (found []*listed, warnings string, err error) {
	return g.listPackages(ctx, []string{"-deps", "-test=" + strconv.FormatBool(g.Tests)}, patterns)
}

// ask fills in the graph from the go command.
func (g *Graph) ask(ctx context.Context) error {
	dirs := g.namedDirs()
	found, warnings, err := g.listWithImports(ctx, slices.Concat(g.Patterns, dirs))
	if err != nil {
		return err
	}
	g.narrow(found, dirs)
	apart, err := g.listApart(ctx, found)
	if err != nil {
		return err
	}
	all := slices.Concat(found, apart)
	if err := checkMatches(all); err != nil {
		return err
	}
	if match := unmatched.FindStringSubmatch(warnings); match != nil {
		g.unmatched = match[1]
	}
	g.build(all)
	return g.findLeftOut(ctx, slices.DeleteFunc(found, func(l *listed) bool { return len(l.Match) == 0 || l.ForTest != "" || l.narrowed }))
}

var unmatched = regexp.MustCompile(`(?m)^go: warning: (".*") matched no packages`)

// checkMatches returns an error for a pattern that led only to faults.
func checkMatches(found []*listed) error {
	fruitful := map[string]bool{} // by pattern
	for _, l := range found {
		for _, pattern := range l.Match {
			fruitful[pattern] = fruitful[pattern] || !l.isStandIn()
		}
	}
	for _, l := range found {
		if pattern := cmp.Or(append(l.Match, l.ImportPath)...); l.isStandIn() && !fruitful[pattern] {
			return fmt.Errorf("pattern %q matches no packages: %s", pattern, oneLine(l.Error.Err))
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
