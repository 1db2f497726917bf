package settings

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isDescription reports whether a text that looks like a connection string is for people to read: it is
// only printed, or it is made from a config that the driver already has and is not seen to go back there.
func (f *finder) isDescription(v ssa.Value, text origin.Text) bool {
	var printed, lost bool
	var copies ssautil.Worklist[ssa.Value]
	copies.Push(v)
	for held := range copies.Drain() {
		for _, use := range *held.Referrers() {
			call, _ := use.(*ssa.Call)
			switch next := f.carriers(use); {
			case next != nil:
				copies.Push(next...)
			case call == nil:
				lost = true
			case f.connects(call):
				return false
			case prints(ssautil.Callee(call)):
				printed = true
			default:
				lost = true
			}
		}
	}
	return printed && !lost || slices.ContainsFunc(text, func(part origin.Part) bool {
		if part.Hole == nil {
			return false
		}
		addr, ok := ssautil.Loaded(origin.Sole(part.Hole)).(*ssa.FieldAddr)
		return ok && model.IsConfig(addr.X.Type())
	})
}

// prints leaves out a write to a buffer, from which a text may be read again.
func prints(fn *types.Func) bool {
	if fn == nil {
		return false
	}
	if params := fn.Signature().Params(); params.Len() > 0 && ssautil.IsType(params.At(0).Type(), "io", "Writer") {
		return false
	}
	return model.Logs(fn) || model.Library(fn).Transfer == model.NewError
}

func (f *finder) connects(call *ssa.Call) bool {
	op := f.calls.Resolve(call).Op
	return op.Verb == model.Create || op.Verb == model.ParseConfig
}

// carriers returns all the values that hold a text after a use of it, or nil if they are not known.
func (f *finder) carriers(use ssa.Instruction) (next []ssa.Value) {
	switch use := use.(type) {
	case *ssa.Phi, *ssa.MakeInterface, *ssa.ChangeType, *ssa.BinOp:
		return []ssa.Value{use.(ssa.Value)}
	case *ssa.Call:
		if transfer := model.Library(ssautil.Callee(use)).Transfer; transfer == model.FormatsText || transfer == model.JoinsText {
			return []ssa.Value{use}
		}
	case *ssa.Store:
		if list := ssautil.VariadicOf(use); list != nil {
			return []ssa.Value{list}
		}
	case *ssa.Return:
		if len(use.Results) != 1 || ssautil.Declared(use.Parent()) == nil {
			return nil
		}
		callers, complete := f.calls.Callers(use.Parent())
		for _, caller := range callers {
			if result := caller.Value(); result != nil && complete {
				next = append(next, result)
			}
		}
	}
	return next
}

// saysWhetherSet recognises a choice among constants that only tells whether another text is empty:
//
//	shown := "(empty)"
//	if password != "" { shown = "(set)" }
func saysWhetherSet(v ssa.Value) bool {
	choice, ok := ssautil.Unwrap(v).(*ssa.Phi)
	if !ok || slices.ContainsFunc(choice.Edges, func(edge ssa.Value) bool { _, known := edge.(*ssa.Const); return !known }) {
		return false
	}
	fork := choice.Block().Idom()
	branch, ok := fork.Instrs[len(fork.Instrs)-1].(*ssa.If)
	if !ok {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || !meansUnset(test.Y) {
		return false
	}
	tested := test.X
	if call, ok := tested.(*ssa.Call); ok && len(call.Call.Args) == 1 {
		if _, isBuiltin := call.Call.Value.(*ssa.Builtin); isBuiltin {
			tested = call.Call.Args[0]
		}
	}
	return is(tested.Type(), types.IsString)
}
