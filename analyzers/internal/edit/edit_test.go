package edit_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// imports supplies any package, with one variable X.
type imports struct{}

func (imports) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(strings.TrimSuffix(importPath, "/v5")))
	pkg.Scope().Insert(types.NewVar(token.NoPos, pkg, "X", types.Typ[types.Int]))
	pkg.MarkComplete()
	return pkg, nil
}

// load type-checks src and returns its first statement that starts with "_ =".
func load(t *testing.T, src string) (*analysis.Pass, *ast.AssignStmt) {
	t.Helper()
	pass := &analysis.Pass{Fset: token.NewFileSet(), ReadFile: func(string) ([]byte, error) { return []byte(src), nil }}
	pass.TypesInfo = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Implicits: map[ast.Node]types.Object{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	file, err := parser.ParseFile(pass.Fset, "p.go", src, parser.ParseComments)
	if err == nil {
		pass.Files = []*ast.File{file}
		pass.ResultOf = map[*analysis.Analyzer]any{source.Analyzer: source.Files{{File: file}}}
		pass.Pkg, err = (&types.Config{Importer: imports{}}).Check("p", pass.Fset, pass.Files, pass.TypesInfo)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	for node := range ast.Preorder(file) {
		if stmt, ok := node.(*ast.AssignStmt); ok && types.ExprString(stmt.Lhs[0]) == "_" {
			return pass, stmt
		}
	}
	return pass, nil
}

type fix func(*analysis.Pass, *ast.AssignStmt) []analysis.TextEdit

func use(importPath string) fix {
	return func(pass *analysis.Pass, stmt *ast.AssignStmt) []analysis.TextEdit {
		qualifier, edits := edit.Import(pass, stmt.Pos(), importPath)
		return slices.Concat(edits, edit.DropImports(pass, stmt.Rhs[0]), []analysis.TextEdit{edit.Replace(stmt.Rhs[0], qualifier+"X")})
	}
}

func surround(pass *analysis.Pass, stmt *ast.AssignStmt) []analysis.TextEdit {
	name := edit.FreshName(pass, stmt.Pos(), "v")
	return []analysis.TextEdit{edit.InsertBefore(pass, stmt, name+" := 1"), edit.InsertAfter(pass, stmt, "if true {\n\t"+name+"++\n}")}
}

func TestEdits(t *testing.T) {
	for name, c := range map[string]struct {
		fix       fix
		src, want string
	}{
		"first import": {use("errors"), "func f() { _ = 0 }", "\nimport \"errors\"\nfunc f() { _ = errors.X }"},
		"sorted import": {use("errors"),
			"import (\n\t_ \"a\" // why\n\t// how\n\t_ \"fmt\"\n)\nfunc f() { _ = 0 }",
			"import (\n\t_ \"a\" // why\n\t\"errors\"\n\t// how\n\t_ \"fmt\"\n)\nfunc f() { _ = errors.X }"},
		"new standard group": {use("errors"),
			"import (\n\t_ \"a.b/c\"\n)\nfunc f() { _ = 0 }", "import (\n\t\"errors\"\n\n\t_ \"a.b/c\"\n)\nfunc f() { _ = errors.X }"},
		"swapped import": {use("a.b/pgx/v5"),
			"import (\n\t\"sql\"\n\t_ \"z\"\n)\nfunc f() { _ = sql.X }", "import (\n\t_ \"z\"\n\n\t\"a.b/pgx/v5\"\n)\nfunc f() { _ = pgx.X }"},
		"swapped last import": {use("a.b/pgx/v5"),
			"import (\n\t\"sql\"\n)\nfunc f() { _ = sql.X }", "import (\n\n\t\"a.b/pgx/v5\"\n)\nfunc f() { _ = pgx.X }"},
		"swapped lone import": {use("errors"), "import \"sql\"\nfunc f() { _ = sql.X }", "\nimport \"errors\"\nfunc f() { _ = errors.X }"},
		"renamed import":      {use("errors"), "import e \"errors\"\nfunc f() { _ = 0; e.X++ }", "import e \"errors\"\nfunc f() { _ = e.X; e.X++ }"},
		"dot import":          {use("errors"), "import . \"errors\"\nfunc f() { _ = 0; X++ }", "import . \"errors\"\nfunc f() { _ = X; X++ }"},
		"hidden import": {use("errors"),
			"import \"errors\"\nvar n = errors.X\nfunc f(errors int) { _ = 0 }",
			"import \"errors\"\nimport errors2 \"errors\"\nvar n = errors.X\nfunc f(errors int) { _ = errors2.X }"},
		"comments stay": {surround,
			"func f() {\n\t// above\n\t_ = 0 // beside\n\tconst v = 0\n}",
			"func f() {\n\tv2 := 1\n\t// above\n\t_ = 0 // beside\n\tif true {\n\t\tv2++\n\t}\n\tconst v = 0\n}"},
		"one line": {surround, "func f() { _ = 0; f() }", "func f() { v := 1\n_ = 0\nif true {\n\tv++\n}\n; f() }"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				src := strings.ReplaceAll("package p\n"+c.src, "\n", newline)
				edits := c.fix(load(t, src))
				slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(b.Pos, a.Pos), cmp.Compare(b.End, a.End)) })
				for _, e := range edits {
					src = src[:e.Pos-1] + string(e.NewText) + src[e.End-1:]
				}
				if want := strings.ReplaceAll("package p\n"+c.want, "\n", newline); src != want {
					t.Errorf("got  %q\nwant %q", src, want)
				}
				load(t, src)
			})
		}
	}
}

func TestReturnError(t *testing.T) {
	for src, want := range map[string]string{
		"func f() (a, b int, s string, ok bool, p *T, t T, err error) { _ = 0; return }": `return 0, 0, "", false, nil, T{}, err`,
		"func f[E any]() (e E, err error) { _ = 0; return }":                             "return *new(E), err",
		"func f() { go func() (err error) { _ = 0; return }() }":                         "return err",
		"func f() (err error) { go func() { _ = 0 }(); return }":                         "",
		"func f() (t T, err error) { const T = 1; _ = 0; return }":                       "",
	} {
		pass, stmt := load(t, "package p; type T struct{}; "+src)
		if got, ok := edit.ReturnError(pass, stmt.Pos(), "err"); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %t", src, got, ok)
		}
	}
}
