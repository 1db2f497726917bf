// Package source classifies a package's files: generated, test code, or neither.
package source

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
)

// Analyzer classifies the files of a package inside the horizon.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintsource",
	Doc:        "classify a package's files for pgxlint",
	Requires:   []*analysis.Analyzer{horizon.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[Files](),
}

// Files are the files of one package; there are none beyond the horizon.
type Files []*File

// A File is one source file.
type File struct {
	*ast.File
	Generated bool // read for what its functions do, never reported on
	Test      bool // a _test.go file, or one that imports testing
}

func run(pass *analysis.Pass) (any, error) {
	var files Files
	if pass.ResultOf[horizon.Analyzer].(horizon.Standing).Inside {
		for _, file := range pass.Files {
			files = append(files, &File{File: file, Generated: ast.IsGenerated(file), Test: isTest(pass.Fset, file)})
		}
	}
	return files, nil
}

func isTest(fset *token.FileSet, file *ast.File) bool {
	return strings.HasSuffix(fset.File(file.FileStart).Name(), "_test.go") ||
		slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` })
}

// At returns the file that contains pos, or nil.
func (files Files) At(pos token.Pos) *File {
	for _, file := range files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}
