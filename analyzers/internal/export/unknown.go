package export

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Unknown returns the summary of a function that could not be analysed: it may end any argument.
func Unknown(sig *types.Signature) *summary.Func { return handingOver(sig, model.Lend) }

// Dropped returns the summary of a function that does not type-check. It has kept its
// arguments and stopped what runs, for once it is mended it may refute whatever else was said.
func Dropped(sig *types.Signature, halts bool) *summary.Func {
	s := handingOver(sig, model.Escape)
	s.Effects = append(s.Effects, summary.Effect{Action: summary.Action{Verb: model.Stop}})
	s.Halts, s.KeepsErrors = halts, true
	return s
}

func handingOver(sig *types.Signature, verb model.Verb) *summary.Func {
	s := new(summary.Func)
	for i := range ssautil.Params(sig) {
		s.Nodes = append(s.Nodes, summary.Node{Origin: heap.Parameter, Param: i})
		s.Effects = append(s.Effects, summary.Effect{Action: summary.Action{Verb: verb}, On: []int{i}})
	}
	return s
}

// truncated is [Unknown], and has a caller name the resources in the arguments as not judged.
func truncated(sig *types.Signature) *summary.Func {
	s := Unknown(sig)
	for i := range len(s.Nodes) {
		s.Nodes = append(s.Nodes, summary.Node{Origin: heap.Parameter, Parent: i + 1, Step: heap.Beyond})
	}
	return s
}
