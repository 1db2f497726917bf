package driver

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// A diagnosis says what is wrong with a package's code. It is zero if all type-checks.
type diagnosis struct {
	Damaged   bool // it has errors, or imports a package that is damaged or missing
	BadSyntax bool
	Cause     *cause   // nil if it has no error of its own
	IllTyped  []string // file:line:column of each function or initializer that is not read
}

func (r *run) diagnose(u *unit, c *checked) diagnosis {
	d := diagnosis{Damaged: len(c.errs) > 0, BadSyntax: len(c.syntax) > 0, Cause: r.causeOf(u, c)}
	for _, code := range c.illTyped() {
		d.IllTyped = append(d.IllTyped, r.fset.PositionFor(code.Pos(), false).String())
	}
	return d
}

// key stands for the diagnosis in the keys of importers.
func (d diagnosis) key() string {
	return strconv.FormatBool(d.Damaged) + strconv.FormatBool(d.Cause != nil)
}

// causes returns the root causes of all damage, each once.
func (r *run) causes() []Problem {
	problems := r.faults()
	named := map[string]bool{}
	for _, u := range r.units {
		if err := cmp.Or(u.outcome().err, u.verdict().err, u.outlineErr); err != nil && !errors.Is(err, errNoFiles) {
			problems = append(problems, u.problem("not analysed: "+err.Error()))
		}
		c := u.outcome().Diagnosis.Cause
		if c == nil || named[c.Lacking] || u.Fault != "" && u.outcome().Diagnosis.BadSyntax && strings.Contains(u.Fault, filepath.Base(c.File)+":") {
			continue // the go command reads each file as far as its imports
		}
		named[c.Lacking] = c.Lacking != ""
		problems = append(problems, c.Problem)
	}
	return problems
}

// A cause is the first error of a package that does not follow from another package's.
type cause struct {
	Problem
	// Lacking is the package that should declare a name and does not, if that is the error.
	// One missing file gives such an error in each of its users.
	Lacking string
}

const generateHint = "; run go generate?"

// causeOf returns nil if a package has no error of its own.
func (r *run) causeOf(u *unit, c *checked) *cause {
	if len(c.syntax) > 0 {
		return u.cause(c.syntax[0].Pos, c.syntax[0].Msg)
	}
	for _, err := range c.errs {
		i := slices.IndexFunc(c.files, func(file *ast.File) bool { return file.FileStart <= err.Pos && err.Pos <= file.FileEnd })
		if i < 0 {
			continue
		}
		path, _ := astutil.PathEnclosingInterval(c.files[i], err.Pos, err.Pos)
		name, lacking := r.lack(u, c, err, path)
		if u.isKnockOn(c, err, path, lacking) {
			continue
		}
		found := u.cause(r.fset.Position(err.Pos), withoutBareWord(err.Msg, c.info, path))
		if c.cgoErr != nil {
			found.Cause += needsCgo(u, c.cgoErr)
		} else if lacking != nil {
			if found.Lacking = lacking.Path; lacking.isOwn() && !u.Apart && (name.IsExported() || r.hasGenerator(lacking)) {
				found.Cause += generateHint
			}
		}
		return found
	}
	return nil
}

func (u *unit) cause(at token.Position, message string) *cause {
	return &cause{Problem: Problem{u.Path, "not analysed: " + at.String() + ": " + u.withoutLiterals(message), at.Filename, at.Line}}
}

// lack returns the name and the package in which it is sought, if an error says that it is not there.
func (r *run) lack(u *unit, c *checked, err types.Error, path []ast.Node) (*ast.Ident, *unit) {
	name, ok := path[0].(*ast.Ident)
	if !ok || !strings.Contains(err.Msg, "undefined") {
		return nil, nil
	}
	selector, ok := path[1].(*ast.SelectorExpr)
	if !ok || selector.Sel != name {
		return name, u
	}
	var owner *types.Package
	if qualifier, ok := selector.X.(*ast.Ident); ok {
		if imported, ok := c.info.Uses[qualifier].(*types.PkgName); ok {
			owner = imported.Imported()
		}
	}
	typ := types.Unalias(c.info.TypeOf(selector.X))
	if pointer, ok := typ.(*types.Pointer); ok {
		typ = types.Unalias(pointer.Elem())
	}
	if named, ok := typ.(*types.Named); ok {
		owner = named.Obj().Pkg()
	}
	if owner == nil {
		return nil, nil
	}
	return name, r.dependency(u, owner.Path())
}

// isKnockOn reports whether an error may go away once the imports are mended.
func (u *unit) isKnockOn(c *checked, err types.Error, path []ast.Node, lacking *unit) bool {
	isMissing := func(spec *ast.ImportSpec) bool {
		imported := strings.Trim(spec.Path.Value, "\"`")
		_, err := c.imports.Import(imported)
		return err != nil && (u.importAt(imported) != nil || u.Fault != "") // or else nothing has named it
	}
	for _, node := range path {
		if spec, ok := node.(*ast.ImportSpec); ok {
			return isMissing(spec) || err.Soft && c.imports.damage != sound && len(c.illTyped()) > 0 // its one use may not be seen
		}
	}
	switch {
	case lacking == nil || !strings.HasPrefix(err.Msg, "undefined: "):
	case lacking != u:
		return lacking.outcome().Diagnosis.Cause != nil || lacking.Fault != ""
	default: // the name of a missing package is only a guess
		return slices.ContainsFunc(path[len(path)-1].(*ast.File).Imports, isMissing)
	}
	return c.imports.damage != sound && (err.Soft || slices.ContainsFunc(signsOfLack, func(sign string) bool { return strings.Contains(err.Msg, sign) }))
}

// signsOfLack are the type checker's words for a type that is not all there.
var signsOfLack = []string{"invalid type", "undefined", "missing method", "unknown field", "cannot infer"}

// hasGenerator reports whether a package has a go:generate directive.
func (r *run) hasGenerator(u *unit) bool {
	return slices.ContainsFunc(u.Paths(), func(path string) bool {
		src, _ := r.graph.Read(u.Package, path) // the hint can do without a file
		return bytes.Contains(src, []byte("\n//go:generate ")) || bytes.HasPrefix(src, []byte("//go:generate "))
	})
}
