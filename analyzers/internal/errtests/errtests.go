// Package errtests finds the places where code tests an error, and works out
// where each of those errors may come from: which pgx, database/sql, or neither.
package errtests

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// Analyzer finds the error tests of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlinterrors",
	Doc:        "work out where the errors that a package tests come from",
	Requires:   []*analysis.Analyzer{calls.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary), new(usesDatabase)},
}

// A Package holds the error tests of one package.
type Package struct {
	incomplete.Log
	Tests []*Test
	// OldV5 is set if the build's pgx is older than 5.7.0, since when its ErrNoRows wraps database/sql's.
	OldV5 bool
}

// usesDatabase marks a package that reaches pgx or database/sql. Every importer
// repeats it: vet and gopls show only direct imports' facts.
type usesDatabase struct{ OldV5 bool }

func (*usesDatabase) AFact()         {}
func (*usesDatabase) String() string { return "uses a database" }

func run(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	built := pass.ResultOf[calls.Analyzer].(*calls.Package)
	if len(built.Funcs) == 0 {
		return pkg, nil
	}
	involved := built.ReachesPgx
	for _, imported := range pass.Pkg.Imports() {
		var fact usesDatabase
		involved = pass.ImportPackageFact(imported, &fact) || involved || model.IsSQL(imported)
		pkg.OldV5 = pkg.OldV5 || fact.OldV5 || model.IsOldV5(imported)
	}
	if !involved {
		return pkg, nil
	}
	pass.ExportPackageFact(&usesDatabase{pkg.OldV5})

	s := newSummariser(pass, &pkg.Log)
	s.export(pass.Pkg.Scope())
	for _, decl := range built.Decls {
		pkg.Guard(decl.Pos(), func() { pkg.Tests = append(pkg.Tests, s.testsIn(decl)...) })
	}
	return pkg, nil
}
