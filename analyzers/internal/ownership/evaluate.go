package ownership

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

func (f *Function) evaluate(fn *ssa.Function) {
	for i, param := range fn.Params {
		if !f.pkg.isTracked(param.Type()) {
			continue
		}
		origin := parameter
		if fn != f.Decl {
			origin = opaque // until a call binds it
		}
		f.set(param, contents(Set{f.root(rootKey{value: param, index: i}, origin, fn)}))
	}
	for _, literal := range fn.AnonFuncs {
		if ssautil.Closure(literal) == nil {
			f.evaluate(literal)
		}
	}
	for _, block := range f.blocks[fn] {
		for _, instr := range block.Instrs {
			if f.budget.spent() {
				return
			}
			f.execute(instr)
			if v, ok := instr.(ssa.Value); ok && f.pkg.isTracked(v.Type()) {
				f.set(v, f.compute(v))
			}
		}
	}
}

// set also notes the kind of resource that the value's type shows.
func (f *Function) set(v ssa.Value, places Set) {
	if len(places) == 0 {
		return
	}
	f.places[v] = places
	if kind := model.ResourceKind(v.Type()); kind != 0 && !ssautil.PointsToVariable(v.Type()) {
		for _, p := range places {
			if p.kind == 0 && p.callable == nil && len(p.boxed) == 0 {
				p.kind = kind
			}
		}
	}
}

// of returns the places of an operand.
func (f *Function) of(v ssa.Value) Set {
	v = ssautil.Binding(v)
	if places, known := f.places[v]; known {
		return places
	}
	switch v := v.(type) {
	case *ssa.Global:
		if f.pkg.isTracked(v.Type()) {
			f.places[v] = Set{f.globalNamed(v.String())}
		}
	case *ssa.Function:
		f.places[v] = Set{f.funcValue(v, nil)}
	}
	return f.places[v]
}

// compute returns the places of an instruction's value.
func (f *Function) compute(v ssa.Value) Set {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		return Set{f.madeBy(v.(ssa.Instruction), 0, local)}
	case *ssa.MakeClosure:
		return Set{f.funcValue(v.Fn.(*ssa.Function), v)}
	case *ssa.MakeInterface:
		return f.box(v.X)
	case *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.MultiConvert, *ssa.Slice, *ssa.Range:
		return f.of(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.TypeAssert:
		return f.unbox(v)
	case *ssa.FieldAddr:
		return fields(f.of(v.X), fieldName(v))
	case *ssa.Field:
		return contents(fields(f.of(v.X), fieldName(v)))
	case *ssa.IndexAddr:
		return fields(f.of(v.X), stepElement)
	case *ssa.Index:
		return f.elements(v.X)
	case *ssa.Lookup:
		return f.elements(v.X)
	case *ssa.Next:
		return f.elements(v.Iter.(*ssa.Range).X)
	case *ssa.Select:
		return Set{f.madeBy(v, 0, opaque)}
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			return Set{f.madeBy(v, 0, opaque)}
		}
		return f.load(v)
	case *ssa.Phi:
		return f.join(v, v.Edges)
	case *ssa.Call:
		return f.result(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return f.result(call, v.Index)
		}
		return f.of(v.Tuple)
	}
	return nil
}

func fieldName(v ssa.Value) string {
	if field := ssautil.Field(v); field != nil {
		return field.Name()
	}
	return stepElement
}

func (f *Function) elements(collection ssa.Value) Set {
	return contents(fields(f.of(collection), stepElement))
}

func (f *Function) result(call ssa.Instruction, i int) Set {
	if results := f.results[call]; i < len(results) && len(results[i]) > 0 {
		return results[i]
	}
	return Set{f.madeBy(call, i, opaque)}
}

func (f *Function) join(v ssa.Value, sources []ssa.Value) Set {
	var places Set
	late := false
	for _, source := range sources {
		_, isInstr := source.(ssa.Instruction)
		found := f.of(source)
		late = late || isInstr
		places = places.union(found)
	}
	if late {
		f.joins = append(f.joins, v)
	}
	return places
}

// load tells apart the values that a variable has at different times, where it can.
func (f *Function) load(load *ssa.UnOp) Set {
	if global, ok := load.X.(*ssa.Global); ok {
		f.loadModule(load, global)
	}
	if ssautil.IsStruct(load.Type()) {
		return f.of(load.X)
	}
	// A closure may be kept, and read the variable at any later time.
	if cell := ssautil.Cell(load.X); cell != nil && (cell.Parent() == load.Parent() || ssautil.IsLoopBody(load.Parent())) {
		if uses := ssautil.AccessesOf(cell); len(uses.Stores) > 1 && len(uses.Others) == 0 {
			stores, _ := ssautil.ReachingStores(cell, load)
			values := make([]ssa.Value, len(stores))
			for i, store := range stores {
				values[i] = store.Val
			}
			return f.join(load, values)
		}
	}
	return contents(f.of(load.X))
}
