package paths

import (
	"go/token"
	"slices"
)

// knowledge is what holds on a path: each entry says that a term equals
// another, which may be the index's zero or nonZero. It is sorted by term and never changed in place.
type knowledge []entry

type entry struct{ term, equals *term }

// maxEntries keeps a step's cost constant, however long the function.
const maxEntries = 64

func (k knowledge) find(t *term) (int, bool) {
	return slices.BinarySearchFunc(k, t.id, func(e entry, id int) int { return e.term.id - id })
}

// with records that t equals another term; nil forgets what was known.
func (k knowledge) with(t, equals *term) knowledge {
	i, found := k.find(t)
	switch {
	case equals == nil || equals == t:
		if found {
			return slices.Concat(k[:i], k[i+1:])
		}
		return k
	case found:
		k = slices.Clone(k)
		k[i].equals = equals
		return k
	}
	k = slices.Concat(k[:i], knowledge{{t, equals}}, k[i:])
	if len(k) > maxEntries {
		if old := slices.IndexFunc(k, func(e entry) bool { return e.term.lastUse != forever && e.term.owner != nil }); old >= 0 {
			k = slices.Delete(k, old, old+1)
		}
	}
	return k
}

// resolve follows equalities to the last term that is more than a truth.
func (k knowledge) resolve(t *term) (*term, Truth) {
	for range len(k) + 1 {
		i, found := k.find(t)
		if !found {
			break
		}
		next := k[i].equals
		if next.isTruth() {
			return t, next.fixed
		}
		t = next
	}
	return t, t.fixed
}

func (t *term) isTruth() bool { return t.id < 2 }

// without forgets the terms that gone selects. What others knew through them stays, as a truth.
func (k knowledge) without(x *Index, gone func(*term) bool) knowledge {
	if !slices.ContainsFunc(k, func(e entry) bool { return gone(e.term) || gone(e.equals) }) {
		return k
	}
	var kept knowledge
	for _, e := range k {
		if gone(e.equals) {
			_, truth := k.resolve(e.equals)
			e.equals = x.known(truth)
		}
		if !gone(e.term) && e.equals != nil {
			kept = append(kept, e)
		}
	}
	return kept
}

// pruned drops the entries that dead selects, unless another entry leads to them.
// It also drops those that say nothing, which would keep equal paths apart.
func (k knowledge) pruned(dead func(*term) bool) knowledge {
	droppable := func(e entry) bool {
		if e.equals.isReading && dead(e.equals) &&
			!slices.ContainsFunc(k, func(other entry) bool { return other != e && (other.term == e.equals || other.equals == e.equals) }) {
			return true
		}
		return dead(e.term) && !slices.ContainsFunc(k, func(other entry) bool { return other.equals == e.term && !dead(other.term) })
	}
	if !slices.ContainsFunc(k, droppable) {
		return k
	}
	return slices.DeleteFunc(slices.Clone(k), droppable)
}

// common returns what holds on both paths.
func (k knowledge) common(x *Index, other knowledge) knowledge {
	var both knowledge
	for _, e := range k {
		if i, found := other.find(e.term); found && other[i] == e {
			both = append(both, e)
			continue
		}
		_, mine := k.resolve(e.term)
		if _, theirs := other.resolve(e.term); mine != Unknown && mine == theirs {
			both = append(both, entry{e.term, x.known(mine)})
		}
	}
	return both
}

// truth evaluates a term on a path.
func (w *Walker) truth(s State, t *term) Truth {
	t, truth := s.known.resolve(t)
	if truth != Unknown {
		return truth
	}
	switch t.op {
	case token.NOT:
		return w.truth(s, t.x).not()
	case token.EQL:
		return w.equal(s, t.x, t.y)
	case opMatches:
		if w.truth(s, t.x) == Zero {
			return Zero
		}
	}
	if t.value != nil && w.Known != nil {
		return w.Known(t.value, s)
	}
	return Unknown
}

func (w *Walker) equal(s State, x, y *term) Truth {
	x, _ = s.known.resolve(x)
	y, _ = s.known.resolve(y)
	left, right := w.truth(s, x), w.truth(s, y)
	switch {
	case left == Unknown || right == Unknown:
		return Unknown
	case left == Zero || right == Zero:
		return TruthOf(left == right)
	case x.op == opConst && y.op == opConst:
		return TruthOf(x == y)
	}
	return Unknown
}

// assume adds to what a path knows, and reports false if the path knows otherwise.
func (w *Walker) assume(s State, t *term, truth Truth) (State, bool) {
	if known := w.truth(s, t); known != Unknown {
		return s, known == truth
	}
	t, _ = s.known.resolve(t)
	switch t.op {
	case token.NOT:
		return w.assume(s, t.x, truth.not())
	case token.EQL:
		for _, sides := range [][2]*term{{t.x, t.y}, {t.y, t.x}} {
			switch other := w.truth(s, sides[1]); {
			case other == Zero:
				return w.assume(s, sides[0], truth.not())
			case other == NonZero && truth == NonZero:
				s, _ = w.assume(s, sides[0], NonZero)
			}
		}
	case opMatches:
		if truth == NonZero {
			s, _ = w.assume(s, t.x, NonZero)
		}
	}
	s.known = s.known.with(t, w.index.known(truth))
	return s, true
}
