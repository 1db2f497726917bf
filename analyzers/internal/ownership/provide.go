package ownership

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// provide calls each constructor that a DI container is given, so that its pool comes into sight.
func (f *Function) provide(at invocation, callee *types.Func) {
	var constructors Set
	given := at.args[len(at.args)-1]
	if callee.Signature().Recv() != nil {
		given = at.arg(1)
	}
	reach(given, true, func(p *Place) {
		if p.callable != nil {
			constructors = append(constructors, p)
		}
	})
	for _, p := range constructors {
		f.callValue(invocation{instr: at.instr, how: Once}, Set{p})
		literal, name := p.callable.literal, "a func literal in "+f.Decl.Name()
		if p.callable.declared != nil {
			name = p.callable.declared.Name()
		}
		for _, r := range f.Resources {
			if r.Kind == model.Pool && r.Provider == "" && (r.At == at.instr || literal != nil && ssautil.Encloses(literal, r.At.Parent())) {
				r.Provider = name
			}
		}
	}
	for _, r := range f.Resources {
		if r.Provider != "" && (r.At == at.instr || r.At.Parent() != at.instr.Parent()) {
			f.link(Set{f.madeBy(at.instr, 0, opaque).child(stepUses)}, Set{r.Place})
		}
	}
}

// loadModule brings into sight the pools that a package-level fx module provides.
func (f *Function) loadModule(load *ssa.UnOp, variable *ssa.Global) {
	if !ssautil.IsType(load.Type(), "go.uber.org/fx", "Option") {
		return
	}
	if summary := f.pkg.moduleSummary(f.Decl, variable); summary != nil {
		f.apply(invocation{instr: load}, summary)
		for _, r := range f.Resources {
			if r.At == ssa.Instruction(load) {
				r.Provider = variable.Name()
				f.link(slots(f.of(variable), stepUses), Set{r.Place})
			}
		}
	}
}

// summariseModule describes the provided pools that the initializer leaves in a variable.
func (f *Function) summariseModule(variable *ssa.Global) *Summary {
	var summary Summary
	reach(f.Places(variable), true, func(p *Place) {
		if r := p.resource; r != nil && r.Provider != "" {
			summary.Nodes = append(summary.Nodes, Node{Kind: r.Kind, Duty: f.dutyOf(r)})
		}
	})
	if len(summary.Nodes) == 0 {
		return nil
	}
	return &summary
}

func (p *Package) moduleSummary(reader *ssa.Function, variable *ssa.Global) *Summary {
	switch {
	case variable.Pkg.Pkg != p.pass.Pkg:
		return p.importedSummary(variable.Object())
	case reader == p.init || p.summaryOf(p.init) == nil:
		return nil
	}
	return p.functions[p.init].summariseModule(variable)
}
