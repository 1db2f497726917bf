package ssautil

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// LiteralElements returns those of a slice literal or of variadic arguments, unless some may be replaced.
func LiteralElements(slice *ssa.Slice) ([]ssa.Value, bool) {
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || slice.Low != nil || slice.High != nil || StoredByIndex(slice) != nil {
		return nil, false
	}
	length, ok := Elem(array.Type()).Underlying().(*types.Array)
	elements := StoredByIndex(array)
	return elements, ok && int64(len(elements)) == length.Len()
}

// StoredByIndex returns the values that a function stores as elements of a slice or an array.
func StoredByIndex(v ssa.Value) (stored []ssa.Value) {
	for _, use := range *v.Referrers() {
		if element, ok := use.(*ssa.IndexAddr); ok {
			for _, use := range *element.Referrers() {
				if store, ok := use.(*ssa.Store); ok && store.Addr == element {
					stored = append(stored, store.Val)
				}
			}
		}
	}
	return stored
}
