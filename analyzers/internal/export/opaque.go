package export

import (
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// opaqueSummary says only that the arguments may be ended or kept, and used by the first result.
func opaqueSummary(f *lifetime.Decl) summary.Func {
	const result, uses, ends = 0, 1, 2
	s := summary.Func{
		Nodes:   []summary.Node{result: {Origin: heap.Opaque}, uses: {Parent: result + 1, Step: heap.Uses}, ends: {Parent: result + 1, Step: heap.Ends}},
		Results: [][]int{{result}},
	}
	add := func(holder int, node summary.Node) int {
		s.Nodes[holder].Holds, s.Nodes = append(s.Nodes[holder].Holds, len(s.Nodes)), append(s.Nodes, node)
		return len(s.Nodes) - 1
	}
	for _, root := range f.Roots {
		if root.Origin() == heap.Parameter {
			on := []int{add(uses, summary.Node{Origin: heap.Parameter, Param: root.Index()})}
			s.Effects = append(s.Effects, summary.Effect{Action: summary.Action{Verb: model.Escape}, On: on})
		}
	}
	for _, e := range f.Effects(f.Decl) {
		if !e.Verb.IsOnResource() && e.Verb != model.Serve && !e.Verb.NeedsObject() && !slices.ContainsFunc(s.Effects, func(other summary.Effect) bool { return other.Verb == e.Verb }) {
			s.Effects = append(s.Effects, summary.Effect{Action: e.Action})
		}
	}
	// The caller still owns the pools.
	for _, r := range f.Resources {
		if r.Kind.Has(model.LongLived) && f.Returns(f.Decl, r.Place.Holders()) {
			obligation := obligationOf(f, r)
			obligation.Exposed = true
			add(ends, summary.Node{Kind: r.Kind, Obligation: obligation})
		}
	}
	return s
}

// Unknown returns the summary of a function that could not be analysed: it may end any argument.
func Unknown(sig *types.Signature) *summary.Func {
	args := sig.Params().Len()
	if sig.Recv() != nil {
		args++
	}
	s := new(summary.Func)
	for i := range args {
		s.Nodes = append(s.Nodes, summary.Node{Origin: heap.Parameter, Param: i})
		s.Effects = append(s.Effects, summary.Effect{Action: summary.Action{Verb: model.Lend}, On: []int{i}})
	}
	return s
}
