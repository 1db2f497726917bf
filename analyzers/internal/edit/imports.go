package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Import returns how to name the package at path from a position, as "errors."
// or "" for a dot import, and the edits that import it if need be. Fixes that
// need the same import get equal edits, which drivers merge.
func Import(pass *analysis.Pass, at token.Pos, path string) (qualifier string, edits []analysis.TextEdit) {
	for _, spec := range syntaxAt(pass, at).Imports {
		switch name := pass.TypesInfo.PkgNameOf(spec); {
		case name == nil || pathOf(spec) != path:
		case name.Name() == ".":
			return "", nil
		case Lookup(pass, at, name.Name()) == name:
			return name.Name() + ".", nil
		}
	}
	base := packageName.FindStringSubmatch(path)[1]
	name, spec := FreshName(pass, at, base), strconv.Quote(path)
	if name != base {
		spec = name + " " + spec
	}
	return name + ".", []analysis.TextEdit{open(pass, at).addImport(path, spec)}
}

var packageName = regexp.MustCompile(`([^/]*)(/v\d+)?$`)

// addImport puts spec in its sorted place, among the standard or the other imports.
func (f file) addImport(path, spec string) analysis.TextEdit {
	var last *ast.GenDecl
	for _, decl := range f.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			last = decl
		}
	}
	switch {
	case last == nil:
		return f.insertAfter(f.Name, "\nimport "+spec)
	case !last.Lparen.IsValid() || len(last.Specs) == 0:
		return f.insertAfter(last, "import "+spec)
	}
	group := slices.DeleteFunc(slices.Clone(last.Specs), func(other ast.Spec) bool { return isStandard(pathOf(other)) != isStandard(path) })
	switch {
	case len(group) == 0 && isStandard(path):
		return f.insertApart(last.Specs[0], spec)
	case len(group) == 0:
		lastSpec := last.Specs[len(last.Specs)-1]
		edit := f.insertAfter(lastSpec, spec)
		edit.NewText = append([]byte(f.newline()), edit.NewText...)
		return edit
	}
	if i := slices.IndexFunc(group, func(other ast.Spec) bool { return pathOf(other) > path }); i >= 0 {
		return f.insertBefore(group[i], spec)
	}
	return f.insertAfter(group[len(group)-1], spec)
}

// insertApart adds a line above node, with an empty line between them.
func (f file) insertApart(node ast.Node, line string) analysis.TextEdit {
	return Insert(f.insertBefore(node, line).Pos, line+f.newline()+f.lineBreak(node.Pos()))
}

func pathOf(spec ast.Spec) string {
	path, _ := strconv.Unquote(spec.(*ast.ImportSpec).Path.Value) // the parser has checked it
	return path
}

func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// DropImports returns the edits that delete the imports which only the removed
// nodes use. The nodes are of one file.
func DropImports(pass *analysis.Pass, removed ...ast.Node) []analysis.TextEdit {
	if len(removed) == 0 {
		return nil
	}
	syntax := syntaxAt(pass, removed[0].Pos())
	inside, outside := map[*types.Package]bool{}, map[*types.Package]bool{}
	for _, node := range removed {
		usedPackages(pass, node, nil, inside)
	}
	usedPackages(pass, syntax, removed, outside)

	var edits []analysis.TextEdit
	for _, decl := range syntax.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		for _, spec := range decl.Specs {
			name := pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec))
			switch {
			case name == nil || name.Name() == "_" || !inside[name.Imported()] || outside[name.Imported()]:
			case !decl.Lparen.IsValid():
				edits = append(edits, Replace(decl, ""))
			case spec == decl.Specs[len(decl.Specs)-1]: // another import may be added at the end of this line
				edits = append(edits, Replace(spec, ""))
			default:
				edits = append(edits, Delete(pass, spec))
			}
		}
	}
	return edits
}

// usedPackages adds to used the packages whose top-level names root mentions outside skipped.
func usedPackages(pass *analysis.Pass, root ast.Node, skipped []ast.Node, used map[*types.Package]bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok {
			if obj := pass.TypesInfo.Uses[id]; obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
				used[obj.Pkg()] = true
			}
		}
		return !slices.Contains(skipped, node)
	})
}
