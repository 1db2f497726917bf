// Package horizon decides whose function bodies are analysed: those of the
// user's own modules, and of dependencies that reach pgx, if they type-check. The
// analyzers make this cut themselves, so that every driver gives the same findings.
package horizon

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// Analyzer places a package relative to the horizon.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlinthorizon",
	Doc:        "decide whether pgxlint reads a package's function bodies",
	Run:        run,
	ResultType: reflect.TypeFor[Standing](),
	FactTypes:  []analysis.Fact{new(reachesPgx), new(reachesSQL), new(reachesDamage)},
}

// Standing is where a package stands.
type Standing struct {
	Own        bool // it belongs to one of the user's modules
	Inside     bool // its bodies are analysed
	ReachesPgx bool // it imports pgx, directly or not
	// ReachesDriver is also set in a package of the user's that imports database/sql, itself or through another of the user's.
	ReachesDriver bool

	IllTyped      []ast.Node // see [IllTyped]
	Damaged       bool       // it has errors, or code that stands on another's
	ReachesDamage bool       // it is damaged or imports a package that is, so what is not seen may still be there
}

// reachesPgx is repeated by every importer: vet and gopls show only direct imports' facts.
type reachesPgx struct{}

func (*reachesPgx) AFact()         {}
func (*reachesPgx) String() string { return "reaches pgx" }

// reachesSQL is repeated in the same way.
type reachesSQL struct{}

func (*reachesSQL) AFact()         {}
func (*reachesSQL) String() string { return "reaches database/sql" }

// reachesDamage is repeated too.
type reachesDamage struct{}

func (*reachesDamage) AFact()         {}
func (*reachesDamage) String() string { return "reaches code that does not type-check" }

func run(pass *analysis.Pass) (any, error) {
	reaches := !IsPgx(pass.Pkg.Path()) && slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool {
		return IsPgx(imported.Path()) || pass.ImportPackageFact(imported, new(reachesPgx))
	})
	if reaches {
		pass.ExportPackageFact(new(reachesPgx))
	}
	own := isOwn(pass)
	standing := Standing{Own: own, Inside: own || reaches, ReachesPgx: reaches, ReachesDriver: reaches}
	if own && !reaches && slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool {
		return IsDriver(imported.Path()) || pass.ImportPackageFact(imported, new(reachesSQL))
	}) {
		standing.ReachesDriver = true
		pass.ExportPackageFact(new(reachesSQL))
	}
	if standing.Inside {
		standing.findDamage(pass)
	}
	return standing, nil
}

// findDamage reads the code only if it may be ill-typed. The command then gives an error, without a position
// if the fault is an import's. gopls may give none, and is known by running the analyzer despite errors.
func (s *Standing) findDamage(pass *analysis.Pass) {
	if len(pass.TypeErrors) > 0 || pass.Analyzer.RunDespiteErrors {
		s.IllTyped = IllTyped(pass.Files, pass.TypesInfo, pass.TypeErrors)
	}
	s.Damaged = len(s.IllTyped) > 0 || slices.ContainsFunc(pass.TypeErrors, func(err types.Error) bool { return err.Pos.IsValid() })
	s.ReachesDamage = s.Damaged || slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool {
		return pass.ImportPackageFact(imported, new(reachesDamage))
	})
	if s.ReachesDamage {
		pass.ExportPackageFact(new(reachesDamage))
	}
}

// IsPgx reports whether the package at path is part of pgx. As a dependency,
// pgx is known from the table and lies beyond the horizon.
func IsPgx(path string) bool {
	_, version := model.Package(path)
	return version != 0 && version != model.Std
}

// IsDriver is [IsPgx], and also holds for database/sql and sqlx.
func IsDriver(path string) bool {
	_, version := model.Package(path)
	return version != 0
}

// isOwn tests the version, since not every driver sets Module.Main.
func isOwn(pass *analysis.Pass) bool {
	if pass.Module == nil || pass.Module.Path == "" {
		return pass.Pkg.Path() == "command-line-arguments"
	}
	return pass.Module.Version == ""
}
