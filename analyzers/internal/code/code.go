// Package code builds SSA for the packages inside the horizon, and answers the
// questions about values and control flow that several analyses share.
package code

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/horizon"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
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
	Failures
	horizon.Standing

	// Decls holds the declared functions and methods in source order, then the package initializer.
	Decls []*ssa.Function
	// Funcs holds Decls and every function literal inside them.
	Funcs []*ssa.Function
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
		p.Funcs = append(p.Funcs, Family(fn)...)
	}
	indexCells(built, p.Funcs)
}

// Family returns fn and all the function literals inside it.
func Family(fn *ssa.Function) []*ssa.Function {
	family := []*ssa.Function{fn}
	for i := 0; i < len(family); i++ {
		family = append(family, family[i].AnonFuncs...)
	}
	return family
}

// A Failure is a place that could not be analysed.
type Failure struct {
	Pos    token.Pos
	Reason string
}

// Failures collects what an analysis could not do. A result that embeds it has
// them reported by each rule that requires the analysis.
type Failures struct{ failed []Failure }

// Guard runs work and records a panic at pos: a host such as gopls must outlive it.
func (f *Failures) Guard(pos token.Pos, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			f.failed = append(f.failed, Failure{pos, fmt.Sprint(cause)})
		}
	}()
	work()
}

// Failed returns the failures so far.
func (f *Failures) Failed() []Failure { return f.failed }
