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
	// Refused holds the functions that matter and cannot be read: they are too large, or are dropped.
	Refused []*types.Func
	// Dropped holds the functions that do not type-check.
	Dropped map[*types.Func]Sketch
}

// A Sketch is the little that is known of a dropped function.
type Sketch struct{ Halts bool }

func run(pass *analysis.Pass) (any, error) {
	pkg := &Package{Standing: pass.ResultOf[horizon.Analyzer].(horizon.Standing), Dropped: map[*types.Func]Sketch{}}
	if files := pass.ResultOf[source.Analyzer].(source.Files); len(files) > 0 {
		pkg.Guard(files[0].Package, func() { pkg.build(pass) })
	}
	return pkg, nil
}

func (p *Package) build(pass *analysis.Pass) {
	b := builder{pass, pass.ResultOf[source.Analyzer].(source.Files)}
	for _, code := range p.IllTyped {
		if fn, ok := code.(*ast.FuncDecl); ok {
			p.drop(fn, pass.TypesInfo)
		}
	}
	wanted := p.bodiesThatMatter(pass, b.files)
	built, err := b.build(wanted)
	if err != nil {
		if _, err := b.build(nil); err != nil {
			p.Add(b.files[0].Package, "%v", err)
			return
		}
		wanted = p.buildable(b, wanted)
		built, _ = b.build(wanted)
	}
	for _, decl := range wanted {
		if fn := built.Prog.FuncValue(pass.TypesInfo.Defs[decl.Name].(*types.Func)); fn != nil && fn.Blocks != nil {
			p.Decls = append(p.Decls, fn)
		}
	}
	p.Decls = append(p.Decls, built.Func("init"))
	for _, fn := range p.Decls {
		p.Funcs = append(p.Funcs, ssautil.Family(fn)...)
	}
	ssautil.IndexCells(built, p.Funcs)
}
