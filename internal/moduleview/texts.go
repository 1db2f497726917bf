package moduleview

import "slices"

// A TextPlace is somewhere that a string is kept or comes from: a parameter, a result, a field, a global, or one
// of the roots. It is a hash of a name, with a tag in its lowest bits.
type TextPlace uint64

// The roots.
const (
	ConstantText TextPlace = (iota + 1) * tags // or else chosen from constants, or a number
	EscapedText
	UnknownText
	TestedText // flows to a place whose strings are tested before they are used
)

// The tags. A place without one is a plain one.
const (
	RequestRead TextPlace = iota + 1 // a place where a client's text is read, and the ID of that call
	AnyMethod                        // a parameter or the result of all methods of one name and type
	Untested                         // the plain place, read where its test has failed
	tags
)

// Tagged returns a place with another tag.
func (p TextPlace) Tagged(tag TextPlace) TextPlace { return p - p.tag() + tag }

func (p TextPlace) tag() TextPlace { return p % tags }

// IsFinal reports whether nothing flows to a place.
func (p TextPlace) IsFinal() bool { return p <= TestedText || p.tag() == RequestRead }

// A TextFlow says that a string in one place may become part of one in another.
type TextFlow struct{ From, To TextPlace }

// A Provenance is where the strings in a place come from. The zero value is nowhere that is known.
type Provenance struct {
	Request                    CallID // one that reads a client's text
	Constant, Escaped, Unknown bool
}

// With returns the provenance of a string that may have either.
func (p Provenance) With(other Provenance) Provenance {
	if p.Request == 0 {
		p.Request = other.Request
	}
	return Provenance{p.Request, p.Constant || other.Constant, p.Escaped || other.Escaped, p.Unknown || other.Unknown}
}

// Provenance returns that of a place that is final.
func (p TextPlace) Provenance() Provenance {
	if p.tag() == RequestRead {
		return Provenance{Request: CallID(p)}
	}
	return Provenance{Constant: p == ConstantText || p == TestedText, Escaped: p == EscapedText, Unknown: p == UnknownText}
}

func indexTexts(surveys []*Survey) map[TextPlace][]TextPlace {
	sources := map[TextPlace][]TextPlace{}
	for _, s := range surveys {
		for _, flow := range s.Texts {
			sources[flow.To] = append(sources[flow.To], flow.From)
		}
	}
	return sources
}

// Provenance searches back from a place. One that nothing is seen to fill holds unknown text.
func (m *Module) Provenance(place TextPlace) (found Provenance) {
	seen := map[TextPlace]bool{}
	for pending := []TextPlace{place}; len(pending) > 0; pending = pending[1:] {
		p, isUntested := pending[0], pending[0].tag() == Untested
		if seen[p] {
			continue
		}
		if seen[p] = true; isUntested {
			p = p.Tagged(0)
		}
		switch sources := m.texts()[p]; {
		case p.IsFinal():
			found = found.With(p.Provenance())
		case !isUntested && slices.Contains(sources, TestedText):
			found.Constant = true
		default:
			found.Unknown, pending = found.Unknown || len(sources) == 0 && p.tag() != AnyMethod, append(pending, sources...)
		}
	}
	found.Unknown = found.Unknown || found == Provenance{}
	return found
}
