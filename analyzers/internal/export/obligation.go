package export

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// obligationOf returns what a caller takes on with a resource.
func obligationOf(f *lifetime.Decl, r *effects.Resource) *summary.Obligation {
	obligation := r.Obligation
	passed := false
	if r.Kind.Has(model.LongLived) {
		pool := pools.Of(f, r)
		obligation, passed = pool.Obligation, r.Owed && (pool.Passed || pool.InGlobal || r.Provider != "")
	}
	obligation.Then, obligation.Tended = nil, f.Tended(r)
	for i, exit := range f.ExitsWith(r) {
		if i == 0 {
			obligation.Then = exit.Results
		}
		obligation.Then = slices.DeleteFunc(slices.Clone(obligation.Then), func(c summary.Condition) bool { return !slices.Contains(exit.Results, c) })
	}
	obligation.Owed = passed || f.HandsOn(r) && !r.Kind.Has(model.LongLived)
	obligation.NilOnError = isNilOnError(f, r)
	obligation.Certain = r.Certain && !returnsWithout(f, func(instr ssa.Instruction) bool {
		return f.Resources.Any(func(other *effects.Resource) bool { return other.At == instr && other.Kind == r.Kind && other.Certain })
	})
	if r.Direct {
		obligation = obligation.MadeAt(r.At.Pos(), f.Decl.Pkg.Pkg.Path())
	}
	return &obligation
}

// isNilOnError reports whether some failing return gives nil for every result that may hold the resource.
func isNilOnError(f *lifetime.Decl, r *effects.Resource) bool {
	failure, held := ssautil.ErrorIndex(f.Decl.Signature), r.Place.Holders()
	returns := list.Of[*ssa.Return](slices.Collect(ssautil.Instructions[*ssa.Return](f.Decl)))
	var holding list.Of[int]
	for i := range failure {
		if returns.Any(func(ret *ssa.Return) bool { return f.Places(ret.Results[i]).Within(held) }) {
			holding = append(holding, i)
		}
	}
	isNil := func(v ssa.Value) bool { return ssautil.IsNil(v) || r.NilOnError && f.Places(v).Only() == r.Place }
	return failure >= 0 && returns.Any(func(ret *ssa.Return) bool {
		return ret.Block() != f.Decl.Recover && !ssautil.IsNil(ret.Results[failure]) &&
			holding.All(func(i int) bool { return list.Of[ssa.Value](ssautil.Sources(ret.Results[i])).All(isNil) })
	})
}

func halts(f *lifetime.Decl) bool {
	return !returnsWithout(f, func(instr ssa.Instruction) bool { return f.Site(instr) != nil && f.Site(instr).Halts }) &&
		(len(f.Decl.AnonFuncs) == 0 || f.Decl.Recover == nil)
}

// returnsWithout reports whether some path reaches a return without running a matching instruction.
func returnsWithout(f *lifetime.Decl, matches func(ssa.Instruction) bool) bool {
	var work ssautil.Worklist[*ssa.BasicBlock]
	work.Push(f.Decl.Blocks[0])
	for block := range work.Drain() {
		if slices.ContainsFunc(block.Instrs, matches) {
			continue
		}
		if _, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return); returns {
			return true
		}
		work.Push(block.Succs...)
	}
	return false
}

// Module describes the provided pools that a package's initializer leaves in a variable; nil if there are none.
func Module(initializer *lifetime.Decl, variable *ssa.Global) *summary.Func {
	var s summary.Func
	initializer.Places(variable).Reach(heap.Using, func(p *effects.Place) {
		if r := p.Label.Resource; r != nil && r.Provider != "" {
			s.Nodes = append(s.Nodes, summary.Node{Kind: r.Kind, Obligation: obligationOf(initializer, r)})
		}
	})
	if len(s.Nodes) == 0 {
		return nil
	}
	return &s
}
