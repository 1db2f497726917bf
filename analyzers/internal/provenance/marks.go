package provenance

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// noteTests marks what a declaration tests for the whole module: fields, globals, getters, and in middleware a request's keys.
func (s *surveyor) noteTests(fn *ssa.Function) {
	if fn.Parent() != nil {
		return
	}
	isMiddleware := sync.OnceValue(func() bool { return slices.ContainsFunc(ssautil.Family(fn), passesRequestOn) })
	for _, tested := range s.declarationOf(fn).subjects {
		if tested.place != 0 {
			s.markTested(tested.place)
		} else if tested.key != "" && isMiddleware() {
			s.markTested(ofRequestKey(tested.key))
		}
	}
}

// noteKeys joins a key to the requests that it is read from, and marks those that a route's pattern restricts.
func (s *surveyor) noteKeys(instr ssa.Instruction) {
	if v, ok := instr.(ssa.Value); ok && keyRead(v) != "" {
		for _, read := range s.requestsOf(v) {
			s.add(ofRequestKey(keyRead(v)), read, instr, "")
		}
	}
	if call, ok := instr.(*ssa.Call); ok && ssautil.Callee(call) != nil && model.IsRouter(ssautil.Callee(call).Pkg()) {
		for _, arg := range call.Call.Args {
			pattern, _ := constantOf(arg)
			for _, key := range model.RestrictedKeys(pattern) {
				s.markTested(ofRequestKey(key))
			}
		}
	}
}

func (s *surveyor) markTested(p place) {
	s.out.Texts = append(s.out.Texts, moduleview.TextFlow{From: moduleview.TestedText, To: p})
}
