package queryloop

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// elementsOf returns the call that reads the rows which a loop goes through one by one, and the values that stand for the one at hand.
func elementsOf(f *lifetime.Decl, head *ssa.BasicBlock, loop ssautil.Loop) (source ssa.CallInstruction, elements []ssa.Value) {
	branch, ok := head.Instrs[len(head.Instrs)-1].(*ssa.If)
	if !ok {
		return nil, nil
	}
	switch cond := branch.Cond.(type) {
	case *ssa.Call: // for rows.Next()
		if f.OwnEffects(cond).Any(func(e effects.Effect) bool { return e.Verb == model.Next }) {
			return cond, scannedIn(f, loop)
		}
	case *ssa.BinOp: // for i := range list
		if length, ok := cond.Y.(*ssa.Call); ok && cond.Op == token.LSS && ssautil.CallsBuiltin(length, "len") && stepsByOne(cond.X) {
			return readerOf(f, length.Call.Args[0]), []ssa.Value{cond.X}
		}
	case *ssa.Extract: // for key := range set
		if next, ok := cond.Tuple.(*ssa.Next); ok {
			return readerOf(f, next.Iter.(*ssa.Range).X), []ssa.Value{next}
		}
	}
	return nil, nil
}

// stepsByOne tells a loop over elements from one over chunks.
func stepsByOne(index ssa.Value) bool {
	if phi, ok := index.(*ssa.Phi); ok {
		return slices.ContainsFunc(phi.Edges, isIncrement)
	}
	return isIncrement(index)
}

func isIncrement(v ssa.Value) bool {
	sum, ok := v.(*ssa.BinOp)
	if !ok || sum.Op != token.ADD {
		return false
	}
	step, ok := sum.Y.(*ssa.Const)
	return ok && step.Int64() == 1
}

// scannedIn returns what the calls of a loop that read the current row fill, or give.
func scannedIn(f *lifetime.Decl, loop ssautil.Loop) (filled []ssa.Value) {
	for _, call := range loop.Calls() {
		if !f.OwnEffects(call).Any(isScan) || f.OwnEffects(call).Any(isQuery) {
			continue
		}
		if call.Common().Signature().Results().Len() > 1 {
			filled = append(filled, call.Value())
		}
		for _, arg := range ssautil.Spread(call.Common().Args) {
			if variable, ok := holderOf(ssautil.Unwrap(arg)).(*ssa.Alloc); ok {
				filled = append(filled, variable)
			}
		}
	}
	return filled
}

func isScan(e effects.Effect) bool { return e.Verb == model.Scan || e.Verb == model.Decode }

// holderOf returns the variable or the value that an address lies in.
func holderOf(addr ssa.Value) ssa.Value {
	switch part := addr.(type) {
	case *ssa.FieldAddr:
		return holderOf(part.X)
	case *ssa.IndexAddr:
		return holderOf(part.X)
	}
	return ssautil.Binding(addr)
}

// readerOf returns the call that reads the rows which a collection holds, or from which it is built; or nil.
func readerOf(f *lifetime.Decl, collection ssa.Value) ssa.CallInstruction {
	trace := origin.From(collection)
	for v := range trace.Sources() {
		call, _ := ssautil.Producer(v)
		switch v := v.(type) {
		case *ssa.Slice:
			if v.High == nil {
				trace.Follow(v.X)
			}
		case *ssa.Field:
			trace.Follow(v.X)
		case *ssa.UnOp:
			if field, ok := v.X.(*ssa.FieldAddr); ok {
				trace.Follow(holderOf(field))
			} else if cell := ssautil.Cell(v.X); cell != nil {
				trace.Follow(cell)
			}
		case *ssa.Alloc:
			if filler := fillerOf(f, v); filler != nil {
				return filler
			}
			for _, store := range ssautil.AccessesOf(v).Stores {
				trace.Follow(store.Val)
			}
		case *ssa.MakeMap:
			for _, use := range *v.Referrers() {
				if update, ok := use.(*ssa.MapUpdate); ok {
					followLoop(f, trace, update)
				}
			}
		}
		switch {
		case call == nil:
		case ssautil.CallsBuiltin(call, "append"):
			trace.Follow(call.Call.Args...)
			followLoop(f, trace, call)
		case readsMany(f, call):
			return call
		}
	}
	return nil
}

