package errtests

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// An error of one of the user's types stands for what its methods say, and for what is put in it when it is made or later.

func hasMethod(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return ssautil.Method(t, nil, name) != nil })
}

// construct takes a literal.
func (t *trace) construct(literal *ssa.Alloc, r passage) {
	t.methods(literal.Type(), literal, r)
	if hasMethod(literal.Type(), "Unwrap") {
		return // its fields are found with those that are set later
	}
	for _, field := range ssautil.StoredIn(literal) {
		if isError(field) {
			t.follow(t.stepAt(literal, Quoted), r, field)
		}
	}
}

// methods takes what a new error is by its type alone. A constant has no site.
func (t *trace) methods(typ types.Type, site ssa.Instruction, r passage) {
	t.add(r, flow{Origin: Made})
	name := ssautil.TypeName(typ)
	if _, version := model.NameOfType(typ); version != 0 || name != nil && model.KnownErrorOf(name) != 0 ||
		hasMethod(typ, "Is", "As") || t.calls.ReachesDamage { // a method that does not parse is not in the type
		t.add(r, flow{Origin: Unknown})
	}
	unwrap := ssautil.Method(typ, nil, "Unwrap")
	if unwrap == nil {
		return
	}
	causes := from(Unknown).Flows
	if errorResult(unwrap.Signature()) >= 0 && !ssautil.IsAbstract(unwrap) {
		causes = t.summaries.Of(unwrap).Flows
	}
	step := passage{Manner: Wrapped, By: model.Label(unwrap)}
	if site != nil {
		step = t.stepAt(site, Wrapped)
	}
	for _, f := range causes {
		if f.Param != 0 || f.Origin.Has(Unwrapped) {
			f = flow{Origin: Unknown}
		}
		if f.Way = ""; !f.Origin.Has(held) {
			t.add(r, flows{f}.along(step)...)
		}
	}
}

// isHeld reports whether v is a field of the receiver, read by the Unwrap method that is being summarised.
func (t *trace) isHeld(v ssa.Value) bool {
	if t.root == nil || t.root.Name() != "Unwrap" || t.root.Signature.Recv() == nil {
		return false
	}
	whole := structReadBy(v)
	if copied, ok := whole.(*ssa.Alloc); ok {
		stores := ssautil.AccessesOf(copied).Stores
		return len(stores) == 1 && stores[0].Val == t.root.Params[0]
	}
	return whole == t.root.Params[0]
}

// structReadBy returns the struct, or its address, that v is a field of; or nil.
func structReadBy(v ssa.Value) ssa.Value {
	if field, ok := v.(*ssa.Field); ok {
		return field.X
	}
	if field, ok := ssautil.Loaded(v).(*ssa.FieldAddr); ok {
		return field.X
	}
	return nil
}

// causes follows what a function puts in an error that has an Unwrap method, wherever it got that error:
//
//	e := New(err.Error())
//	e.cause = err
func (t *trace) causes(v ssa.Value, r passage) {
	_, isPointer := v.Type().Underlying().(*types.Pointer)
	if v.Referrers() == nil || isError(v) || !types.IsInterface(v.Type()) && (!isPointer || !hasMethod(v.Type(), "Unwrap")) {
		return
	}
	var parts ssautil.Worklist[ssa.Value]
	parts.Push(v)
	for part := range parts.Drain() {
		for _, use := range *part.Referrers() {
			switch use := use.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Phi, *ssa.ChangeType, *ssa.MakeInterface:
				if alias := use.(ssa.Value); !isError(alias) {
					parts.Push(alias)
				}
			case *ssa.Store:
				if use.Addr == part {
					t.stored(v, use, r)
				} else if cell := ssautil.Cell(use.Addr); cell != nil {
					for _, load := range ssautil.AccessesOf(cell).Loads {
						parts.Push(load)
					}
				}
			case *ssa.MakeClosure:
				t.add(r, flow{Origin: Unknown, Passage: passage{Manner: Wrapped}})
			case ssa.CallInstruction:
				if maySetCause(use, part) {
					t.add(r, flow{Origin: Unknown, Passage: passage{Manner: Wrapped}})
				} else if result := use.Value(); result != nil && types.Identical(result.Type(), part.Type()) {
					parts.Push(result) // a builder's method returns its receiver
				}
			}
		}
	}
}

func (t *trace) stored(whole ssa.Value, store *ssa.Store, r passage) {
	if typ := store.Val.Type(); !holdsErrors(typ) && !holdsError(store.Val) && !hasMethod(typ, "Unwrap") {
		return
	}
	var site ssa.Instruction = store
	if literal, ok := whole.(*ssa.Alloc); ok {
		site = literal
	}
	t.follow(t.stepAt(site, Wrapped), r, store.Val)
}

// maySetCause reports whether a call that is given an error under construction has another at hand to put in it.
func maySetCause(call ssa.CallInstruction, built ssa.Value) bool {
	return ssautil.Callee(call) == nil || slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool {
		_, isBasic := ssautil.Unwrap(arg).Type().Underlying().(*types.Basic)
		return arg != built && !isBasic && !ssautil.IsNil(arg)
	})
}
