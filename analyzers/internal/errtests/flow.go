package errtests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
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
	return cmp.Or(cmp.Compare(p.Method, q.Method), cmp.Compare(p.Holder.Type, q.Holder.Type), cmp.Compare(p.Holder.Place, q.Holder.Place))
}

// A route is what happens to an error on its way.
type route struct {
	Manner Manner
	By     string // the function that wraps or quotes it
	// Gate, if set, is given the error as argument GateArg, and may return it in any manner or not at all.
	Gate    port
	GateArg int
}

// then returns the routes that an error takes on r and then on outer. There is room for one gate, so another may do anything.
func (r route) then(outer route) []route {
	if outer.Manner > r.Manner {
		r.Manner, r.By = outer.Manner, outer.By
	}
	if outer.Gate == (port{}) {
		return []route{r}
	}
	hadGate := r.Gate != port{}
	if r.Gate, r.GateArg = outer.Gate, outer.GateArg; hadGate {
		return r.perhapsWrapped()
	}
	return []route{r}
}

func (r route) perhapsWrapped() []route {
	wrapped := r
	wrapped.Manner = max(r.Manner, Wrapped)
	return []route{r, wrapped}
}

// A flow is one way for an error to arise. It has one of Origin, Param and Port.
type flow struct {
	Origin Origin
	Param  int // counted from 1 in [calls.Callee.Args]: an error, or a func that returns one
	Port   port
	// Otherwise is the origin where the view does not know all that the port may be.
	Otherwise Origin
	Route     route
}

func (f flow) compare(g flow) int {
	return cmp.Or(cmp.Compare(f.Param, g.Param), f.Port.compare(g.Port), cmp.Compare(f.Origin, g.Origin), cmp.Compare(f.Otherwise, g.Otherwise),
		cmp.Compare(f.Route.Manner, g.Route.Manner), f.Route.Gate.compare(g.Route.Gate), cmp.Compare(f.Route.GateArg, g.Route.GateArg))
}

func (f flow) String() string {
	words := f.Origin.names()
	if f.Param != 0 {
		words = append(words, fmt.Sprint("argument ", f.Param-1))
	}
	if f.Port != (port{}) {
		words = append(words, "port "+cmp.Or(f.Port.Method, f.Port.Holder.Place))
	}
	if f.Route.Gate != (port{}) {
		words = append(words, "through "+f.Route.Gate.Method)
	}
	return [...]string{Wrapped: "wrapped ", Quoted: "quoted "}[f.Route.Manner] + strings.Join(words, " ")
}

// flows are a set: sorted, and with one function for each way of wrapping.
type flows []flow

func union(sets ...flows) flows {
	all := slices.Concat(sets...)
	slices.SortFunc(all, func(f, g flow) int { return cmp.Or(f.compare(g), cmp.Compare(f.Route.By, g.Route.By)) })
	return slices.CompactFunc(all, func(f, g flow) bool { return f.compare(g) == 0 })
}

// along returns the flows, continued on a route.
func (fs flows) along(outer route) (continued flows) {
	for _, f := range fs {
		for _, f.Route = range f.Route.then(outer) {
			continued = append(continued, f)
		}
	}
	return continued
}

// origin returns where the errors come from that arrive in one of the manners.
func (fs flows) origin(manners ...Manner) (all Origin) {
	for _, f := range fs {
		if slices.Contains(manners, f.Route.Manner) {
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
