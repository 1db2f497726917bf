package driver

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/cgo"
	"github.com/pgxlint/pgxlint/internal/driver/repair"
)

// A checked package has been type-checked in full, whatever its errors.
type checked struct {
	parsed

	universe *universe
	imports  importer
	types    *types.Package
	info     *types.Info
	cDecls   []byte // what stands for C, if it uses cgo
	ranCgo   bool
	cgoErr   error // why a guess at C had to do
}

// parsed holds a package's files, without the parts that have syntax errors.
type parsed struct {
	files  []*ast.File
	syntax scanner.ErrorList // the first of each file
	errs   []types.Error     // one in each part that is left out, and then the type checker's

	unparsed map[*ast.File][]byte // those parts, at their offsets
	abridged []*ast.File          // that have lost some boilerplate
}

// checkFull parses and type-checks all of a unit.
func (r *run) checkFull(u *unit, imports importer) (*checked, error) {
	source, err := r.parse(u)
	if err != nil {
		return nil, err
	}
	if !u.Cgo {
		return r.checkFiles(u, imports, source, nil)
	}
	names := cgo.Rewrite(source.files)
	gotypes := r.cgoAnswers[u.Package].gotypes
	if gotypes == nil {
		guessed, err := r.checkFiles(u, imports, source, names.Guess(u.Name))
		if err != nil || !guessed.hasErrors() {
			return guessed, err
		}
		if gotypes, guessed.cgoErr = r.graph.CgoTypes(r.ctx, u.Package); guessed.cgoErr != nil {
			guessed.ranCgo = true
			return guessed, nil
		}
	}
	exact, err := r.checkFiles(u, imports, source, names.Declare(gotypes))
	if err != nil {
		return nil, err
	}
	exact.ranCgo = true
	return exact, nil
}

func (c *checked) hasErrors() bool {
	return slices.ContainsFunc(c.errs, func(err types.Error) bool { return err.Pos.IsValid() })
}

// illTyped returns the code that the analyzers do not read.
func (c *checked) illTyped() []ast.Node {
	if len(c.errs) == 0 {
		return nil
	}
	return analyzers.IllTyped(c.files, c.info, c.errs)
}

func (r *run) parse(u *unit) (parsed, error) {
	each := make([]parsed, len(u.Files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range u.Paths() {
		group.Go(func() error {
			src, err := r.graph.Read(u.Package, path)
			if err == nil {
				each[i] = r.parseFile(u, path, src)
			}
			return err
		})
	}
	all := parsed{unparsed: map[*ast.File][]byte{}}
	err := group.Wait()
	for _, one := range each {
		all.files, all.syntax, all.errs = append(all.files, one.files...), append(all.syntax, one.syntax...), append(all.errs, one.errs...)
		maps.Copy(all.unparsed, one.unparsed)
		all.abridged = append(all.abridged, one.abridged...)
	}
	return all, err
}

const parseMode = parser.ParseComments | parser.SkipObjectResolution

func (r *run) parseFile(u *unit, path string, src []byte) parsed {
	file, err := parser.ParseFile(r.fset, path, src, parseMode)
	syntax, faulty := errors.AsType[scanner.ErrorList](err)
	if !faulty {
		return parsed{files: []*ast.File{file}, abridged: abridge(file)}
	}
	repaired, blanked := u.repaired(src)
	file, _ = parser.ParseFile(r.fset, path, repaired, parseMode) // the repair has seen to that
	p := parsed{files: []*ast.File{file}, syntax: syntax[:1], unparsed: map[*ast.File][]byte{file: repair.Lost(src, repaired)}}
	for _, offset := range blanked {
		p.errs = append(p.errs, types.Error{Fset: r.fset, Pos: file.FileStart + token.Pos(offset), Msg: "syntax error"})
	}
	return p
}

// maxGetter is the size of a body that stays, since it may hand on a password.
const maxGetter = 200

// abridge takes from a file the bodies that nothing reads. It returns the file if there were any.
func abridge(file *ast.File) (abridged []*ast.File) {
	for _, fn := range analyzers.Boilerplate(file) {
		if fn.Body.End()-fn.Body.Pos() > maxGetter {
			fn.Body, abridged = nil, []*ast.File{file}
		}
	}
	return abridged
}

// isOfAbridging reports whether an error may be due to that, as an unused import is.
func (p parsed) isOfAbridging(err types.Error) bool {
	return err.Soft && slices.ContainsFunc(p.abridged, func(file *ast.File) bool { return file.FileStart <= err.Pos && err.Pos <= file.FileEnd })
}

// repaired is [repair.Source], but leaves a package clause where nothing can be saved.
func (u *unit) repaired(src []byte) (_ []byte, blanked []int) {
	if src, blanked = repair.Source(src); src == nil {
		return []byte("package " + u.Name), []int{0}
	}
	return src, blanked
}

func (r *run) checkFiles(u *unit, imports importer, source parsed, cDecls []byte) (*checked, error) {
	files, err := r.withC(u, source.files, cDecls)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, file := range files {
		for _, decl := range file.Decls {
			size += int(decl.End() - decl.Pos())
		}
	}
	c := &checked{parsed: parsed{files, source.syntax, slices.Clip(source.errs), source.unparsed, source.abridged}, imports: imports, cDecls: cDecls, info: &types.Info{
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
	config.Error = func(err error) {
		if inTypes, ok := errors.AsType[types.Error](err); ok && !source.isOfAbridging(inTypes) && !strings.HasPrefix(inTypes.Msg, "\t") { // a tab continues the last
			c.errs = append(c.errs, inTypes)
		}
	}
	c.types, _ = config.Check(u.Path, r.fset, files, c.info)
	if imports.damage != sound { // the code that stands on it draws no error, and the analyzers must look for that
		c.errs = append(c.errs, types.Error{Fset: r.fset, Msg: "an import does not type-check"})
	}
	return c, nil
}

// withC adds the file that declares the names of C, if there is one.
func (r *run) withC(u *unit, files []*ast.File, cDecls []byte) ([]*ast.File, error) {
	if cDecls == nil {
		return files, nil
	}
	file, err := parser.ParseFile(r.fset, filepath.Join(u.Dir, "_cgo_gotypes.go"), cDecls, parseMode)
	return append(slices.Clip(files), file), err
}
