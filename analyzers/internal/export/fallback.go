package export

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isFallback reports whether an effect happens only if the caller has no transaction:
//
//	if tx != nil { return tx.Exec(ctx, sql) }
//	return pool.Exec(ctx, sql)
func (x *exporter) isFallback(e effects.Effect) bool {
	onPool := e.Verb.ReachesServer() && !e.Kind.Is(model.Session)
	return (onPool || e.Verb == model.Block || e.Verb == model.Call || effects.IsOpen(e.Action)) && lacksQuerier(e.Instr) ||
		onPool && x.onCallersTx.Any(func(other ssa.Instruction) bool {
			return other != e.Instr && !ssautil.Dominates(other, e.Instr) && !ssautil.Dominates(e.Instr, other)
		})
}

// lacksQuerier reports whether an instruction runs only if there is nil in the place
// of a transaction, or if the context does not carry what the function looks for.
func lacksQuerier(instr ssa.Instruction) bool {
	for cond, holds := range ssautil.Guards(instr) {
		tested, isNil := ssautil.NilTest(cond, holds)
		if tested == nil {
			tested, isNil = cond, !holds
		}
		if isNil && !ssautil.IsError(tested.Type()) && (model.KindOf(tested.Type()).Is(model.Session) || contexts.SearchedFor(tested) != nil ||
			calls.IsPort(tested.Type()) && ssautil.ParamIndex(instr.Parent(), tested) >= 0) {
			return true
		}
	}
	return false
}

// onCallersTx returns the instructions that talk on a transaction or a connection that the function is given.
func onCallersTx(f *lifetime.Decl) (instrs list.Of[ssa.Instruction]) {
	for _, e := range f.Effects(f.Decl) {
		if e.Verb.ReachesServer() && e.Target() != nil && (effects.IsFromContext(e.Target()) || e.Kind.Is(model.Session) && e.Target().IsShared()) {
			instrs = append(instrs, e.Instr)
		}
	}
	return slices.Compact(instrs)
}
