package fix

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// tidy drops the imports that the edits together left unused, and formats the
// result if the file was formatted before.
func tidy(before, after []byte) []byte {
	after = dropImports(after, qualifiers(parse(before)))
	if bytes.Equal(gofmt(before), before) {
		return gofmt(after)
	}
	return after
}

// gofmt keeps a byte-order mark and CRLF line endings. Code that does not parse is left to the type check.
func gofmt(content []byte) []byte {
	const mark = "\uFEFF"
	code, marked := bytes.CutPrefix(content, []byte(mark))
	formatted, err := format.Source(bytes.ReplaceAll(code, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return content
	}
	if bytes.Contains(code, []byte("\r\n")) {
		formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
	}
	if marked {
		return append([]byte(mark), formatted...)
	}
	return formatted
}

func parse(content []byte) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", content, 0) // a partial tree will do
	return file
}

// qualifiers returns the names that the file selects from without declaring them.
func qualifiers(file *ast.File) map[string]bool {
	names := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok && id.Obj == nil {
				names[id.Name] = true
			}
		}
	}
	return names
}

func dropImports(content []byte, usedBefore map[string]bool) []byte {
	file := parse(content)
	used := qualifiers(file)
	var edits []finding.Edit
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		for _, spec := range decl.Specs {
			if name := importName(spec.(*ast.ImportSpec)); usedBefore[name] && !used[name] {
				var unused ast.Node = spec
				if len(decl.Specs) == 1 {
					unused = decl
				}
				edits = append(edits, deletion(content, int(unused.Pos()-file.FileStart), int(unused.End()-file.FileStart)))
			}
		}
	}
	return apply(content, edits)
}

// importName guesses from the path. A wrong guess keeps the import, and the type check then refuses the fix.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath, _ := strconv.Unquote(spec.Path.Value)
	unversioned, _, _ := module.SplitPathVersion(importPath)
	return strings.TrimPrefix(path.Base(unversioned), "go-")
}

// deletion removes a range, and its lines if nothing else is on them.
func deletion(content []byte, start, end int) finding.Edit {
	head, tail := bytes.TrimRight(content[:start], " \t"), bytes.TrimLeft(content[end:], " \t\r")
	if bytes.HasSuffix(head, []byte("\n")) && bytes.HasPrefix(tail, []byte("\n")) {
		return finding.Edit{Start: len(head), End: len(content) - len(tail) + 1}
	}
	return finding.Edit{Start: start, End: end}
}
