package ssautil

import (
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// ParamIndex returns which of fn's parameters v is on every path, a receiver being the first; or -1.
func ParamIndex(fn *ssa.Function, v ssa.Value) int {
	if sources := Sources(v); len(sources) == 1 {
		return slices.IndexFunc(fn.Params, func(param *ssa.Parameter) bool { return param == sources[0] })
	}
	return -1
}

// Returned yields the values that fn returns as its i'th result.
func Returned(fn *ssa.Function, i int) iter.Seq[ssa.Value] {
	return func(yield func(ssa.Value) bool) {
		for _, block := range fn.Blocks {
			if exit, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && !yield(exit.Results[i]) {
				return
			}
		}
	}
}

// FuncOf returns the function, literal or bound method that a func value is; or nil.
func FuncOf(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	fn, _ := v.(*ssa.Function)
	return fn
}

// StoredIn returns the values that are put into the fields and elements of a
// composite, in the function that makes it.
func StoredIn(composite ssa.Value) []ssa.Value {
	var stored []ssa.Value
	for pending := []ssa.Value{composite}; len(pending) > 0; pending = pending[1:] {
		for _, use := range *pending[0].Referrers() {
			switch use := use.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr:
				pending = append(pending, use.(ssa.Value))
			case *ssa.Store:
				if use.Addr == pending[0] {
					stored = append(stored, use.Val)
				}
			case *ssa.MapUpdate:
				if use.Map == pending[0] {
					stored = append(stored, use.Value)
				}
			}
		}
	}
	return stored
}

// IsMain reports whether fn is a program's main function.
func IsMain(fn *ssa.Function) bool {
	return fn.Name() == "main" && fn.Parent() == nil && fn.Signature.Recv() == nil && fn.Pkg.Pkg.Name() == "main"
}

// IsInit reports whether fn is an init function or the package's initializer.
func IsInit(fn *ssa.Function) bool {
	return fn.Parent() == nil && fn.Signature.Recv() == nil && (fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#"))
}

// Family returns fn and all the function literals inside it.
func Family(fn *ssa.Function) []*ssa.Function {
	family := []*ssa.Function{fn}
	for i := 0; i < len(family); i++ {
		family = append(family, family[i].AnonFuncs...)
	}
	return family
}

// DeclarationOf returns the top-level function that fn is, or lies in.
func DeclarationOf(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// VariableOf returns the global or the field that an address is, or that a field's value is read from; or nil.
func VariableOf(v ssa.Value) *types.Var {
	if global, ok := v.(*ssa.Global); ok {
		variable, _ := global.Object().(*types.Var)
		return variable
	}
	if field := Field(v); field != nil {
		return field.Origin()
	}
	return nil
}
