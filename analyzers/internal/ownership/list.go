package ownership

import "slices"

// A List is a slice that the rules can ask questions of. None changes it.
type List[T any] []T

// Any reports whether some element passes a test.
func (l List[T]) Any(test func(T) bool) bool { return slices.ContainsFunc(l, test) }

// All reports whether every element passes a test.
func (l List[T]) All(test func(T) bool) bool { return !l.Any(func(v T) bool { return !test(v) }) }

// Without returns the elements that fail a test.
func (l List[T]) Without(test func(T) bool) List[T] { return slices.DeleteFunc(slices.Clone(l), test) }
