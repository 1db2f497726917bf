package scratch

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// libraries are the packages that declarations may use without importing them.
var libraries = map[string]string{
	"context":  "context",
	"errgroup": "golang.org/x/sync/errgroup",
	"errors":   "errors",
	"fmt":      "fmt",
	"http":     "net/http",
	"log":      "log",
	"migrate":  "github.com/golang-migrate/migrate/v4",
	"os":       "os",
	"pgconn":   "github.com/jackc/pgx/v5/pgconn",
	"pgconnv4": "github.com/jackc/pgconn",
	"pgx":      "github.com/jackc/pgx/v5",
	"pgxpool":  "github.com/jackc/pgx/v5/pgxpool",
	"pgxv4":    "github.com/jackc/pgx/v4",
	"pq":       "github.com/lib/pq",
	"signal":   "os/signal",
	"slog":     "log/slog",
	"sql":      "database/sql",
	"sqlx":     "github.com/jmoiron/sqlx",
	"squirrel": "github.com/Masterminds/squirrel",
	"stdlib":   "github.com/jackc/pgx/v5/stdlib",
	"strings":  "strings",
	"sync":     "sync",
	"time":     "time",
	"url":      "net/url",
}

// Declare writes a Go file of top-level declarations. It adds the package
// clause, which says main if they declare func main, and the imports that they
// use: of the usual libraries, and of the module's packages in the directories own.
func (m Module) Declare(name, decls string, own ...string) {
	m.tb.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, "package p;"+decls, parser.SkipObjectResolution)
	if err != nil {
		m.tb.Fatal(err)
	}
	known := maps.Clone(libraries)
	for _, dir := range own {
		known[path.Base(dir)] = path.Join(Path, dir)
	}
	pkg, used := path.Base(path.Dir(name)), map[string]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Name.Name == "main" {
				pkg = "main"
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok && known[id.Name] != "" {
				used[id.Name] = true
			}
		}
	}
	var imports strings.Builder
	for _, id := range slices.Sorted(maps.Keys(used)) {
		fmt.Fprintf(&imports, "\t%s %q\n", id, known[id])
	}
	m.Write(name, fmt.Sprintf("package %s\n\nimport (\n%s)\n\n%s", pkg, &imports, decls))
}
