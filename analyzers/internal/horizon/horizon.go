// Package horizon decides whose function bodies are analysed: those of the
// user's own modules, and of dependencies that reach pgx. The analyzers make
// this cut themselves, so that every driver gives the same findings.
package horizon

import (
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
	FactTypes:  []analysis.Fact{new(reachesPgx)},
}

// Standing is where a package stands.
type Standing struct {
	Own        bool // it belongs to one of the user's modules
	Inside     bool // its bodies are analysed
	ReachesPgx bool // it imports pgx, directly or not
}

// reachesPgx is repeated by every importer: vet and gopls show only direct imports' facts.
type reachesPgx struct{}

func (*reachesPgx) AFact()         {}
func (*reachesPgx) String() string { return "reaches pgx" }

func run(pass *analysis.Pass) (any, error) {
	reaches := !IsPgx(pass.Pkg.Path()) && slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool {
		return IsPgx(imported.Path()) || pass.ImportPackageFact(imported, new(reachesPgx))
	})
	if reaches {
		pass.ExportPackageFact(new(reachesPgx))
	}
	own := isOwn(pass)
	return Standing{Own: own, Inside: own || reaches, ReachesPgx: reaches}, nil
}

// IsPgx reports whether the package at path is part of pgx. As a dependency,
// pgx is known from the table and lies beyond the horizon.
func IsPgx(path string) bool {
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
