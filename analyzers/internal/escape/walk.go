package escape

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A walk follows values forwards, through one function and its literals.
type walk struct {
	*summariser
	*Reach

	owner   *ssa.Function
	derived ssautil.Worklist[ssa.Value]
}

func (s *summariser) follow(owner *ssa.Function, values ...ssa.Value) *Reach {
	w := &walk{summariser: s, Reach: new(Reach), owner: owner}
	for _, v := range values {
		w.derive(v)
	}
	for v := range w.derived.Drain() {
		for _, use := range *v.Referrers() {
			w.visit(v, use)
		}
	}
	return w.Reach
}

func (w *walk) derive(v ssa.Value) {
	if v != nil && !isPlain(v.Type()) {
		w.derived.Push(v)
	}
}

func (w *walk) keep(by ssa.Instruction) { w.Kept = cmp.Or(w.Kept, by) }

func (w *walk) visit(v ssa.Value, use ssa.Instruction) {
	switch use := use.(type) {
	case *ssa.Return:
		w.leave(v, use)
	case *ssa.Store:
		if use.Val == v {
			w.store(use.Addr, use)
		}
	case *ssa.MapUpdate:
		if use.Map != v {
			w.store(use.Map, use)
		}
	case *ssa.Send:
		if use.X == v {
			w.keep(use)
		}
	case *ssa.Select:
		w.choose(v, use)
	case *ssa.MakeClosure:
		w.capture(v, use)
	case *ssa.MakeInterface:
		if ssautil.IsError(use.Type()) { // errors are not followed
			w.keep(use)
		}
		w.derive(use)
	case ssa.CallInstruction:
		w.call(v, use)
	case ssa.Value:
		w.derive(use)
	}
}

func (w *walk) leave(v ssa.Value, ret *ssa.Return) {
	if ret.Parent() != w.owner {
		w.keep(ret)
		return
	}
	if ret.Block() != w.owner.Recover {
		w.Returned = cmp.Or[ssa.Instruction](w.Returned, ret)
	}
	for i, result := range ret.Results {
		if result == v {
			w.results |= 1 << min(i, 63)
		}
	}
}

// store derives the variable or collection that an address lies in, if the owner made it.
func (w *walk) store(addr ssa.Value, by ssa.Instruction) {
	switch addr := ssautil.Binding(addr).(type) {
	case *ssa.FieldAddr:
		w.store(addr.X, by)
	case *ssa.IndexAddr:
		w.store(addr.X, by)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		if !ssautil.Encloses(w.owner, addr.Parent()) {
			w.keep(by)
		}
		w.derive(addr)
	default:
		w.keep(by)
	}
}

func (w *walk) choose(v ssa.Value, choice *ssa.Select) {
	for _, state := range choice.States {
		if state.Send == v {
			w.keep(choice)
		} else if channel, ok := v.Type().Underlying().(*types.Chan); ok && state.Chan == v && !isPlain(channel.Elem()) {
			w.derive(choice)
		}
	}
}

func (w *walk) capture(v ssa.Value, closure *ssa.MakeClosure) {
	w.derive(closure)
	fn := closure.Fn.(*ssa.Function)
	if fn.Parent() != nil {
		for i, binding := range closure.Bindings {
			if binding == v {
				w.derive(fn.FreeVars[i])
			}
		}
		return
	}
	method := ssautil.Declared(fn)
	if op, isPgx := model.Driver(method); isPgx && op.Verb != model.Statement {
		return
	}
	w.apply(closure, w.useOf(method, 0))
}

// isPlain reports whether no value of a type can refer to a resource.
func isPlain(t types.Type) bool {
	if ssautil.IsError(t) || model.IsTime(t) {
		return true
	}
	if tuple, ok := t.(*types.Tuple); ok {
		return allPlain(slices.Collect(tuple.Variables()))
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer
	case *types.Array:
		return isPlain(t.Elem())
	case *types.Struct:
		return allPlain(slices.Collect(t.Fields()))
	}
	return false
}

func allPlain(parts []*types.Var) bool {
	return !slices.ContainsFunc(parts, func(part *types.Var) bool { return !isPlain(part.Type()) })
}
