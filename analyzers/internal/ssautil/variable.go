package ssautil

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// ReachingStores returns the stores to a cell whose value may be there at an
// instruction, and whether the cell may still hold its zero value.
func ReachingStores(cell *ssa.Alloc, at ssa.Instruction) (stores []*ssa.Store, zero bool) {
	uses := AccessesOf(cell)
	if last := lastOfDominating(uses.Stores, at); last != nil {
		return []*ssa.Store{last}, false
	}
	stores, open := lastStores(cell, at)
	if len(stores) == 1 && !open && adjoins(stores[0], at) {
		return stores, false
	}
	fn := at.Parent()
	var made []ssa.Instruction
	for open && fn != cell.Parent() && Closure(fn) != nil {
		var earlier []*ssa.Store
		made = append(made, Closure(fn))
		earlier, open = lastStores(cell, Closure(fn))
		stores = append(stores, earlier...)
		fn = fn.Parent()
	}
	others := uses.Stores
	if at.Parent() == cell.Parent() {
		others = uses.inClosures
	}
	for _, store := range others {
		if !slices.Contains(stores, store) && mayIntervene(store, at, made) {
			stores = append(stores, store)
		}
	}
	return stores, open
}

// lastOfDominating spares the search where a few stores all come before at on every path.
func lastOfDominating(stores []*ssa.Store, at ssa.Instruction) *ssa.Store {
	if len(stores) > busy {
		return nil
	}
	var last *ssa.Store
	for _, store := range stores {
		use := at
		for use.Parent() != store.Parent() && use.Parent().Parent() != nil && Closure(use.Parent()) != nil {
			use = Closure(use.Parent())
		}
		if store.Parent() != stores[0].Parent() || !Dominates(store, use) || use != at && len(stores) > 1 && InLoop(use) {
			return nil
		}
		if last == nil || Dominates(last, store) {
			last = store
		}
	}
	return last
}

// adjoins reports whether nothing can run between a store and a later instruction of its block.
func adjoins(store *ssa.Store, at ssa.Instruction) bool {
	if store.Block() != at.Block() {
		return false
	}
	instrs := at.Block().Instrs
	from, to := slices.Index(instrs, ssa.Instruction(store)), slices.Index(instrs, at)
	return from < to && !slices.ContainsFunc(instrs[from:to], func(instr ssa.Instruction) bool {
		switch instr.(type) {
		case *ssa.Call, *ssa.RunDefers:
			return true
		}
		return false
	})
}

// mayIntervene reports whether a store in another function may run before at.
// made lists where the closures around at are made.
func mayIntervene(store *ssa.Store, at ssa.Instruction, made []ssa.Instruction) bool {
	if store.Parent() == at.Parent() {
		return false
	}
	for _, closure := range made {
		if closure.Parent() == store.Parent() {
			return !isArgument(closure.(*ssa.MakeClosure)) && Reaches(closure, store)
		}
	}
	for fn := store.Parent(); fn.Parent() != nil; fn = fn.Parent() {
		if closure := Closure(fn); closure != nil && fn.Parent() == at.Parent() {
			if IsDeferred(fn) {
				return FollowsDefers(at)
			}
			return Reaches(closure, at)
		}
	}
	return len(made) > 0 && !Encloses(store.Parent(), at.Parent())
}

// Encloses reports whether inner is outer or is written inside it.
func Encloses(outer, inner *ssa.Function) bool {
	for inner != nil && inner != outer {
		inner = inner.Parent()
	}
	return inner != nil
}

// isArgument reports whether a closure is used by one plain call only, and so runs where it is made.
func isArgument(closure *ssa.MakeClosure) bool {
	uses := *closure.Referrers()
	if len(uses) != 1 {
		return false
	}
	_, ok := uses[0].(*ssa.Call)
	return ok
}

