// Package errorigin finds the places where code tests an error, and works out
// where each of those errors may come from: which pgx, database/sql, or neither.
package errorigin

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxcall"
)

// Analyzer finds the error tests of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlinterrors",
	Doc:        "work out where the errors that a package tests come from",
	Requires:   []*analysis.Analyzer{bodies.Analyzer, pgxcall.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(flow), new(usesDatabase)},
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

func (*usesDatabase) AFact()           {}
func (u *usesDatabase) String() string { return fmt.Sprintf("uses a database %+v", *u) }

func run(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	if len(built.Funcs) == 0 {
		return pkg, nil
	}
	involved := built.ReachesPgx
	for _, imported := range pass.Pkg.Imports() {
		var fact usesDatabase
		involved = pass.ImportPackageFact(imported, &fact) || involved || imported.Path() == "database/sql"
		pkg.OldV5 = pkg.OldV5 || fact.OldV5 || isOldV5(imported)
	}
	if !involved {
		return pkg, nil
	}
	pass.ExportPackageFact(&usesDatabase{pkg.OldV5})

	s := newSolver(pass, built, &pkg.Log)
	s.solve()
	s.export()
	for _, decl := range built.Decls {
		pkg.Guard(decl.Pos(), func() { pkg.Tests = append(pkg.Tests, s.testsIn(decl)...) })
	}
	return pkg, nil
}

// isOldV5 dates pgx by Conn.LoadTypes, which came in the same release as the
// wrapping. Drivers do not agree on module versions or unexported names, but all show methods.
func isOldV5(imported *types.Package) bool {
	if _, version := model.Package(imported.Path()); version != model.V5 {
		return false
	}
	return slices.ContainsFunc(append([]*types.Package{imported}, imported.Imports()...), func(pkg *types.Package) bool {
		conn := pkg.Scope().Lookup("Conn")
		return conn != nil && model.KindOf(conn.Type()) == model.Conn && !hasMethod(types.NewPointer(conn.Type()), "LoadTypes")
	})
}

func hasMethod(t types.Type, name string) bool { return methodOf(t, nil, name) != nil }

func methodOf(t types.Type, pkg *types.Package, name string) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, false, pkg, name)
	if method, ok := found.(*types.Func); ok {
		return method.Origin()
	}
	return nil
}
