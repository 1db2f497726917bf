package main

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A target is the function body or the migration that the edit changes.
type target struct {
	path     string
	original []byte
	modified time.Time
	offset   int // just inside the body; 0 in a migration
}

// findTarget takes the named file, or else the first with a function from the
// middle of the module's files, which are listed with imports before importers.
func (b *bench) findTarget(ctx context.Context, name string) (*target, error) {
	paths := []string{filepath.Join(b.dir, name)}
	if name == "" {
		list, err := b.goList(ctx, "-deps", `-f={{if not .DepOnly}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`)
		if err != nil {
			return nil, err
		}
		paths = strings.FieldsFunc(list, func(r rune) bool { return r == '\n' })
		paths = slices.Concat(paths[len(paths)/2:], paths[:len(paths)/2])
	}
	for _, path := range paths {
		if t, err := targetIn(path); t != nil || err != nil {
			return t, err
		}
	}
	return nil, errors.New("found no hand-written function to edit")
}

func targetIn(path string) (*target, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if filepath.Ext(path) != ".go" {
		return &target{path, src, info.ModTime(), 0}, nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, src, parser.ParseComments)
	if err != nil || ast.IsGenerated(file) {
		return nil, err
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			return &target{path, src, info.ModTime(), int(fn.Body.Lbrace-file.FileStart) + 1}, nil
		}
	}
	return nil, nil
}

// with returns the file's text with statements added to the function.
func (t *target) with(statements string) []byte {
	return slices.Concat(t.original[:t.offset], []byte("\n\t"+statements+";"), t.original[t.offset:])
}

func (t *target) change(statement string) error {
	harmless := "println()"
	if filepath.Ext(t.path) != ".go" {
		harmless = "CREATE TABLE benchmark (id int)"
	}
	return os.WriteFile(t.path, t.with(cmp.Or(statement, harmless)), 0)
}

func (t *target) restore() error {
	return errors.Join(os.WriteFile(t.path, t.original, 0), os.Chtimes(t.path, time.Time{}, t.modified))
}
