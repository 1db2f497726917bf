// Package settings follows a password, a duration or a limit backwards from where the driver gets it to
// where the program gives it: through parameters, options, helpers, fields and package-level variables.
//
// A field is one variable, whichever struct it is in. Between packages there are two facts: that a
// parameter or variable ends as a setting, and that a result or variable may be a value which is wrong as one.
// A value is not followed past a test of its content, which may be a guard, nor is a variable that is scaled in place.
package settings

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// Analyzer follows the settings of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintsettingflow",
	Doc:        "follow pgx's settings back to where they are given",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(takes), new(hasSettings), new(gives)},
}

// A Package holds the places where one package gives settings.
type Package struct {
	incomplete.Log
	Sites []Site
	// InURLs are the values that are joined into a connection URL as its password.
	InURLs []Handover
}

// A Site is a place where a value is given that ends as a setting.
type Site struct {
	Handover
	// Wrong is set if the value may be a constant password, or a number with no unit.
	Wrong bool
	From  types.Object // the function or variable that it then comes from, unless it is written here
}

// A Handover is a store or a call that passes a value on, or else the default in a field's tag.
type Handover struct {
	Instr  ssa.Instruction
	Value  ssa.Value
	Tagged *types.Var
	Field  string // of the driver's config
}

// Syntax returns the expression or the field's name at a site, or nil.
func (s Site) Syntax(pass *rule.Pass) ast.Node {
	if s.Tagged == nil {
		return pass.Syntax(s.Instr)
	}
	return model.Pick(pass.Path(s.Tagged.Pos()), model.First)
}

// Provenance returns a clause for a message that names [Site.From], or "".
func (s Site) Provenance() string {
	if s.From == nil {
		return ""
	}
	return ", which comes from " + s.From.Name() + " in package " + s.From.Pkg().Name() + ","
}

func run(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	built := pass.ResultOf[calls.Analyzer].(*calls.Package)
	if len(built.Funcs) == 0 {
		return pkg, nil
	}
	pkg.Guard(pass.Files[0].Package, func() {
		f := newFinder(pass, &pkg.Log)
		pkg.Sites, pkg.InURLs = f.sites(), f.inURLs
		f.exportTakes()
		if built.Own {
			f.exportGives()
		}
	})
	return pkg, nil
}
