// Package list has the slice type of the engine's results.
package list

import "slices"

// Of is a slice that can be asked questions. None changes it.
type Of[T any] []T

// Any reports whether some element passes a test.
func (l Of[T]) Any(test func(T) bool) bool { return slices.ContainsFunc(l, test) }

// All reports whether every element passes a test.
func (l Of[T]) All(test func(T) bool) bool { return !l.Any(func(v T) bool { return !test(v) }) }

// Without returns the elements that fail a test.
func (l Of[T]) Without(test func(T) bool) (rest Of[T]) {
	for i := range l {
		if !test(l[i]) {
			rest = append(rest, l[i])
		}
	}
	return rest
}

// Put returns a slice with a value at an index past its end, and zeros before that.
func Put[S ~[]T, T any](s S, index int, value T) S {
	return append(append(s, make(S, index-len(s))...), value)
}

// Members returns the names of a set's bits, which are given lowest first.
func Members[Set ~uint8 | ~uint16 | ~uint32 | ~int](set Set, names ...string) (present []string) {
	for i, name := range names {
		if set&(1<<i) != 0 {
			present = append(present, name)
		}
	}
	return present
}
