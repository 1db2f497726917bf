package heap

import (
	"slices"
)

// A Set is the places that a value may be. It is never changed in place.
type Set[L any] []*Place[L]

// many is the size from which a map is quicker than a search.
const many = 16

// Any reports whether some place passes a test.
func (s Set[L]) Any(test func(*Place[L]) bool) bool { return slices.ContainsFunc(s, test) }

// Has reports whether p is in the set.
func (s Set[L]) Has(p *Place[L]) bool { return slices.Contains(s, p) }

// Meets reports whether the sets share a place.
func (s Set[L]) Meets(other Set[L]) bool { return s.Any(other.Has) }

// Within reports whether some place of the set is in a region.
func (s Set[L]) Within(region Region[L]) bool {
	return s.Any(func(p *Place[L]) bool { return region[p] })
}

// Only returns the set's one place, or nil.
func (s Set[L]) Only() *Place[L] {
	if len(s) != 1 {
		return nil
	}
	return s[0]
}

// Without returns the places that fail a test.
func (s Set[L]) Without(test func(*Place[L]) bool) Set[L] {
	if !s.Any(test) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), test)
}

// Union returns the places of both sets, those of s first.
func (s Set[L]) Union(other Set[L]) Set[L] {
	if len(s) == 0 {
		return other
	}
	if len(s) > many && len(other) > many {
		return slices.Concat(s, other).Distinct()
	}
	return append(slices.Clip(s), other.Without(s.Has)...)
}

// Distinct drops the repeats from a list that is still being built, and so makes it a set.
func (s Set[L]) Distinct() Set[L] {
	if len(s) < 2 {
		return s
	}
	var seen Visited[L]
	return slices.DeleteFunc(s, func(p *Place[L]) bool { return !seen.Add(p) })
}

// Visited is the places of one graph that a search has seen, with a bit for each. Its zero value is empty.
type Visited[L any] struct{ bits []uint64 }

// Add adds a place, and reports whether it is new.
func (v *Visited[L]) Add(p *Place[L]) bool {
	word, bit := p.id/64, uint64(1)<<(p.id%64)
	if word >= len(v.bits) {
		v.bits = append(v.bits, make([]uint64, word+1-len(v.bits))...)
	}
	isNew := v.bits[word]&bit == 0
	v.bits[word] |= bit
	return isNew
}
