package conformance

import (
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

var seed = flag.Uint64("seed", 1, "seed of the property tests")

func seeded() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

// Each rewrite is applied to all of testdata, on top of the one before.
func TestRewritesKeepTheVerdict(t *testing.T) {
	module, random := scratch.New(t), seeded()
	names := slices.DeleteFunc(copyTestdata(t, module, "."), func(name string) bool { return path.Ext(name) != ".go" })
	before := verdict(module)
	if len(before) == 0 {
		t.Fatal("testdata has no findings to keep")
	}
	compare := func(rewrite string) {
		after := verdict(module)
		either := maps.Clone(before)
		maps.Copy(either, after)
		for key := range either {
			if before[key] != after[key] {
				t.Errorf("%s: %d findings, but %d after %s", key, before[key], after[key], rewrite)
			}
		}
		before = after
	}

	rename(t, module, random)
	compare("renaming")
	for _, name := range names {
		module.Write(name, shuffleDecls(t, module.Read(name), random))
	}
	compare("reordering declarations")
}

// verdict counts the findings of each rule in each file.
func verdict(module scratch.Module) map[string]int {
	counts := map[string]int{}
	for dir, findings := range module.Lint(allRules) {
		for _, f := range findings {
			counts[fmt.Sprintf("%s/%s (%s)", dir, filepath.Base(f.Span.File), f.Rule)]++
		}
	}
	return counts
}

// rename gives meaningless names to the module's unexported variables, fields, constants and functions.
func rename(t *testing.T, module scratch.Module, random *rand.Rand) {
	t.Helper()
	// Only the module's own function bodies are worth type-checking.
	parse := func(fset *token.FileSet, name string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !strings.HasPrefix(name, module.Dir) {
				fn.Body = nil
			}
		}
		return file, err
	}
	pkgs, err := packages.Load(&packages.Config{Dir: module.Dir, Mode: packages.LoadAllSyntax, Tests: true, ParseFile: parse}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	// A package and its test variant share their files.
	fresh, done := map[string]string{}, map[string]bool{}
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			name, ok := strings.CutPrefix(pkg.Fset.File(file.Pos()).Name(), module.Dir)
			if !ok || done[name] { // a test's generated main lies elsewhere
				continue
			}
			done[name] = true
			for node := range ast.Preorder(file) {
				if id, ok := node.(*ast.Ident); ok && id != file.Name && renamable(id, pkg.TypesInfo.ObjectOf(id)) {
					if fresh[id.Name] == "" {
						fresh[id.Name] = fmt.Sprintf("x%x", random.Uint32())
					}
					id.Name = fresh[id.Name]
				}
			}
			var source strings.Builder
			if err := format.Node(&source, pkg.Fset, file); err != nil {
				t.Fatal(err)
			}
			module.Write(name, source.String())
		}
	}
}

func renamable(id *ast.Ident, obj types.Object) bool {
	if id.IsExported() || slices.Contains([]string{"_", ".", "main", "init"}, id.Name) {
		return false
	}
	switch obj := obj.(type) {
	case nil: // the variable of a type switch
		return true
	case *types.Var:
		return !obj.Embedded()
	case *types.Func, *types.Const:
		return obj.Pkg() != nil
	}
	return false
}

// shuffleDecls reorders the declarations below the imports, each with its comments.
func shuffleDecls(t *testing.T, source string, random *rand.Rand) string {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(source, "\n")
	endLine := func(node ast.Node) int { return fset.PositionFor(node.End(), false).Line }
	header := endLine(file.Name)
	start := header
	var decls []string
	for _, decl := range file.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.IMPORT {
			header = endLine(decl)
		} else {
			decls = append(decls, strings.Join(lines[start:endLine(decl)], ""))
		}
		start = endLine(decl)
	}
	random.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
	return strings.Join(slices.Concat(lines[:header], decls, lines[start:]), "")
}
