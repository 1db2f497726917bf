package pools

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Target is what decides which database a new pool or connection reaches.
type Target struct {
	f      *lifetime.Decl
	create effects.Effect
	args   list.Of[ssa.Value]       // of the call
	inputs list.Of[ssa.Value]       // all that it may be computed from: a backward slice
	writes list.Of[ssa.Instruction] // that fill in the objects among those
}

// TargetOf returns the target of a Create.
func TargetOf(f *lifetime.Decl, create effects.Effect) *Target {
	t := &Target{f: f, create: create}
	call, ok := create.Instr.(ssa.CallInstruction)
	if !ok {
		return t
	}
	t.args = ssautil.Args(call)
	var work ssautil.Worklist[ssa.Value]
	for i, arg := range t.args {
		if !create.InCallee || ssautil.Callee(call) == nil || create.Inputs&inputBit(i) != 0 {
			work.Push(arg)
		}
	}
	for v := range work.Drain() {
		if v == nil || model.IsContext(v.Type()) {
			continue
		}
		t.inputs = append(t.inputs, v)
		work.Push(ssautil.Binding(v))
		instr, isInstr := v.(ssa.Instruction)
		if isInstr {
			for _, operand := range instr.Operands(nil) {
				work.Push(*operand)
			}
		}
		if _, version := model.NameOfType(v.Type()); version != 0 || isInstr && isMadeHere(v) {
			for _, write := range writesTo(v) {
				t.writes = append(t.writes, write)
				for _, operand := range write.Operands(nil) {
					work.Push(*operand)
				}
			}
		}
	}
	return t
}

func inputBit(parameter int) uint16 { return 1 << min(parameter, 15) }

func isMadeHere(v ssa.Value) bool {
	call, _ := ssautil.Producer(v)
	_, isAlloc := v.(*ssa.Alloc)
	_, isMap := v.(*ssa.MakeMap)
	return isAlloc || isMap || call != nil && ssautil.Elem(v.Type()) != v.Type()
}

// writesTo returns the stores into an object and its parts, and the calls that fill it in as Scan does.
func writesTo(object ssa.Value) (writes []ssa.Instruction) {
	var parts ssautil.Worklist[ssa.Value]
	parts.Push(object)
	for part := range parts.Drain() {
		if part.Referrers() == nil {
			continue
		}
		for _, use := range *part.Referrers() {
			switch use := use.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.UnOp:
				parts.Push(use.(ssa.Value))
			case *ssa.MapUpdate:
				writes = append(writes, use)
			case *ssa.Store:
				if use.Addr == part {
					writes = append(writes, use)
				}
			case *ssa.MakeInterface:
				if ssautil.PointsToVariable(part.Type()) {
					writes = append(writes, variadicCalls(use)...)
				}
			}
		}
	}
	return writes
}

// variadicCalls returns the calls that have a value among their variadic arguments.
func variadicCalls(boxed *ssa.MakeInterface) (calls []ssa.Instruction) {
	for _, instr := range boxed.Block().Instrs {
		if call, ok := instr.(*ssa.Call); ok && slices.Contains(ssautil.Spread(call.Call.Args), ssa.Value(boxed)) {
			calls = append(calls, call)
		}
	}
	return calls
}

// VariesByPass reports whether each pass of a loop may reach another database.
func (t *Target) VariesByPass() bool {
	return t.inputs.Any(func(v ssa.Value) bool { return t.isOfOnePass(v) || t.isIterator(v) })
}

func (t *Target) isOfOnePass(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Parameter:
		return v.Parent() != t.f.Decl && !model.IsHandler(v.Parent())
	case *ssa.Phi:
		return slices.ContainsFunc(v.Block().Preds, v.Block().Dominates)
	case *ssa.Next, *ssa.Select:
		return ssautil.InLoop(v.(ssa.Instruction))
	case *ssa.UnOp:
		return v.Op == token.ARROW && ssautil.InLoop(v)
	}
	return false
}

// isIterator reports whether a method of v is a loop's condition, as in "for rows.Next()".
func (t *Target) isIterator(v ssa.Value) bool {
	return v.Referrers() != nil && v != ssa.Value(receiver(t.f.Decl)) && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		next, ok := use.(*ssa.Call)
		return ok && ssautil.EndsLoop(next) && ssautil.Callee(next) != nil && ssautil.Callee(next).Signature().Recv() != nil && ssautil.Args(next)[0] == v
	})
}

// VariesByCall reports whether each call of fn may reach another database: an argument has a say in it.
func (t *Target) VariesByCall(fn *ssa.Function) bool {
	return slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool {
		return param != receiver(fn) && slices.Contains(t.inputs, ssa.Value(param))
	})
}

func receiver(fn *ssa.Function) *ssa.Parameter {
	if fn.Signature.Recv() == nil {
		return nil
	}
	return fn.Params[0]
}

// ForCaller returns what a caller of decl needs to know. decl is nil for a closure.
func (t *Target) ForCaller(decl *ssa.Function) summary.Creation {
	made := summary.Creation{Inputs: math.MaxUint16, Owner: t.create.Owner, Dropped: t.create.Dropped}
	if r := MadeBy(t.f, t.create); r != nil && !Of(t.f, r).Passed {
		made.Owner, made.Dropped = t.f.Decl.String(), Drops(t.f, r)
	}
	if decl == nil {
		return made
	}
	made.Inputs = 0
	for i, param := range decl.Params {
		if slices.Contains(t.inputs, ssa.Value(param)) {
			made.Inputs |= inputBit(i)
		}
	}
	if dsn := t.dsn(); !strings.Contains(dsn, unknown) {
		made.DSN = dsn
	}
	return made
}
