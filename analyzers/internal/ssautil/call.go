// Package ssautil answers questions about types, values and control flow. It knows no library.
package ssautil

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Instructions yields fn's instructions of type T, without those of its function literals.
func Instructions[T ssa.Instruction](fn *ssa.Function) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if match, ok := instr.(T); ok && !yield(match) {
					return
				}
			}
		}
	}
}

// Callee returns the declared function, method or interface method that a call
// names, in its generic form; nil for a call of a func value or a built-in.
func Callee(call ssa.CallInstruction) *types.Func {
	common := call.Common()
	if common.IsInvoke() {
		return common.Method.Origin()
	}
	if fn, ok := common.Value.(*ssa.Function); ok {
		return Declared(fn)
	}
	return nil
}

// Declared returns the declaration behind fn, or nil for a function literal.
func Declared(fn *ssa.Function) *types.Func {
	if obj, ok := fn.Object().(*types.Func); ok {
		return obj.Origin()
	}
	return nil
}

// Calls reports whether call names one of the package-level functions of the package at path.
func Calls(call ssa.CallInstruction, path string, names ...string) bool {
	fn := Callee(call)
	if fn == nil || fn.Pkg() == nil || fn.Pkg().Path() != path || fn.Signature().Recv() != nil {
		return false
	}
	return slices.Contains(names, fn.Name())
}

// Args returns a call's arguments, a method's receiver first.
func Args(call ssa.CallInstruction) []ssa.Value {
	common := call.Common()
	if common.IsInvoke() {
		return append([]ssa.Value{common.Value}, common.Args...)
	}
	return common.Args
}

// Result returns the value of a call's i'th result, or nil if it is discarded.
func Result(call ssa.CallInstruction, i int) ssa.Value {
	value := call.Value()
	if value == nil || i < 0 {
		return nil
	}
	if call.Common().Signature().Results().Len() == 1 {
		return value
	}
	for _, use := range *value.Referrers() {
		if extract, ok := use.(*ssa.Extract); ok && extract.Index == i {
			return extract
		}
	}
	return nil
}

// Producer returns the call that v is a result of, and which; nil if it is none.
func Producer(v ssa.Value) (*ssa.Call, int) {
	index := 0
	if extract, ok := v.(*ssa.Extract); ok {
		v, index = extract.Tuple, extract.Index
	}
	call, _ := v.(*ssa.Call)
	return call, index
}

// ComesFrom reports whether v may be a result of a call.
func ComesFrom(v ssa.Value, call ssa.Instruction) bool {
	return slices.ContainsFunc(Sources(v), func(source ssa.Value) bool {
		producer, _ := Producer(source)
		return producer != nil && call == ssa.Instruction(producer)
	})
}

// CallsBuiltin reports whether a call is of the built-in function with a name.
func CallsBuiltin(call ssa.CallInstruction, name string) bool {
	builtin, ok := call.Common().Value.(*ssa.Builtin)
	return ok && builtin.Name() == name
}

// ErrorResult returns a call's error; nil if it has none, or that is discarded.
func ErrorResult(call ssa.CallInstruction) ssa.Value {
	return Result(call, ErrorIndex(call.Common().Signature()))
}

// ErrorIndex returns the position of a signature's final error result, or -1.
func ErrorIndex(sig *types.Signature) int {
	last := sig.Results().Len() - 1
	if last < 0 || !IsError(sig.Results().At(last).Type()) {
		return -1
	}
	return last
}

// Variadic returns the elements of the slice that the compiler makes for a
// call's variadic arguments, and whether v is such a slice.
func Variadic(v ssa.Value) ([]ssa.Value, bool) {
	slice, ok := v.(*ssa.Slice)
	if !ok || !IsVarargs(slice.X) {
		return nil, false
	}
	return StoredByIndex(slice.X), true
}

// VariadicOf returns the slice of variadic arguments that a store puts its value in, or nil.
func VariadicOf(store *ssa.Store) *ssa.Slice {
	if element, ok := store.Addr.(*ssa.IndexAddr); ok && IsVarargs(element.X) {
		for _, use := range *element.X.Referrers() {
			if slice, ok := use.(*ssa.Slice); ok {
				return slice
			}
		}
	}
	return nil
}

// IsVarargs reports whether v is the array that the compiler makes for variadic arguments.
func IsVarargs(v ssa.Value) bool {
	array, ok := v.(*ssa.Alloc)
	return ok && array.Comment == "varargs"
}

// Spread returns a call's arguments with the variadic ones listed singly.
func Spread(args []ssa.Value) []ssa.Value {
	if last := len(args) - 1; last >= 0 {
		if elements, ok := Variadic(args[last]); ok {
			return slices.Concat(args[:last], elements)
		}
	}
	return args
}
