package driver

// No key holds a fact. An entry lists the facts that were read for it, and holds while those stay the same,
// so a change to one function's summary reaches its callers, and not all that import its package.

import (
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A read is what was asked of one package's facts. One that is not there counts too.
type read struct {
	Path   string
	Names  string    // one to a line
	Facts  cache.Key // of the whole package
	Digest cache.Key // of those named
}

// A readLog has the facts that were asked for, by their package.
type readLog map[*unit]map[factKey]bool

func (log readLog) note(owner *unit, key factKey) {
	if log[owner] == nil {
		log[owner] = map[factKey]bool{}
	}
	log[owner][key] = true
}

// reads returns those so far.
func (s *suiteRun) reads() (all []read) {
	for owner, keys := range s.facts.asked {
		var lines []string
		for key := range keys {
			lines = append(lines, moduleview.FactName(key.Object, s.suite.factTypes[key.Type]))
		}
		slices.Sort(lines)
		names := strings.Join(lines, "\n")
		all = append(all, read{owner.Path, names, owner.outcome().Facts, owner.digestFacts(names)})
	}
	slices.SortFunc(all, func(a, b read) int { return strings.Compare(a.Path, b.Path) })
	return all
}

func (u *unit) digestFacts(names string) cache.Key {
	var digests []string
	for name := range strings.SplitSeq(names, "\n") {
		digests = append(digests, u.digests()[name])
	}
	return cache.Hash(digests...)
}

// changeIn returns a digest of those of a unit's reads that would now give other facts, or "".
func (r *run) changeIn(u *unit, reads []read) cache.Key {
	var changes []string
	for _, old := range reads {
		switch owner := r.dependency(u, old.Path); {
		case owner == nil || owner.height <= u.height: // it is no dependency any more, and may be waiting for u
			changes = append(changes, old.Path, "")
		case owner.outcome().Facts != old.Facts:
			if digest := owner.digestFacts(old.Names); digest != old.Digest {
				changes = append(changes, old.Path, digest)
			}
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return cache.Hash(changes...)
}

// A reader is an entry that was made from facts.
type reader[T any] interface {
	*T
	factsRead() []read
}

func (rec *record) factsRead() []read { return rec.Reads }
func (v *verdict) factsRead() []read  { return v.Reads }

// lookUp returns the entry whose reads hold, if any, and the key that it has or is to get. An entry that does
// not hold leads to another key, and stays: a branch and its merge base must not displace each other.
func lookUp[T any, R reader[T]](r *run, u *unit, key cache.Key) (entry *T, attachment []byte, _ cache.Key) {
	for {
		if entry, attachment = cache.LoadWith[T](r.cache, key); entry == nil {
			return nil, nil, key
		}
		change := r.changeIn(u, R(entry).factsRead())
		if change == "" {
			return entry, attachment, key
		}
		key = cache.Hash(key, change)
	}
}
