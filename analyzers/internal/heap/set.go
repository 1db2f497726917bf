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
	has := s.Has
	if len(s) > many && len(other) > many {
		members := make(Region[L], len(s))
		for _, p := range s {
			members[p] = true
		}
		has = func(p *Place[L]) bool { return members[p] }
	}
	union := slices.Clip(s)
	for _, p := range other {
		if !has(p) {
			union = append(union, p)
		}
	}
	return union
}
