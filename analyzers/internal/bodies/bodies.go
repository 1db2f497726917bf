// Package bodies builds SSA for the functions whose bodies are read.
package bodies

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer stands in for buildssa, which would work on every dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintcode",
	Doc:        "build SSA for the packages whose bodies pgxlint reads",
	Requires:   []*analysis.Analyzer{horizon.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// A Package is one package's SSA. Beyond the horizon it is empty.
// Rules share it and run in parallel, so it is never changed.
type Package struct {
	incomplete.Log
	horizon.Standing

	// Decls holds the declared functions and methods in source order, then the package initializer.
	Decls []*ssa.Function
	// Funcs holds Decls and every function literal inside them.
	Funcs []*ssa.Function
	// Refused holds the functions that are too large to read.
	Refused []*types.Func
}

func run(pass *analysis.Pass) (any, error) {
	pkg := &Package{Standing: pass.ResultOf[horizon.Analyzer].(horizon.Standing)}
	if pkg.Inside && len(pass.Files) > 0 {
		pkg.Guard(pass.Files[0].Package, func() { pkg.build(pass) })
	}
	return pkg, nil
}

func (p *Package) build(pass *analysis.Pass) {
	prog := ssa.NewProgram(pass.Fset, ssa.BareInits)
	declareImports(prog, pass)
	files, info := p.withBodiesThatMatter(pass, pass.ResultOf[source.Analyzer].(source.Files))
	built := prog.CreatePackage(pass.Pkg, files, info, false)
	built.Build()

	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if fn := prog.FuncValue(pass.TypesInfo.Defs[decl.Name].(*types.Func)); fn != nil && fn.Blocks != nil {
					p.Decls = append(p.Decls, fn)
				}
			}
		}
	}
	p.Decls = append(p.Decls, built.Func("init"))
	for _, fn := range p.Decls {
		p.Funcs = append(p.Funcs, ssautil.Family(fn)...)
	}
	ssautil.IndexCells(built, p.Funcs)
}
