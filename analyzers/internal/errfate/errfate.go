// Package errfate follows an error forwards, to what its function does with it.
package errfate

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Fate is the most that a function does with an error, on any path.
type Fate uint8

// The fates, from least to most.
const (
	Dropped    Fate = iota
	Observed        // tested against nil or logged
	Passed          // given to other code, or stored
	Stored          // through a pointer parameter
	Propagated      // wrapped or not
)

// Of returns what becomes of the error that a call returns; Dropped if it returns none.
func Of(call ssa.CallInstruction) Fate {
	fate := Dropped
	eachUse(ssautil.ErrorResult(call), func(use ssa.Instruction) []ssa.Value {
		own, copies := follow(use)
		if fate = max(fate, own); fate == Propagated {
			return nil
		}
		return copies
	})
	return fate
}

// Loggers returns the functions that seem to log the error which a call returns.
func Loggers(call ssa.CallInstruction) (loggers []*types.Func) {
	eachUse(ssautil.ErrorResult(call), func(use ssa.Instruction) []ssa.Value {
		if logger, ok := use.(*ssa.Call); ok && model.Logs(ssautil.Callee(logger)) {
			loggers = append(loggers, ssautil.Callee(logger))
		}
		_, copies := follow(use)
		return copies
	})
	return loggers
}

// IsSifted reports whether anything may ask which error a call has returned, even after it is wrapped.
func IsSifted(call ssa.CallInstruction) (sifted bool) {
	eachUse(ssautil.ErrorResult(call), func(use ssa.Instruction) []ssa.Value {
		fate, copies := follow(use)
		wrapper, isCall := use.(*ssa.Call)
		wraps := isCall && (model.MakesError(ssautil.Callee(wrapper)) || model.ErrorsFunc(ssautil.Callee(wrapper)).Transfer == model.WrapsError)
		sifted = sifted || fate == Passed && !wraps
		return copies
	})
	return sifted
}

// IsKept reports whether a function puts a parameter where it outlives the call.
func IsKept(param *ssa.Parameter) (kept bool) {
	eachUse(param, func(use ssa.Instruction) []ssa.Value {
		fate, copies := follow(use)
		switch use := use.(type) {
		case *ssa.Store, *ssa.Send, *ssa.MapUpdate:
			kept = kept || fate != Dropped
		case *ssa.Call:
			if _, isBuiltin := use.Call.Value.(*ssa.Builtin); isBuiltin {
				return []ssa.Value{use}
			}
		}
		return copies
	})
	return kept
}

// eachUse visits the uses of v, which may be nil, and those of the values that the visits return.
func eachUse(v ssa.Value, visit func(ssa.Instruction) []ssa.Value) {
	if v == nil {
		return
	}
	var work ssautil.Worklist[ssa.Value]
	work.Push(v)
	for v := range work.Drain() {
		for _, use := range *v.Referrers() {
			work.Push(visit(use)...)
		}
	}
}

// SetsErrorTooLate reports whether a deferred call is given the address of an
// error that is no named result, so that what it stores there goes nowhere.
func SetsErrorTooLate(call *ssa.Defer) bool {
	return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		cell, ok := arg.(*ssa.Alloc)
		return ok && ssautil.IsError(ssautil.Elem(cell.Type())) && !slices.ContainsFunc(ssautil.AccessesOf(cell).Loads, func(load *ssa.UnOp) bool {
			return ssautil.FollowsDefers(load) || load.Parent() != cell.Parent()
		})
	})
}

// Examiners returns the comparisons and calls that look at a value, through joins and variables.
func Examiners(v ssa.Value) []ssa.Instruction {
	var found []ssa.Instruction
	eachUse(v, func(use ssa.Instruction) []ssa.Value {
		switch use.(type) {
		case *ssa.BinOp, *ssa.Call, *ssa.Return:
			found = append(found, use)
			return nil
		}
		_, copies := follow(use)
		return copies
	})
	return found
}

// follow returns what one use does with an error, and the values that carry it on.
func follow(use ssa.Instruction) (Fate, []ssa.Value) {
	switch use := use.(type) {
	case *ssa.Return:
		return Propagated, nil
	case *ssa.If:
		return Observed, nil
	case *ssa.BinOp:
		tested, _ := ssautil.NilTest(use, true)
		if tested != nil && len(*use.Referrers()) == 0 {
			return Observed, nil // SSA has no branch for an if with an empty body
		}
		if tested != nil || use.Op == token.ADD {
			return Dropped, []ssa.Value{use}
		}
	case *ssa.Phi, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.Slice, *ssa.Extract:
		return Dropped, []ssa.Value{use.(ssa.Value)}
	case *ssa.Store:
		if list := ssautil.VariadicOf(use); list != nil {
			return Dropped, []ssa.Value{list}
		}
		if _, isParam := use.Addr.(*ssa.Parameter); isParam {
			return Stored, nil
		}
		if cell := ssautil.Cell(use.Addr); cell != nil && len(ssautil.AccessesOf(cell).Others) == 0 {
			return Dropped, ssautil.Readers(cell, use)
		}
	case *ssa.Call:
		callee := ssautil.Callee(use)
		switch transfer := model.Library(callee).Transfer; {
		case model.Logs(callee):
			return Observed, nil
		case ssautil.IsError(use.Type()) && len(*use.Referrers()) > 0:
			return Passed, []ssa.Value{use}
		case use.Call.IsInvoke() && callee.Name() == "Error" && len(use.Call.Args) == 0, transfer == model.FormatsText, transfer == model.JoinsText:
			return Observed, []ssa.Value{use}
		}
	}
	return Passed, nil
}

// Fillers returns the stores to a cell, and the calls that are given its address, as Scan is.
func Fillers(cell *ssa.Alloc) []ssa.Instruction {
	uses := ssautil.AccessesOf(cell)
	var fillers []ssa.Instruction
	for _, store := range uses.Stores {
		fillers = append(fillers, store)
	}
	for _, use := range uses.Others {
		if boxed, ok := use.(*ssa.MakeInterface); ok {
			fillers = append(fillers, Examiners(boxed)...)
		}
	}
	return fillers
}
