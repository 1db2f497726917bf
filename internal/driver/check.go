package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pgxlint/pgxlint/internal/driver/cgo"
	"github.com/pgxlint/pgxlint/internal/driver/outline"
)

// A checked package has been type-checked in full.
type checked struct {
	files  []*ast.File
	types  *types.Package
	info   *types.Info
	cDecls []byte // what stands for C, if it uses cgo
	ranCgo bool
}

// checkFull parses and type-checks all of a unit.
func (r *run) checkFull(u *unit, imports importer) (*checked, error) {
	files, err := r.parse(u)
	if err != nil {
		return nil, err
	}
	if !u.Cgo {
		return r.checkFiles(u, imports, files, nil)
	}
	names := cgo.Rewrite(files)
	gotypes := r.cgoAnswers[u.Package].gotypes
	if gotypes == nil {
		if guessed, err := r.checkFiles(u, imports, files, names.Guess(u.Name)); err == nil {
			return guessed, nil
		}
		if gotypes, err = r.graph.CgoTypes(r.ctx, u.Package); err != nil {
			return nil, fmt.Errorf("needs cgo to tell the types of C: %w", err)
		}
	}
	exact, err := r.checkFiles(u, imports, files, names.Declare(gotypes))
	if err != nil {
		return nil, err
	}
	exact.ranCgo = true
	return exact, nil
}

func (r *run) parse(u *unit) ([]*ast.File, error) {
	files, errs := make([]*ast.File, len(u.Files)), make([]error, len(u.Files))
	var group errgroup.Group
	group.SetLimit(cap(r.cores))
	for i, path := range u.Paths() {
		group.Go(func() error {
			var src []byte
			if src, errs[i] = r.graph.Read(u.Package, path); errs[i] == nil {
				files[i], errs[i] = parser.ParseFile(r.fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
			}
			return nil
		})
	}
	_ = group.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, errs[i] // the first by file, not by time
	}
	return files, nil
}

func (r *run) checkFiles(u *unit, imports importer, files []*ast.File, cDecls []byte) (*checked, error) {
	files, err := r.withC(u, files, cDecls)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, file := range files {
		size += int(file.FileEnd - file.FileStart)
	}
	c := &checked{files: files, cDecls: cDecls, info: &types.Info{
		// Sized for typical code: growing them step by step is slow.
		Types:        make(map[ast.Expr]types.TypeAndValue, size/16),
		Defs:         make(map[*ast.Ident]types.Object, size/128),
		Uses:         make(map[*ast.Ident]types.Object, size/24),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, size/128),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}}
	config := types.Config{Importer: imports, Sizes: r.sizes, FakeImportC: true}
	if u.Module.GoVersion != "" {
		config.GoVersion = "go" + u.Module.GoVersion
	}
	c.types, err = config.Check(u.Path, r.fset, files, c.info)
	return c, err
}

// withC adds the file that declares the names of C, if there is one.
func (r *run) withC(u *unit, files []*ast.File, cDecls []byte) ([]*ast.File, error) {
	if cDecls == nil {
		return files, nil
	}
	file, err := parser.ParseFile(r.fset, filepath.Join(u.Dir, "_cgo_gotypes.go"), cDecls, parser.ParseComments|parser.SkipObjectResolution)
	return append(files, file), err
}

// outline returns a unit's outline, and the imports that it needs.
func (r *run) outline(u *unit) (*outline.Outline, []string, error) {
	api := new(outline.Outline)
	for _, path := range u.Paths() {
		src, err := r.graph.Read(u.Package, path)
		if err == nil {
			err = api.Add(r.fset, path, src)
		}
		if err != nil {
			return nil, nil, r.unplaced(err)
		}
	}
	return api, api.Prune(func(path string) string {
		if imported := u.importAt(path); imported != nil {
			return imported.Name
		}
		return ""
	}), nil
}

// checkAPI type-checks, in the shared universe, as little of a unit as gives its importers what they see.
func (r *run) checkAPI(u *unit) (pkg *types.Package, err error) {
	if u.Cgo && u.analysed() { // only its bodies tell whether a guess at C holds
		imports, err := r.sourceImports(u, u.importPaths())
		if err != nil {
			return nil, err
		}
		err = r.onCore(func() error {
			full, err := r.checkFull(u, imports)
			if err == nil {
				pkg = full.types
			}
			return err
		})
		return pkg, err
	}

	var api *outline.Outline
	var needs []string
	if err := r.onCore(func() (err error) { api, needs, err = r.outline(u); return err }); err != nil {
		return nil, err
	}
	imports, err := r.sourceImports(u, needs)
	if err != nil {
		return nil, err
	}
	err = r.onCore(func() (err error) { pkg, err = r.checkOutline(u, imports, api.Files); return err })
	return pkg, err
}

func (r *run) checkOutline(u *unit, imports importer, files []*ast.File) (*types.Package, error) {
	config := types.Config{Importer: imports, Sizes: r.sizes, FakeImportC: true, IgnoreFuncBodies: true}
	if !u.Cgo {
		pkg, err := config.Check(u.Path, r.fset, files, nil)
		return pkg, r.unplaced(err)
	}
	names := cgo.Rewrite(files)
	cDecls := names.Guess(u.Name)
	if gotypes := r.cgoAnswers[u.Package].gotypes; gotypes != nil {
		cDecls = names.Declare(gotypes)
	}
	files, err := r.withC(u, files, cDecls)
	config.Error = func(error) {} // a wrong guess spoils one declaration, not the package
	pkg, _ := config.Check(u.Path, r.fset, files, nil)
	return pkg, err
}

// unplaced takes the line out of an error in an outline, where lines are not the file's.
func (r *run) unplaced(err error) error {
	if typeErr, ok := errors.AsType[types.Error](err); ok {
		return fmt.Errorf("%s: %s", r.fset.Position(typeErr.Pos).Filename, typeErr.Msg)
	}
	if syntax, ok := errors.AsType[scanner.ErrorList](err); ok {
		return fmt.Errorf("%s: %s", syntax[0].Pos.Filename, syntax[0].Msg)
	}
	return err
}
