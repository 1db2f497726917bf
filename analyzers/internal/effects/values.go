package effects

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

func (b *builder) evaluate(fn *ssa.Function) {
	for i, param := range fn.Params {
		if !b.isTracked(param.Type()) {
			continue
		}
		b.set(param, b.graph.Load(Set{b.graph.Root(b.parameterKey(fn, i), fn)}))
	}
	for _, literal := range fn.AnonFuncs {
		if ssautil.Closure(literal) == nil {
			b.evaluate(literal)
		}
	}
	for _, block := range b.blocks[fn] {
		for _, instr := range block.Instrs {
			if b.graph.IsFull() {
				return
			}
			b.execute(instr)
			if v, ok := instr.(ssa.Value); ok && b.isTracked(v.Type()) {
				b.set(v, b.compute(v))
			}
		}
	}
}

// set also notes the kind of resource that the value's type shows.
func (b *builder) set(v ssa.Value, places Set) {
	if len(places) == 0 {
		return
	}
	b.places[v] = places
	if kind := model.KindOf(v.Type()); kind != 0 && !ssautil.PointsToVariable(v.Type()) {
		for _, p := range places {
			if p.Label.Kind == 0 && p.Label.Func == nil && len(p.Label.Types) == 0 {
				p.Label.Kind = kind
			}
		}
	}
}

// of returns the places of an operand.
func (b *builder) of(v ssa.Value) Set {
	v = ssautil.Binding(v)
	if places, known := b.places[v]; known {
		return places
	}
	switch v := v.(type) {
	case *ssa.Global:
		if b.isTracked(v.Type()) {
			b.places[v] = Set{b.global(v.String())}
		}
	case *ssa.Function:
		b.places[v] = Set{b.funcValue(v, nil)}
	}
	return b.places[v]
}

// compute returns the places of an instruction's value.
func (b *builder) compute(v ssa.Value) Set {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		return Set{b.madeBy(v.(ssa.Instruction), 0, heap.Local)}
	case *ssa.MakeClosure:
		return Set{b.funcValue(v.Fn.(*ssa.Function), v)}
	case *ssa.MakeInterface:
		return b.box(v.X)
	case *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.MultiConvert, *ssa.Slice, *ssa.Range:
		return b.of(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.TypeAssert:
		return b.unbox(v)
	case *ssa.FieldAddr:
		return b.graph.Fields(b.of(v.X), fieldName(v))
	case *ssa.Field:
		return b.graph.LoadField(b.of(v.X), fieldName(v))
	case *ssa.IndexAddr:
		return b.graph.Fields(b.of(v.X), heap.Element)
	case *ssa.Index:
		return b.elements(v.X)
	case *ssa.Lookup:
		return b.elements(v.X)
	case *ssa.Next:
		return b.elements(v.Iter.(*ssa.Range).X)
	case *ssa.Select:
		return Set{b.madeBy(v, 0, heap.Opaque)}
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			return Set{b.madeBy(v, 0, heap.Opaque)}
		}
		return b.load(v)
	case *ssa.Phi:
		return b.join(v, v.Edges)
	case *ssa.Call:
		return b.result(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return b.result(call, v.Index)
		}
		return b.of(v.Tuple)
	}
	return nil
}

func fieldName(v ssa.Value) string {
	if field := ssautil.Field(v); field != nil {
		return field.Name()
	}
	return heap.Element
}

func (b *builder) elements(collection ssa.Value) Set {
	return b.graph.LoadField(b.of(collection), heap.Element)
}

func (b *builder) result(call ssa.Instruction, i int) Set {
	if results := b.results[call]; i < len(results) && len(results[i]) > 0 {
		return results[i]
	}
	return Set{b.madeBy(call, i, heap.Opaque)}
}

// join unites the sources. One that comes round a loop is evaluated later, so the pass checks the join again.
func (b *builder) join(v ssa.Value, sources []ssa.Value) Set {
	var places Set
	late := false
	for _, source := range sources {
		_, isInstr := source.(ssa.Instruction)
		places, late = places.Union(b.of(source)), late || isInstr
	}
	if late {
		b.joins = append(b.joins, v)
	}
	return places
}

// load tells apart the values that a variable has at different times, where it can.
func (b *builder) load(load *ssa.UnOp) Set {
	if global, ok := load.X.(*ssa.Global); ok {
		b.loadModule(load, global)
	}
	if wrapper := origin.Unwrapped(load); wrapper != load && !b.of(load.X).Any((*Place).IsWritten) {
		return b.of(wrapper)
	}
	if ssautil.IsStruct(load.Type()) {
		return b.of(load.X)
	}
	// A closure may be kept, and read the variable at any later time.
	if cell := ssautil.Cell(load.X); cell != nil && (cell.Parent() == load.Parent() || ssautil.IsLoopBody(load.Parent())) {
		if uses := ssautil.AccessesOf(cell); len(uses.Stores) > 1 && len(uses.Others) == 0 {
			stores, _ := ssautil.ReachingStores(cell, load)
			values := make([]ssa.Value, len(stores))
			for i, store := range stores {
				values[i] = store.Val
			}
			return b.join(load, values)
		}
	}
	return b.graph.Load(b.of(load.X))
}