// IsDeferred reports whether fn is the literal of a "defer func() { ... }()".
func IsDeferred(fn *ssa.Function) bool {
	var literal ssa.Value = fn
	if closure := Closure(fn); closure != nil {
		literal = closure
	}
	uses := literal.Referrers()
	return uses != nil && slices.ContainsFunc(*uses, func(use ssa.Instruction) bool {
		deferred, ok := use.(*ssa.Defer)
		return ok && deferred.Call.Value == literal
	})
}

// FollowsDefers reports whether instr runs after its function's deferred calls.
func FollowsDefers(instr ssa.Instruction) bool {
	instrs := instr.Block().Instrs
	return slices.ContainsFunc(instrs[:slices.Index(instrs, instr)], func(earlier ssa.Instruction) bool {
		_, ok := earlier.(*ssa.RunDefers)
		return ok
	})
}

// lastStores searches one function backwards; open means that some path has no store.
func lastStores(cell *ssa.Alloc, at ssa.Instruction) (stores []*ssa.Store, open bool) {
	var seen map[*ssa.BasicBlock]bool
	pending := [][]ssa.Instruction{at.Block().Instrs[:slices.Index(at.Block().Instrs, at)+1]}
search:
	for ; len(pending) > 0; pending = pending[1:] {
		for _, instr := range slices.Backward(pending[0]) {
			if store, ok := instr.(*ssa.Store); ok && instr != at && Cell(store.Addr) == cell {
				if !slices.Contains(stores, store) {
					stores = append(stores, store)
				}
				continue search
			}
			if instr == ssa.Instruction(cell) {
				open = true
				continue search
			}
		}
		block := pending[0][0].Block()
		open = open || len(block.Preds) == 0
		for _, pred := range block.Preds {
			if !seen[pred] {
				if seen == nil {
					seen = map[*ssa.BasicBlock]bool{}
				}
				seen[pred] = true
				pending = append(pending, pred.Instrs)
			}
		}
	}
	return stores, open
}

// Unwrap strips the conversions that leave a value the same.
func Unwrap(v ssa.Value) ssa.Value {
	for {
		switch conversion := v.(type) {
		case *ssa.MakeInterface:
			v = conversion.X
		case *ssa.ChangeInterface:
			v = conversion.X
		case *ssa.ChangeType:
			v = conversion.X
		default:
			return v
		}
	}
}

// Sources returns the values that v may be a copy of, through conversions,
// joins and local variables. A variable that may be unset gives a zero
// constant; one that is also written through its address gives the load itself.
//
// Unlike package origin it keeps a value that a join is known to get as nil, so it can tell whether v may be nil.
func Sources(v ssa.Value) []ssa.Value {
	var sources []ssa.Value
	var work Worklist[ssa.Value]
	work.Push(Unwrap(v))
	for v := range work.Drain() {
		copied, isSource := CopiedFrom(v)
		if isSource {
			sources = append(sources, v)
		}
		for _, v := range copied {
			work.Push(Unwrap(v))
		}
	}
	return sources
}

// CopiedFrom is one step of [Sources]: the edges of a join, or what a load finds in its
// local variable. isSource means that v may be something other than those.
func CopiedFrom(v ssa.Value) (copied []ssa.Value, isSource bool) {
	if phi, ok := v.(*ssa.Phi); ok {
		return phi.Edges, false
	}
	cell := Cell(Loaded(v))
	if cell == nil {
		return nil, true
	}
	stores, zero := ReachingStores(cell, v.(*ssa.UnOp))
	for _, store := range stores {
		copied = append(copied, store.Val)
	}
	isSource = len(AccessesOf(cell).Others) > 0
	if zero && !isSource {
		copied = append(copied, ssa.NewConst(nil, v.Type()))
	}
	return copied, isSource
}

// String returns v's text if it is one constant string on every path.
func String(v ssa.Value) (string, bool) {
	if _, direct := v.(*ssa.Const); !direct {
		sources := Sources(v)
		if len(sources) != 1 {
			return "", false
		}
		v = sources[0]
	}
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}
