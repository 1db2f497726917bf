package analyzers

import (
	"cmp"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Declaration says what a function or a method of the user's own libraries does.
type Declaration = model.Declaration

// Deeds returns the values of [Declaration.Does].
func Deeds() []string { return model.Deeds() }

// SettingsFault is part of the message of a failure that a mistake in the settings causes in every package.
const SettingsFault = incomplete.OfSettings

// Libraries are the declarations that hold in one module. Unlike other settings, they change facts.
type Libraries []Declaration

// LibrariesOf returns those of the module in a directory.
func (s Settings) LibrariesOf(root string) Libraries {
	libraries := slices.Clone(s.Libraries)
	for i := range libraries {
		libraries[i].Shared = s.Dir != "" && !project.Within(project.Resolve(root), project.Resolve(s.Dir))
	}
	return libraries
}

// Digest returns a key for a cache of facts; "" if nothing is declared.
func (l Libraries) Digest() string {
	if len(l) == 0 {
		return ""
	}
	return Settings{Libraries: l}.PortableDigest()
}

// Obeyed returns analyzers that obey the declarations. [New] and [NewPerPackage] do this themselves.
func (l Libraries) Obeyed(analyzers ...*analysis.Analyzer) []*analysis.Analyzer {
	if len(l) == 0 {
		return analyzers
	}
	return withLibraries(analyzers, func(string) Libraries { return l })
}

// withLibraries leaves dependencies as they are, whose facts serve other projects too.
func withLibraries(analyzers []*analysis.Analyzer, of func(root string) Libraries) []*analysis.Analyzer {
	setter := *calls.Setting
	setter.Run = func(pass *analysis.Pass) (any, error) {
		declarations := model.Declarations{}
		if pass.Module != nil && pass.Module.Path != "" && pass.Module.Version == "" && len(pass.Files) > 0 {
			root := cmp.Or(pass.Module.Dir, project.Nearest(filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename), "go.mod"))
			for _, d := range of(root) {
				declarations[d.Name] = d
			}
		}
		return declarations, nil
	}
	return substitute(analyzers, calls.Setting, &setter)
}
