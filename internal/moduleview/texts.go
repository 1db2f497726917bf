package moduleview

import (
	"hash/fnv"
	"strconv"
)

// A TextPlace is somewhere that a string is kept or comes from: a parameter, a result, a field, a global, or one
// of the roots. It is a hash of a name, with a tag in its lowest bits.
type TextPlace uint64

// The roots.
const (
	ConstantText TextPlace = (iota + 1) * tags // or else chosen from constants, or a number
	EscapedText
	UnknownText
	TestedText // flows to a place, once from each function that tests its strings
)

// The tags. A place without one is a plain one.
const (
	RequestRead TextPlace = iota + 1 // a place where a client's text is read, and the ID of that call
	Untested                         // the plain place, read where its function's tests have failed
	tags
)

// NamedPlace returns the plain place with a name.
func NamedPlace(parts ...string) TextPlace {
	sum := fnv.New64a()
	for _, part := range parts {
		sum.Write(append([]byte(part), 0))
	}
	return TextPlace(sum.Sum64()).Tagged(0)
}

// A Slot is a parameter or a result. The parameters count from 0, a receiver first.
type Slot int

// ResultSlot returns that of a function's i'th result.
func ResultSlot(i int) Slot { return Slot(-1 - i) }

// Place returns that of one of a function's slots.
func (o Object) Place(slot Slot) TextPlace {
	return NamedPlace(o.Package, o.Name, strconv.Itoa(int(slot)))
}

// A TextPort is a slot of the method that is called on a holder's values.
type TextPort struct {
	Holder Holder
	Method string
	Slot   Slot
}

// Place returns the one that the view joins to that slot of each implementation.
func (p TextPort) Place() TextPlace {
	return NamedPlace(p.Holder.Type, p.Holder.Place, p.Method, strconv.Itoa(int(p.Slot)))
}

// Keys returns the place of the keys of the maps in a plain place.
func (p TextPlace) Keys() TextPlace { return NamedPlace(strconv.FormatUint(uint64(p), 16)) }

// Tagged returns a place with another tag.
func (p TextPlace) Tagged(tag TextPlace) TextPlace { return p - p.tag() + tag }

func (p TextPlace) tag() TextPlace { return p % tags }

// IsRoot reports whether a place is one of the roots.
func (p TextPlace) IsRoot() bool { return p <= TestedText }

// IsRequest reports whether a client's text is read at a place.
func (p TextPlace) IsRequest() bool { return p.tag() == RequestRead }

// A TextFlow says that a string in one place may become part of one in another.
// One to a [RequestRead] is from a key that is read there, and passes on only that this is tested.
type TextFlow struct {
	From, To TextPlace
	Via      CallID // the call or the assignment, if it is worth a step
}

// A Provenance is where the strings in a place come from. With nothing set, they are constants.
type Provenance struct {
	Request          CallID // the nearest that reads a client's text
	Escaped, Unknown bool
}

// with returns the provenance of a string that may have either.
func (p Provenance) with(other Provenance) Provenance {
	if p.Request == 0 {
		p.Request = other.Request
	}
	return Provenance{p.Request, p.Escaped || other.Escaped, p.Unknown || other.Unknown}
}

// provenance returns what a place says by itself.
func (p TextPlace) provenance() Provenance {
	if p.IsRequest() {
		return Provenance{Request: CallID(p)}
	}
	return Provenance{Escaped: p == EscapedText, Unknown: p == UnknownText || !p.IsRoot()}
}
