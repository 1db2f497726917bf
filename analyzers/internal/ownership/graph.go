package ownership

import (
	"slices"
)

// contents returns what reading the addresses gives. An address that nothing
// here has written stands for its unknown content.
func contents(addresses Set) Set {
	if len(addresses) == 1 && len(addresses[0].holds) == 0 {
		addresses[0].read = true
		return addresses
	}
	var found Set
	var seen map[*Place]bool
	for pending := slices.Clip(addresses); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if seen[p] {
			continue
		}
		if seen == nil {
			seen = map[*Place]bool{}
		}
		seen[p], p.read = true, true
		if len(p.holds) == 0 || p.isShared() {
			found = append(found, p)
		}
		if !p.isShared() || addresses.Has(p) {
			pending = append(pending, p.holds...)
		}
	}
	return found
}

// fields returns the addresses from which one step of each object is read.
func fields(objects Set, step string) Set {
	var found Set
	var copied Set
	for pending := slices.Clip(objects); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if !p.showsFields() {
			continue
		}
		child := p.child(step)
		child.read = true
		if original := p.find(stepCopy); original != nil && !child.written && !copied.Has(p) {
			copied = append(copied, p)
			pending = append(pending, original.holds...)
			continue
		}
		found = found.union(Set{child})
	}
	return found
}

// slots returns the addresses to which one step of each object is written.
func slots(objects Set, step string) Set {
	var found Set
	for _, p := range objects {
		if p.showsFields() {
			found = append(found, p.child(step))
		}
	}
	return found
}

// link records that an address holds values, and reports whether that outdates an earlier read.
func link(address *Place, values Set) (outdates bool) {
	for _, value := range values {
		if value == address || address.alreadyHolds(value) {
			continue
		}
		if address.budget.left--; address.budget.spent() {
			break
		}
		address.holds = append(address.holds, value)
		value.heldBy = append(value.heldBy, address)
		outdates = outdates || address.read || address.root.scanned
		for p := address; p != nil; p = p.parent {
			p.written = true
		}
	}
	return outdates
}

func (p *Place) alreadyHolds(value *Place) bool {
	if len(p.holds) < len(value.heldBy) {
		return p.holds.Has(value)
	}
	return value.heldBy.Has(p)
}

// reach visits each place that starts hold, at any depth, themselves included.
// With uses it also follows what they merely use.
func reach(starts Set, uses bool, visit func(*Place)) {
	seen := map[*Place]bool{}
	for pending := slices.Clip(starts); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if seen[p] || p.step == stepUses && !uses {
			continue
		}
		seen[p] = true
		visit(p)
		pending = append(append(pending, p.holds...), p.children...)
	}
}

// holders returns the places from which p can be reached, p included.
func holders(p *Place, uses bool) map[*Place]bool {
	found := map[*Place]bool{}
	for pending := (Set{p}); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if p == nil || found[p] || p.step == stepUses && !uses {
			continue
		}
		found[p] = true
		pending = append(append(pending, p.heldBy...), p.parent)
	}
	return found
}

// Users returns a test of whether a set may hold or use p, at any depth.
func (p *Place) Users() func(Set) bool {
	users := holders(p, true)
	return func(s Set) bool {
		return s.Any(func(user *Place) bool { return users[user] || user.root.origin == opaque && users[user.root] })
	}
}

func (p *Place) each(visit func(*Place)) {
	visit(p)
	for _, child := range p.children {
		child.each(visit)
	}
}
