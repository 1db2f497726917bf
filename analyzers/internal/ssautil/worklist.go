package ssautil

import "iter"

// A Worklist hands out each item once, in the order of arrival. The zero Worklist is empty.
type Worklist[T comparable] struct {
	pending []T
	seen    map[T]bool
}

// Push adds the items that were never added before.
func (w *Worklist[T]) Push(items ...T) {
	if w.seen == nil {
		w.seen = map[T]bool{}
	}
	for _, item := range items {
		if !w.seen[item] {
			w.seen[item] = true
			w.pending = append(w.pending, item)
		}
	}
}

// Drain yields items until none is left, those that the loop pushes too.
func (w *Worklist[T]) Drain() iter.Seq[T] {
	return func(yield func(T) bool) {
		for len(w.pending) > 0 {
			item := w.pending[0]
			if w.pending = w.pending[1:]; !yield(item) {
				return
			}
		}
	}
}
