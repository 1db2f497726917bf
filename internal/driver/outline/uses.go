package outline

import (
	"cmp"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
)

// Uses are the names by which a file, bodies included, may reach into other packages.
type Uses struct {
	imports    []importSpec
	references map[reference]bool
}

// UsesOf reads a file. It asks packageName for the name of an imported package.
func UsesOf(src string, packageName func(path string) string) *Uses {
	uses := &Uses{references: map[reference]bool{}}
	head, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.ImportsOnly|parser.SkipObjectResolution) // the type checker's parse reports an error
	for _, spec := range head.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		var alias string
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		uses.imports = append(uses.imports, importSpec{cmp.Or(alias, packageName(path)), path})
	}
	hasDotImport := slices.ContainsFunc(uses.imports, func(spec importSpec) bool { return spec.name == "." })
	for ref := range references(src, true) {
		if (ref.isSelected || hasDotImport) && token.IsExported(ref.name) {
			uses.references[ref] = true
		}
	}
	return uses
}
