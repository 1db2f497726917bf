package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// parseHead parses a Go file up to the end of its imports. After an error, the tree holds what came before.
func parseHead(content []byte) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
}

// headOf returns as much of a file's head as can be read.
func (g *Graph) headOf(path string) *ast.File {
	file, _ := g.Files.Read(path)
	head, _ := parseHead(file.Content)
	return head
}

func importsOf(head *ast.File) []string {
	paths := make([]string, len(head.Imports))
	for i, spec := range head.Imports {
		paths[i] = importPath(spec)
	}
	return paths
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
