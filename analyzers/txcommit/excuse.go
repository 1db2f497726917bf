package txcommit

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// isExcused reports whether a return is taken because the write turned out to
// do nothing: its condition asks what the write returned, or which error.
func isExcused(f *ownership.Function, t *ownership.Trace, ret ssa.Instruction) bool {
	for cond, holds := range code.Guards(ret) {
		if tested, isNil := code.NilTest(cond, holds); tested != nil && pgxapi.IsError(tested.Type()) {
			if isNil {
				continue
			}
			return false
		}
		return !saysSome(cond, holds) && judgesWrite(f, t, cond, 0)
	}
	return false
}

// saysSome reports whether a comparison, as it came out, means that a count is not zero.
func saysSome(cond ssa.Value, holds bool) bool {
	test, ok := cond.(*ssa.BinOp)
	if !ok {
		return false
	}
	bound, ok := test.Y.(*ssa.Const)
	return ok && bound.Value != nil && bound.Value.String() == "0" && holds != (test.Op == token.EQL || test.Op == token.LEQ)
}

func judgesWrite(f *ownership.Function, t *ownership.Trace, v ssa.Value, depth int) bool {
	if pgxapi.IsError(v.Type()) {
		return true
	}
	if name, _ := pgxapi.NameOfType(v.Type()); name.Name == "PgError" {
		return true
	}
	const maxDepth = 6
	return depth < maxDepth && slices.ContainsFunc(code.Sources(v), func(source ssa.Value) bool {
		var inputs []ssa.Instruction
		if instr, ok := source.(ssa.Instruction); ok {
			inputs = append(inputs, instr)
		}
		if cell := code.Cell(source); cell != nil {
			inputs = code.Fillers(cell)
		}
		return slices.ContainsFunc(inputs, func(instr ssa.Instruction) bool {
			if effects := f.EffectsAt(instr); slices.ContainsFunc(effects, func(e ownership.Effect) bool { return e.Verb == pgxapi.Statement }) {
				return slices.ContainsFunc(effects, func(e ownership.Effect) bool { return t.Touches(e) && e.How.Is(ownership.Writes) })
			}
			return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
				return *operand != nil && judgesWrite(f, t, *operand, depth+1)
			})
		})
	})
}
