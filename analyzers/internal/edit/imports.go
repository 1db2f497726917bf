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
	if last == nil {
		return f.insertAfter(f.Name, "\nimport "+spec)
	}
	if len(last.Specs) == 0 || !last.Lparen.IsValid() || slices.ContainsFunc(last.Specs, func(other ast.Spec) bool { return !f.standsAlone(other) }) {
		return f.insertAfter(last, "import "+spec)
	}

	// Whole lines are added, as DropImports deletes whole lines, so the two never overlap.
	line := "\t" + spec + f.newline()
	group := slices.DeleteFunc(slices.Clone(last.Specs), func(other ast.Spec) bool { return isStandard(pathOf(other)) != isStandard(path) })
	switch next := slices.IndexFunc(group, func(other ast.Spec) bool { return pathOf(other) > path }); {
	case next >= 0:
		return Insert(f.lineStart(f.leadingComment(group[next])), line)
	case len(group) > 0:
		return Insert(f.nextLine(group[len(group)-1].End()), line)
	case isStandard(path):
		return Insert(f.lineStart(f.leadingComment(last.Specs[0])), line+f.newline())
	}
	return Insert(f.nextLine(last.Specs[len(last.Specs)-1].End()), f.newline()+line)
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
