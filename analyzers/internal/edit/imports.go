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
	var anchor ast.Node = last
	line := "import " + spec + f.newline()
	if last == nil {
		anchor, line = f.Name, f.newline()+line
	}
	if last == nil || len(last.Specs) == 0 || !last.Lparen.IsValid() || slices.ContainsFunc(last.Specs, func(other ast.Spec) bool { return !f.standsAlone(other) }) {
		if !onlyComments.MatchString(f.after(anchor.End())) {
			return f.insertAfter(anchor, line)
		}
		return f.insertImport(f.nextLine(anchor.End()), path, line)
	}

	line = "\t" + spec + f.newline()
	group := slices.DeleteFunc(slices.Clone(last.Specs), func(other ast.Spec) bool { return isStandard(pathOf(other)) != isStandard(path) })
	switch next := slices.IndexFunc(group, func(other ast.Spec) bool { return pathOf(other) > path }); {
	case next >= 0:
		return f.insertImport(f.lineStart(f.leadingComment(group[next])), path, line)
	case len(group) > 0:
		return f.insertImport(f.nextLine(group[len(group)-1].End()), path, line)
	case isStandard(path):
		return f.insertImport(f.lineStart(f.leadingComment(last.Specs[0])), path, line+f.newline())
	}
	return f.insertImport(f.nextLine(last.Specs[len(last.Specs)-1].End()), path, f.newline()+line)
}

// insertImport adds whole lines at the start of a line. golangci-lint merges equal edits only if no other
// edit has the same range, and would import a package twice if two were added in one place. So the packages
// that fixes import each have their own way to write the same change.
func (f file) insertImport(at token.Pos, path, lines string) analysis.TextEdit {
	switch newline := f.newline(); path {
	case "errors":
		return Insert(at, lines)
	case "context":
		return Insert(at-token.Pos(len(newline)), newline+strings.TrimSuffix(lines, newline))
	}
	return analysis.TextEdit{Pos: at, End: at + 1, NewText: append([]byte(lines), f.content[f.lines.Offset(at)])}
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
	unused, isRemoved := map[*types.Package]bool{}, map[ast.Node]bool{}
	for _, root := range removed {
		isRemoved[root] = true
		for node := range ast.Preorder(root) {
			if pkg := PackageOf(pass, node); pkg != nil && pkg != pass.Pkg {
				unused[pkg] = true
			}
		}
	}
	ast.Inspect(syntax, func(node ast.Node) bool {
		if len(unused) == 0 || isRemoved[node] {
			return false
		}
		if name, ok := node.(*ast.Ident); ok {
			delete(unused, PackageOf(pass, name))
		}
		return true
	})

	var edits []analysis.TextEdit
	for _, decl := range syntax.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		for _, spec := range decl.Specs {
			name := pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec))
			switch {
			case name == nil || name.Name() == "_" || !unused[name.Imported()]:
			case !decl.Lparen.IsValid():
				edits = append(edits, Replace(decl, ""))
			default:
				edits = append(edits, Delete(pass, spec))
			}
		}
	}
	return edits
}

// PackageOf returns the package whose top-level name a node is, with or without a qualifier; or nil.
func PackageOf(pass *analysis.Pass, node ast.Node) *types.Package {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return PackageOf(pass, node.X)
	case *ast.SelectorExpr:
		return PackageOf(pass, node.Sel)
	case *ast.Ident:
		if obj := pass.TypesInfo.Uses[node]; obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
			return obj.Pkg()
		}
	}
	return nil
}
