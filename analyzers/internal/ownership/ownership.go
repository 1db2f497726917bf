// Package ownership is the one flow analysis behind the rules. It reports nothing.
//
// For each function it works out which places a value may be (place.go), what
// each instruction does to them through any callee (effect.go), and what
// happens to each resource on each path (trace.go). A summary of that is
// exported as a fact and laid over every call (summary.go).
package ownership

import (
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// Analyzer analyses the packages inside the horizon.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintownership",
	Doc:        "follow pools, connections, transactions, rows, batches and cancel funcs for pgxlint's rules",
	Requires:   []*analysis.Analyzer{bodies.Analyzer, calls.Analyzer, source.Analyzer},
	Run:        analyse,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Summary), new(Exports)},
}

// A Package is the analysis of one package. Rules share it and never change it.
type Package struct {
	incomplete.Log

	Functions []*Function // in source order
	Program   Program

	pass      *analysis.Pass
	calls     *calls.Package
	init      *ssa.Function
	functions map[*ssa.Function]*Function
	summaries map[*ssa.Function]*Summary // nil while in progress
	imported  map[types.Object]*Summary
	tracked   map[types.Type]bool

	boxedTypes map[string]*types.TypeName
	methodSets map[string]*MethodSet
	aliases    map[alias]bool
	droppers   map[string]int
}

func analyse(pass *analysis.Pass) (any, error) {
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	p := &Package{Log: built.Log, pass: pass}
	if len(built.Decls) == 0 {
		return p, nil
	}
	p.prepare(built)
	for _, decl := range built.Decls {
		p.summaryOf(decl)
		if f := p.functions[decl]; f != nil {
			p.Functions = append(p.Functions, f)
		}
	}
	p.Guard(pass.Files[0].Package, func() {
		for _, f := range p.Functions {
			p.survey(f, built.Own)
		}
		p.export()
	})
	return p, nil
}

func (p *Package) prepare(built *bodies.Package) {
	p.calls = p.pass.ResultOf[calls.Analyzer].(*calls.Package)
	p.functions = map[*ssa.Function]*Function{}
	p.summaries = map[*ssa.Function]*Summary{}
	p.imported = map[types.Object]*Summary{}
	p.tracked = map[types.Type]bool{}
	p.boxedTypes = map[string]*types.TypeName{}
	p.methodSets = map[string]*MethodSet{}
	p.aliases = map[alias]bool{}
	p.droppers = map[string]int{}

	p.init = built.Decls[len(built.Decls)-1]
	for _, imported := range p.pass.Pkg.Imports() {
		var exports Exports
		if p.pass.ImportPackageFact(imported, &exports) {
			p.Program.merge(exports.Program)
			for _, set := range exports.MethodSets {
				p.methodSets[set.Type] = set
			}
		}
	}
}

func (p *Package) inTestFile(pos token.Pos) bool {
	file := p.pass.ResultOf[source.Analyzer].(source.Files).At(pos)
	return file != nil && file.Test
}

// survey gathers what is known of the package as a whole.
func (p *Package) survey(f *Function, own bool) {
	if p.inTestFile(f.Decl.Pos()) {
		return
	}
	if own {
		p.Program.add(f)
	}
	p.noteAliases(f)
	if f.Resources.Any(f.Drops) && f.MethodOf() != "" {
		p.droppers[f.MethodOf()]++
	}
}

// summaryOf analyses a declaration, callees first. It returns nil for one that is in progress or has failed.
func (p *Package) summaryOf(decl *ssa.Function) *Summary {
	if summary, begun := p.summaries[decl]; begun {
		return summary
	}
	p.summaries[decl] = nil
	pos := decl.Pos()
	if !pos.IsValid() {
		pos = p.pass.Files[0].Package
	}
	p.Guard(pos, func() {
		f := newFunction(p, decl)
		p.summaries[decl], p.functions[decl] = f.summarise(), f
	})
	return p.summaries[decl]
}

// summaryFor returns a callee's summary, or nil if the call is not followed.
// Recursion is not: what it would show depends on where the analysis enters the cycle.
func (p *Package) summaryFor(caller *ssa.Function, callee *types.Func) *Summary {
	switch {
	case callee == nil:
		return nil
	case callee.Pkg() != p.pass.Pkg:
		return p.importedSummary(callee)
	case p.calls.Body(callee) != nil:
		if caller != nil && p.calls.IsRecursive(caller, p.calls.Body(callee)) {
			return nil
		}
		return p.summaryOf(p.calls.Body(callee))
	case callee.Signature().Recv() != nil:
		return p.soleMethod(caller, callee)
	}
	return nil
}

// IsCalled reports whether code outside the package's tests calls a declaration by name.
func (p *Package) IsCalled(decl *ssa.Function) bool { return p.calls.IsCalled(decl) }
