package provenance

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A summary is what a function does with its callers' text. Parameters count from 0, a receiver first.
type summary struct {
	Passes  []passage
	Tests   []int    // parameters
	Keys    []string // of the request that it is given, whose values it tests
	Decodes []int    // the type parameters that it decodes a request into
}

// A passage says that a result may have a parameter's text.
type passage struct {
	Param, Result int
	From, To      side
}

func (*summary) AFact() {}

func (s *summary) String() string {
	var parts []string
	for _, way := range s.Passes {
		parts = append(parts, fmt.Sprintf("passes %s$%d to %sresult %d", way.From, way.Param, way.To, way.Result))
	}
	for _, i := range s.Tests {
		parts = append(parts, fmt.Sprint("tests $", i))
	}
	for _, key := range s.Keys {
		parts = append(parts, "tests the key "+key)
	}
	for _, i := range s.Decodes {
		parts = append(parts, fmt.Sprint("decodes type ", i))
	}
	return cmp.Or(strings.Join(parts, "; "), "tests nothing")
}

func isLibrary(fn *types.Func) bool {
	_, version := model.NameOf(fn)
	return fn.Pkg() == nil || version != 0 || model.IsStandardPath(fn.Pkg().Path()) || model.TextWorkOf(fn) != 0 || model.Prints(fn)
}

func needsSummary(fn *types.Func) bool {
	return fn != nil && !isLibrary(fn) && (fn.Signature().TypeParams() != nil || textParams(fn.Signature()) != nil || takesRequest(fn.Signature()))
}

func takesRequest(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return model.IsRequest(v.Type()) })
}

func textParams(sig *types.Signature) (indices []int) {
	for i, param := range ssautil.Params(sig) {
		if sidesOf(param.Type()) != nil {
			indices = append(indices, i)
		}
	}
	return indices
}

// guess is the summary of a function that is not read.
func guess(fn types.Object) summary { return guessFrom(fn.Type().(*types.Signature)) }

// guessFrom takes a function for a test if it gives only a verdict, and has no means to do work or to answer a client.
func guessFrom(sig *types.Signature) summary {
	works := slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return model.IsContext(v.Type()) || model.IsResponder(v.Type()) })
	if works || sig.Recv() != nil && model.IsResponder(sig.Recv().Type()) || sig.Results().Len() == 0 {
		return summary{}
	}
	last := sig.Results().At(sig.Results().Len() - 1).Type()
	isParser := sig.Params().Len() == 1 && sig.Recv() == nil
	if (ssautil.IsError(last) || ssautil.IsBool(last)) && (sig.Results().Len() == 1 || isParser) {
		return summary{Tests: textParams(sig)}
	}
	return summary{}
}

func (p *Package) summarise(fn *ssa.Function) (s summary) {
	s.Decodes = p.decodedParams(fn)
	for _, tested := range p.declarationOf(fn).subjects {
		if tested.key != "" && takesRequest(fn.Signature) {
			s.Keys = append(s.Keys, tested.key)
		}
	}
	for _, i := range textParams(fn.Signature) {
		if slices.ContainsFunc(sidesOf(fn.Params[i].Type()), func(in side) bool { return p.testsOf(fn.Params[i], in) != nil }) {
			s.Tests = append(s.Tests, i)
		}
	}
	for result := range fn.Signature.Results().Len() {
		for _, to := range sidesOf(fn.Signature.Results().At(result).Type()) {
			t := p.newTrace()
			for exit := range ssautil.Instructions[*ssa.Return](fn) {
				t.followOn(to, exit, exit.Results[result])
			}
			t.places()
			for _, given := range t.params {
				if way := (passage{slices.Index(fn.Params, given.param), result, given.side, to}); way.Param >= 0 && !slices.Contains(s.Passes, way) {
					s.Passes = append(s.Passes, way)
				}
			}
		}
	}
	return s
}
