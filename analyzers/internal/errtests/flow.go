package errtests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Manner is how much of an error is left in another.
type Manner uint8

// The manners. Of two in a row, the later of these holds.
const (
	Same    Manner = iota
	Wrapped        // errors.Is finds it, and == does not
	Quoted         // only its text
)

// A port is a question for the module view: what a method returns, for the values in a holder.
// With no Method it is what other packages give to the parameter that the holder is.
type port struct {
	Holder moduleview.Holder
	Method string
}

func (p port) compare(q port) int {
	if p == q {
		return 0
	}
	return cmp.Or(cmp.Compare(p.Method, q.Method), cmp.Compare(p.Holder.Type, q.Holder.Type), cmp.Compare(p.Holder.Place, q.Holder.Place))
}

// A passage is what happens to an error on its way.
type passage struct {
	Manner Manner
	By     string      // the function that wraps or quotes it
	At     route.Route // the one call or literal that does, if known
	// Gate, if set, is given the error as argument GateArg, and may return it in any manner or not at all.
	Gate    port
	GateArg int
}

// then returns the passages that an error takes on r and then on outer. There is room for one gate, so another may do anything.
func (r passage) then(outer passage) []passage {
	if outer.Manner > r.Manner {
		r.Manner, r.By, r.At = outer.Manner, outer.By, outer.At
	}
	if outer.Gate == (port{}) {
		return []passage{r}
	}
	hadGate := r.Gate != port{}
	if r.Gate, r.GateArg = outer.Gate, outer.GateArg; hadGate {
		return r.perhapsWrapped()
	}
	return []passage{r}
}

func (r passage) perhapsWrapped() []passage {
	wrapped := r
	wrapped.Manner = max(r.Manner, Wrapped)
	return []passage{r, wrapped}
}

// A flow is one way for an error to arise. It has one of Origin, Param and Port.
type flow struct {
	Origin Origin
	Param  int // counted from 1 in [calls.Callee.Args]: an error, or a func that returns one
	Port   port
	// Otherwise is the origin where the view does not know all that the port may be.
	Otherwise Origin
	Passage   passage
	Way       route.Route // to where it arises, or to the port
}

// isShown reports whether the steps of a finding may lead along the flow.
func (f flow) isShown() bool { return f.Origin.Has(Pgx|SQL) || f.Port != port{} || f.Param != 0 }

func (f flow) compare(g flow) int {
	return cmp.Or(cmp.Compare(f.Param, g.Param), f.Port.compare(g.Port), cmp.Compare(f.Origin, g.Origin), cmp.Compare(f.Otherwise, g.Otherwise),
		cmp.Compare(f.Passage.Manner, g.Passage.Manner), f.Passage.Gate.compare(g.Passage.Gate), cmp.Compare(f.Passage.GateArg, g.Passage.GateArg))
}

// compareAsExample puts the better of two examples of one flow first.
func (f flow) compareAsExample(g flow) int {
	return cmp.Or(cmp.Compare(f.Passage.By, g.Passage.By), cmp.Compare(len(f.Way), len(g.Way)), cmp.Compare(f.Way, g.Way), cmp.Compare(g.Passage.At, f.Passage.At))
}

func (f flow) String() string {
	words := f.Origin.names()
	if f.Param != 0 {
		words = append(words, fmt.Sprint("argument ", f.Param-1))
	}
	if f.Port != (port{}) {
		words = append(words, "port "+cmp.Or(f.Port.Method, f.Port.Holder.Place))
	}
	if f.Passage.Gate != (port{}) {
		words = append(words, "through "+f.Passage.Gate.Method)
	}
	return [...]string{Wrapped: "wrapped ", Quoted: "quoted "}[f.Passage.Manner] + strings.Join(words, " ")
}

// flows are a set: sorted, and with one example of each: the function that wraps it, and the shortest way.
type flows []flow

func union(sets ...flows) (all flows) {
	for _, set := range sets {
		all = all.with(set)
	}
	return all
}

// with adds flows, in any order, to a set that nothing else holds.
func (fs flows) with(more flows) flows {
	if fs == nil {
		fs = slices.Grow(fs, len(more))
	}
	for _, f := range more {
		if i, found := slices.BinarySearchFunc(fs, f, flow.compare); !found {
			fs = slices.Insert(fs, i, f)
		} else if f.compareAsExample(fs[i]) < 0 {
			fs[i] = f
		}
	}
	return fs
}

// along returns the flows, continued on a passage.
func (fs flows) along(outer passage) (continued flows) {
	for _, f := range fs {
		for _, f.Passage = range f.Passage.then(outer) {
			if !f.isShown() { // so that facts change no more often than they must
				f.Passage.At = ""
			}
			continued = append(continued, f)
		}
	}
	return continued
}

// origin returns where the errors come from that arrive in one of the manners.
func (fs flows) origin(manners ...Manner) (all Origin) {
	for _, f := range fs {
		if slices.Contains(manners, f.Passage.Manner) {
			all |= f.Origin
		}
	}
	return all
}

// A summary says where the error of a function, interface method or package-level variable comes from.
// It is open: its flows may name ports.
type summary struct {
	Flows flows
	Alias model.KnownError // of a variable that is another name for a sentinel
}

func from(origin Origin) summary { return summary{Flows: flows{{Origin: origin}}} }

func join(a, b summary) summary { return summary{union(a.Flows, b.Flows), a.Alias | b.Alias} }

func (*summary) AFact() {}

func (s *summary) String() string {
	var words []string
	for _, f := range s.Flows {
		words = append(words, f.String())
	}
	if s.Alias != 0 {
		words = append(words, "sentinel")
	}
	return "error: " + cmp.Or(strings.Join(words, ", "), "nil")
}
