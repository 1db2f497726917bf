package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// fills returns the parameter of a literal that is an option: all that it does of note is to store things there.
//
//	func WithPool(pool *pgxpool.Pool) Option { return func(s *Store) { s.pool = pool } }
func (b *builder) fills(literal *ssa.Function) Set {
	if len(literal.Params) != 1 || len(literal.AnonFuncs) > 0 || len(b.callers[literal]) > 0 {
		return nil
	}
	param := b.graph.Lookup(b.parameterKey(literal, 0))
	if param == nil || !param.IsWritten() || len(param.Holds()) > 0 {
		return nil
	}
	for instr := range ssautil.Instructions[ssa.Instruction](literal) {
		var operands []ssa.Value
		switch instr := instr.(type) {
		case *ssa.Return:
			operands = instr.Results
		case ssa.CallInstruction:
			if _, builtin := instr.Common().Value.(*ssa.Builtin); !builtin {
				operands = append(ssautil.Args(instr), instr.Common().Value)
			}
		}
		if slices.ContainsFunc(operands, func(v ssa.Value) bool { _, named := v.(*ssa.Function); return !named && len(b.of(v)) > 0 }) {
			return nil
		}
	}
	return Set{param}
}

// applyOption stores in some objects what an option's parameter holds.
func (b *builder) applyOption(at invocation, params, objects Set) {
	for _, param := range params {
		for _, part := range param.Children() {
			b.store(at.instr, b.graph.Slots(objects, part.Step()), part.Holds())
			if len(part.Children()) > 0 {
				b.applyOption(at, Set{part}, b.graph.LoadField(objects, part.Step()))
			}
		}
	}
}
