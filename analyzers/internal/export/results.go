package export

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// openResults names the results of ports and callbacks that a caller needs to know, once it knows the callee:
// those that the function returns, and those that it calls through in turn. Like calls share a name.
//
//	return &timed{inner}, nil // inner, err := d.next.Begin(ctx)
//	stores.Accounts().Get(ctx, id)
func openResults(f *lifetime.Decl) (names map[*effects.Place]string) {
	var receivers effects.Set
	for _, e := range slices.Backward(f.Effects(f.Decl)) {
		isCallback := e.Verb == model.Call && !e.Runs(summary.Elsewhere)
		if !effects.IsOpen(e.Action) && !isCallback || e.Implied {
			continue
		}
		for i, p := range e.Results {
			if p == nil || len(p.Holds()) > 0 || !receivers.Has(p) && !yields(f, e, p) && (!isCallback || !outlives(f, p)) {
				continue
			}
			if names == nil {
				names = map[*effects.Place]string{}
			}
			names[p] = fmt.Sprint(e.Holder, e.Name, i, keyOf(summary.Effect{}, append([]effects.Set{e.On}, e.Args...)))
		}
		for _, p := range e.On {
			if !p.IsShared() {
				receivers = append(receivers, p)
			}
		}
	}
	return names
}

func outlives(f *lifetime.Decl, result *effects.Place) bool {
	held := result.Holders()
	return isKept(held) || f.Returns(f.Decl, held)
}

func isKept(held effects.Region) bool {
	for p := range held {
		if p.IsShared() {
			return true
		}
	}
	return false
}

// yields reports whether the function hands a result to its caller whenever it succeeds, and does nothing else about it.
func yields(f *lifetime.Decl, call effects.Effect, result *effects.Place) bool {
	held := result.Holders()
	if !call.Yields || call.Instr.Parent() != f.Decl || !f.Returns(f.Decl, held) || isKept(held) {
		return false
	}
	failure := ssautil.ErrorIndex(f.Decl.Signature)
	for ret := range ssautil.Instructions[*ssa.Return](f.Decl) {
		returned := slices.ContainsFunc(ret.Results, func(v ssa.Value) bool { return f.Places(v).Within(held) })
		if !returned && ssautil.Reaches(call.Instr, ret) && (failure < 0 || ssautil.IsNil(ret.Results[failure])) {
			return false
		}
	}
	return !f.Effects(f.Decl).Any(func(e effects.Effect) bool {
		return (e.Verb.HandsOver() && !e.Implied || e.Verb == model.Invoke && !ssautil.IsOnError(e.Instr)) && e.On.Within(held)
	})
}

// describeCall adds what a caller needs to follow a call of a method.
func (x *exporter) describeCall(e effects.Effect, exported *summary.Effect) {
	exported.Always = e.Always && (e.Verb == model.Invoke || e.Name == x.f.Decl.Name()) && !e.Ambiguous && e.Instr.Parent() == x.f.Decl &&
		!returnsWithout(x.f, func(instr ssa.Instruction) bool { return instr == e.Instr })
	exported.Yields = false
	for i, p := range e.Results {
		if x.results[p] != "" {
			exported.Results = list.Put(exported.Results, i, x.node(p)+1)
			exported.Yields = exported.Yields || yields(x.f, e, p)
		}
	}
}