// followLoop goes on with what the loops around an instruction range over.
func followLoop(f *lifetime.Decl, trace *origin.Trace[struct{}], instr ssa.Instruction) {
	for cond, holds := range ssautil.Guards(instr) {
		switch cond := cond.(type) {
		case *ssa.Call:
			if holds && readsMany(f, cond) {
				trace.Follow(cond)
			}
		case *ssa.BinOp:
			if length, ok := cond.Y.(*ssa.Call); ok && holds && ssautil.EndsLoop(cond) && ssautil.CallsBuiltin(length, "len") && ssautil.SliceElem(elementAdded(instr).Type()) == nil {
				trace.Follow(length.Call.Args[0])
			}
		}
	}
}

// elementAdded returns what an append or a map's update adds. A list of lists is one of chunks.
func elementAdded(instr ssa.Instruction) ssa.Value {
	if update, ok := instr.(*ssa.MapUpdate); ok {
		return update.Key
	}
	return model.Pick(ssautil.Spread(instr.(*ssa.Call).Call.Args), model.Last)
}

// fillerOf returns the call that is given a variable's address and reads rows, as scany's Select is; or nil.
func fillerOf(f *lifetime.Decl, variable *ssa.Alloc) ssa.CallInstruction {
	for _, use := range ssautil.AccessesOf(variable).Others {
		users := []ssa.Instruction{use}
		if boxed, ok := use.(*ssa.MakeInterface); ok {
			users = *boxed.Referrers()
		}
		for _, user := range users {
			if call, ok := user.(*ssa.Call); ok && ssautil.SliceElem(ssautil.Elem(variable.Type())) != nil && f.EffectsAt(call).Any(isQuery) {
				return call
			}
		}
	}
	return nil
}

// readsMany reports whether a call goes through rows, or sends a statement and gives a collection.
func readsMany(f *lifetime.Decl, call *ssa.Call) bool {
	return f.EffectsAt(call).Any(func(e effects.Effect) bool {
		return !e.Runs(summary.Elsewhere) && (e.Verb == model.Next || e.Verb == model.Collect || isQuery(e) && isCollection(call))
	})
}

func isCollection(call *ssa.Call) bool {
	first := ssautil.Result(call, 0)
	return first != nil && (ssautil.SliceElem(first.Type()) != nil || ssautil.IsStruct(ssautil.Elem(first.Type())))
}

// derivedFrom returns the instructions of a loop that use something which is worked out from the elements in the same pass.
func derivedFrom(elements []ssa.Value, loop ssautil.Loop) map[ssa.Instruction]bool {
	users := map[ssa.Instruction]bool{}
	var derived ssautil.Worklist[ssa.Value]
	derived.Push(elements...)
	for v := range derived.Drain() {
		if v.Referrers() == nil {
			continue
		}
		for _, use := range *v.Referrers() {
			if !loop.Has(use.Block()) {
				continue
			}
			users[use] = true
			switch use := use.(type) {
			case *ssa.Store:
				if use.Val == v {
					derived.Push(holderOf(use.Addr))
				}
			case *ssa.MapUpdate:
				derived.Push(use.Map)
			case *ssa.Phi:
				if !slices.ContainsFunc(use.Block().Preds, use.Block().Dominates) { // what one pass leaves to the next gathers a batch
					derived.Push(use)
				}
			case *ssa.Call:
				if !ssautil.CallsBuiltin(use, "append") {
					derived.Push(use)
				}
			case ssa.Value:
				derived.Push(use)
			}
		}
	}
	return users
}
