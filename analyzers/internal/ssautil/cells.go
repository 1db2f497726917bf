package ssautil

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// SSA keeps a variable in memory, as a cell, when a closure captures it, its
// address is taken, or it is a result of a function that defers.

// Binding returns the value in the enclosing function that a free variable stands for.
func Binding(v ssa.Value) ssa.Value {
	for {
		free, ok := v.(*ssa.FreeVar)
		if !ok {
			return v
		}
		closure := Closure(free.Parent())
		if closure == nil {
			return v
		}
		v = closure.Bindings[slices.Index(free.Parent().FreeVars, free)]
	}
}

// Closure returns the instruction that makes the function literal fn, or nil if it captures nothing.
func Closure(fn *ssa.Function) *ssa.MakeClosure {
	if uses := fn.Referrers(); uses != nil {
		for _, use := range *uses {
			if closure, ok := use.(*ssa.MakeClosure); ok && closure.Fn == fn {
				return closure
			}
		}
	}
	return nil
}

// Cell returns the local variable that addr is the address of, or nil.
func Cell(addr ssa.Value) *ssa.Alloc {
	cell, _ := Binding(addr).(*ssa.Alloc)
	return cell
}

// Loaded returns the address that v is read from, or nil.
func Loaded(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// Accesses lists every use of a cell, in closures too.
type Accesses struct {
	Stores []*ssa.Store
	Loads  []*ssa.UnOp
	Others []ssa.Instruction // uses of its address: a field, an argument

	inClosures []*ssa.Store // those of Stores
}

// busyCells remembers the uses of the cells that have many, which would cost
// their square to list at each use. It is filed among the SSA package's members,
// so that it is found from any value and is freed with them.
type busyCells struct {
	ssa.Member

	accesses map[*ssa.Alloc]Accesses
}

const (
	busyCellsName = "$cells"
	busy          = 8 // uses
)

// IndexCells lists the uses of a package's busy cells once. Call it before any other function here.
func IndexCells(pkg *ssa.Package, funcs []*ssa.Function) {
	index := busyCells{pkg.Func("init"), map[*ssa.Alloc]Accesses{}}
	for _, fn := range funcs {
		for cell := range Instructions[*ssa.Alloc](fn) {
			if uses := *cell.Referrers(); len(uses) > busy || cell.Heap && slices.ContainsFunc(uses, makesClosure) {
				index.accesses[cell] = listAccesses(cell)
			}
		}
	}
	pkg.Members[busyCellsName] = index
}

func makesClosure(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.MakeClosure)
	return ok
}

// AccessesOf returns the uses of a cell.
func AccessesOf(cell *ssa.Alloc) Accesses {
	if pkg := cell.Parent().Pkg; pkg != nil {
		if index, ok := pkg.Members[busyCellsName].(busyCells); ok {
			if found, ok := index.accesses[cell]; ok {
				return found
			}
		}
	}
	return listAccesses(cell)
}

func listAccesses(cell *ssa.Alloc) Accesses {
	var found Accesses
	for pending := []ssa.Value{cell}; len(pending) > 0; pending = pending[1:] {
		addr := pending[0]
		for _, use := range *addr.Referrers() {
			switch use := use.(type) {
			case *ssa.UnOp:
				found.Loads = append(found.Loads, use)
				continue
			case *ssa.MakeClosure:
				if fn := use.Fn.(*ssa.Function); fn.Parent() != nil {
					pending = append(pending, fn.FreeVars[slices.Index(use.Bindings, addr)])
					continue
				}
			case *ssa.Store:
				if use.Addr == addr {
					found.Stores = append(found.Stores, use)
					if use.Parent() != cell.Parent() {
						found.inClosures = append(found.inClosures, use)
					}
					continue
				}
			}
			found.Others = append(found.Others, use)
		}
	}
	return found
}

// Readers returns the loads that may see what a store leaves in its cell.
func Readers(cell *ssa.Alloc, store *ssa.Store) []ssa.Value {
	var loads []ssa.Value
	survives := false // until other functions run
	seen := map[*ssa.BasicBlock]bool{}
	instrs := store.Block().Instrs
search:
	for pending := [][]ssa.Instruction{instrs[slices.Index(instrs, ssa.Instruction(store))+1:]}; len(pending) > 0; pending = pending[1:] {
		for _, instr := range pending[0] {
			switch instr := instr.(type) {
			case *ssa.Store:
				if Cell(instr.Addr) == cell {
					continue search
				}
			case *ssa.UnOp:
				if Cell(Loaded(instr)) == cell {
					loads = append(loads, instr)
				}
			case *ssa.Call, *ssa.Go, *ssa.RunDefers, *ssa.Return:
				survives = true
			}
		}
		for _, next := range pending[0][0].Block().Succs {
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next.Instrs)
			}
		}
	}
	if !survives || !cell.Heap {
		return loads
	}
	for _, load := range AccessesOf(cell).Loads {
		// The recover block reads the results only after a panic.
		if load.Parent() != store.Parent() && load.Block() != load.Parent().Recover && (!IsDeferred(store.Parent()) || load.Parent() != cell.Parent() || FollowsDefers(load)) {
			if stores, _ := ReachingStores(cell, load); slices.Contains(stores, store) {
				loads = append(loads, load)
			}
		}
	}
	return loads
}
