package driver

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/driver/cgo"
	"github.com/pgxlint/pgxlint/internal/driver/outline"
)

// index lists a unit's declarations. Unless it is told of syntax errors, it may take a brace too few for the end of the file.
func (r *run) index(u *unit, badSyntax bool) (*outline.Index, error) {
	texts, err := r.stripped(u, badSyntax)
	files := make([]outline.File, len(texts))
	for i, text := range texts {
		files[i] = outline.File{Path: filepath.Join(u.Dir, u.Files[i]), Text: text}
	}
	return outline.NewIndex(files, u.nameOf), err
}

// fileSeparator is a byte that Go source cannot hold.
const fileSeparator = "\x00"

// stripped returns a unit's files without their bodies. Those that never change are cached, for the next edit of their users.
func (r *run) stripped(u *unit, badSyntax bool) (texts []string, _ error) {
	var key cache.Key
	if u.Fixed && !badSyntax {
		content, _ := r.contentKey(u) // it reads no file
		key = cache.Hash("stripped", content)
		if data := r.cache.Get(key); data != nil && bytes.Count(data, []byte(fileSeparator)) == len(u.Files)-1 {
			return strings.Split(string(data), fileSeparator), nil
		}
	}
	for _, path := range u.Paths() {
		src, err := r.graph.Read(u.Package, path)
		if err != nil {
			return nil, err
		}
		if badSyntax {
			src, _ = u.repaired(src)
		}
		texts = append(texts, outline.Strip(src))
	}
	if key != "" && r.cache.On() {
		r.cache.Put(key, []byte(strings.Join(texts, fileSeparator)))
	}
	return texts, nil
}

// wholeOutline returns all of a unit's API.
func (r *run) wholeOutline(u *unit, badSyntax bool) (outline.Outline, error) {
	index, err := r.index(u, badSyntax)
	return index.Whole(), err
}

// checkAPI type-checks as little of a unit as gives its importers in a universe what they see. It may return types with an error.
// The errors of an analysed unit are known from its record. It notes those of any other in the unit.
func (r *run) checkAPI(w *universe, u *unit) (pkg *types.Package, err error) {
	var imports importer
	var fault error
	if u.Cgo && u.analysed() { // only its bodies tell whether a guess at C holds
		imports = r.importsIn(w, u, u.importPaths())
		err = r.onCore(urgency{stage: ofImports}, func() error {
			full, err := r.checkFull(u, imports)
			if err == nil {
				pkg = full.types
			}
			return err
		})
	} else {
		var api outline.Outline
		if api, err = r.outlineIn(w, u); err == nil {
			imports = r.importsIn(w, u, slices.Concat(api.Imports, u.waysToLibraries()))
			err = r.onCore(urgency{stage: ofImports}, func() error {
				files, err := r.parseOutline(u, api)
				if err == nil {
					pkg, fault = r.checkOutline(w, u, imports, files)
				}
				return err
			})
		}
	}
	switch {
	case err == nil && w.isWhole() && u.analysed():
		return pkg, nil
	case err == nil && imports.damage != sound:
		return pkg, errDamagedImport
	}
	if err = cmp.Or(err, fault); w.isWhole() {
		u.outlineErr = err
	}
	return pkg, err
}

var errDamagedImport = errors.New("an import does not type-check")

func (r *run) outlineIn(w *universe, u *unit) (api outline.Outline, err error) {
	if !w.isWhole() && !w.isUser(u) {
		return w.pruned()[u], nil
	}
	badSyntax := u.outcome().Diagnosis.BadSyntax
	err = r.onCore(urgency{stage: ofImports}, func() (err error) { api, err = r.wholeOutline(u, badSyntax); return err })
	return api, err
}

// waysToLibraries returns the imports through which the analyzers find the packages that the settings name.
func (u *unit) waysToLibraries() (paths []string) {
	for i, imported := range u.imports {
		if imported.showsLibrary {
			paths = append(paths, u.Imports[i].Path)
		}
	}
	return paths
}

func (r *run) parseOutline(u *unit, api outline.Outline) ([]*ast.File, error) {
	files := make([]*ast.File, len(api.Files))
	for i, file := range api.Files {
		var err error
		if files[i], err = parser.ParseFile(r.fset, file.Path, file.Text, parser.SkipObjectResolution); err != nil {
			return nil, r.unplaced(u, err)
		}
	}
	return files, nil
}

// checkOutline returns a package despite errors, and the first of them.
func (r *run) checkOutline(w *universe, u *unit, imports importer, files []*ast.File) (_ *types.Package, fault error) {
	config := types.Config{Importer: imports, Sizes: r.sizes, FakeImportC: true, IgnoreFuncBodies: true}
	config.Error = func(err error) {
		// A wrong guess at C spoils one declaration, not the package. A type that is there by name alone may not meet a constraint.
		if typeErr, _ := errors.AsType[types.Error](err); fault == nil && !u.Cgo && (w.isWhole() || !typeErr.Soft) {
			fault = r.unplaced(u, err)
		}
	}
	if u.Cgo {
		names := cgo.Rewrite(files)
		cDecls := names.Guess(u.Name)
		if gotypes := r.cgoAnswers[u.Package].gotypes; gotypes != nil {
			cDecls = names.Declare(gotypes)
		}
		files, fault = r.withC(u, files, cDecls)
	}
	pkg := types.NewPackage(u.Path, u.Name)
	_ = types.NewChecker(&config, r.fset, pkg, nil).Files(files)
	for _, path := range u.waysToLibraries() {
		if way := imports.packages[path]; way != nil && !slices.Contains(pkg.Imports(), way) {
			pkg.SetImports(append(pkg.Imports(), way))
		}
	}
	return pkg, fault
}

// unplaced takes the line out of an error in an outline, where lines are not the file's.
func (r *run) unplaced(u *unit, err error) error {
	if typeErr, ok := errors.AsType[types.Error](err); ok {
		return fmt.Errorf("%s: %s", r.fset.Position(typeErr.Pos).Filename, u.withoutLiterals(typeErr.Msg))
	}
	if syntax, ok := errors.AsType[scanner.ErrorList](err); ok {
		return fmt.Errorf("%s: %s", syntax[0].Pos.Filename, u.withoutLiterals(syntax[0].Msg))
	}
	return err
}
