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
	"regexp"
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

// matchedToColumns are the cases whose Go names must be those of their columns.
var matchedToColumns = []string{"columnorder/order", "scancount/structs"}

// verdict counts the findings of each rule in each file.
func verdict(module scratch.Module) map[string]int {
	counts := map[string]int{}
	for dir, findings := range module.Lint(allRules) {
		for _, f := range findings {
			if !slices.Contains(matchedToColumns, dir) {
				counts[fmt.Sprintf("%s/%s (%s)", dir, filepath.Base(f.Span.File), f.Rule)]++
			}
		}
	}
	return counts
}

// rename gives meaningless names to all that the module declares, but for the methods that a library has too.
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
	methods := libraryMethods(pkgs)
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
				if id, ok := node.(*ast.Ident); ok && id != file.Name && renamable(id, pkg.TypesInfo.ObjectOf(id), methods) {
					if fresh[id.Name] == "" {
						fresh[id.Name] = fmt.Sprintf("x%x", random.Uint32())
						if id.IsExported() {
							fresh[id.Name] = strings.ToUpper(fresh[id.Name])
						}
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

// libraryMethods returns the names that a method may need in order to satisfy an interface, or stand in for a library's.
func libraryMethods(pkgs []*packages.Package) map[string]bool {
	names := map[string]bool{}
	for pkg := range packages.Postorder(pkgs) {
		for _, obj := range pkg.TypesInfo.Defs {
			if fn, ok := obj.(*types.Func); ok && fn.Exported() && fn.Signature().Recv() != nil && !isOwn(fn) {
				names[fn.Name()] = true
			}
		}
	}
	return names
}

func isOwn(obj types.Object) bool {
	return obj.Pkg() != nil && strings.HasPrefix(obj.Pkg().Path(), scratch.Path)
}

// meaningful matches the names that mean something to Go, and those that a guess in model/guess.go goes by.
var meaningful = regexp.MustCompile(`^(_|\.|main|init|Test.*|(Begin|Acquire).+|Unimplemented.*Server|Register.*|metrics|StopAll|Fatal|err)$`)

func renamable(id *ast.Ident, obj types.Object, libraryMethods map[string]bool) bool {
	if meaningful.MatchString(id.Name) {
		return false
	}
	switch obj := obj.(type) {
	case nil: // the variable of a type switch
		return true
	case *types.Var:
		if named := embeddedName(obj); named != nil {
			return isOwn(named)
		}
	case *types.Func:
		return isOwn(obj) && (obj.Signature().Recv() == nil || !libraryMethods[id.Name])
	case *types.PkgName, *types.Label:
		return false
	}
	return isOwn(obj)
}

// embeddedName returns the type that gives an embedded field its name, or nil.
func embeddedName(field *types.Var) *types.TypeName {
	typ := field.Type()
	if pointer, ok := typ.(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	if named, ok := typ.(interface{ Obj() *types.TypeName }); ok && field.Embedded() {
		return named.Obj()
	}
	return nil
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
