package effects

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// provide calls each constructor that a DI container is given, so that its pool is followed.
func (b *builder) provide(at invocation, given Set) {
	var constructors Set
	given.Reach(heap.Using, func(p *Place) {
		if p.Label.Func != nil {
			constructors = append(constructors, p)
		}
	})
	for _, p := range constructors {
		b.callValue(invocation{instr: at.instr, Circumstances: summary.Circumstances{Guards: summary.Once}}, Set{p})
		literal, name := p.Label.Func.literal, "a func literal in "+b.Decl.Name()
		if p.Label.Func.declared != nil {
			name = p.Label.Func.declared.Name()
		}
		for _, r := range b.Resources {
			if r.Kind.Has(model.LongLived) && r.Provider == "" && (r.At == at.instr || literal != nil && ssautil.Encloses(literal, r.At.Parent())) {
				r.Provider = name
			}
		}
	}
	for _, r := range b.Resources {
		if r.Provider != "" && (r.At == at.instr || r.At.Parent() != at.instr.Parent()) {
			b.graph.Store(Set{b.graph.Child(b.madeBy(at.instr, 0, heap.Opaque), heap.Uses)}, Set{r.Place})
		}
	}
}

// loadModule obtains the pools that a package-level fx module provides.
func (b *builder) loadModule(load *ssa.UnOp, variable *ssa.Global) {
	if !model.IsModule(load.Type()) {
		return
	}
	if provided := b.callees.Module(b.Decl, variable); provided != nil {
		b.apply(invocation{instr: load}, provided)
		for _, r := range b.Resources {
			if r.At == ssa.Instruction(load) {
				r.Provider = variable.Name()
				b.graph.Store(b.graph.Slots(b.of(variable), heap.Uses), Set{r.Place})
			}
		}
	}
}
