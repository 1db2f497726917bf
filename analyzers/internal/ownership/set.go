package ownership

import (
	"slices"
)

const (
	local     origin = iota // made here or by a callee, so all its contents are known
	parameter               // the caller's
	global
	opaque // from code that is not followed
)

// A Set is the places that a value may be. It is never changed in place.
type Set []*Place

// Any reports whether some place passes a test.
func (s Set) Any(test func(*Place) bool) bool { return slices.ContainsFunc(s, test) }

// Has reports whether p is in the set.
func (s Set) Has(p *Place) bool { return slices.Contains(s, p) }

// Meets reports whether the sets share a place.
func (s Set) Meets(other Set) bool { return s.Any(other.Has) }

// Only returns the set's one place, or nil.
func (s Set) Only() *Place {
	if len(s) != 1 {
		return nil
	}
	return s[0]
}

// without returns the places that fail a test.
func (s Set) without(test func(*Place) bool) Set {
	if !s.Any(test) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), test)
}

// local returns the places that hold something and whose contents are all known.
func (s Set) local() Set {
	return s.without(func(p *Place) bool { return p.root.origin != local || !p.written })
}

func (s Set) union(other Set) Set {
	if len(s) == 0 {
		return other
	}
	s = slices.Clip(s)
	for _, p := range other {
		if !s.Has(p) {
			s = append(s, p)
		}
	}
	return s
}

func (s Set) within(places map[*Place]bool) bool {
	return s.Any(func(p *Place) bool { return places[p] })
}

func (s Set) inGlobal() bool {
	return s.Any(func(p *Place) bool { return p.root.origin == global })
}
