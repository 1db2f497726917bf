package moduleview

import "slices"

// texts are what reaches each of a module's places.
type texts struct {
	reached map[TextPlace]supply
	tests   map[TextPlace]int // how many functions test it
}

type supply struct {
	Provenance

	by TextFlow // that brought the request's text
}

// spreadTexts carries the roots and the requests along all flows, breadth first. A place changes at most four times.
func (m *Module) spreadTexts() texts {
	t := texts{map[TextPlace]supply{}, map[TextPlace]int{}}
	flows := m.textFlows()
	onward, filled := map[TextPlace][]TextFlow{}, map[TextPlace]bool{}
	for _, flow := range flows {
		if flow.From == TestedText {
			t.tests[flow.To]++
		} else {
			onward[flow.From.Tagged(0)], filled[flow.To] = append(onward[flow.From.Tagged(0)], flow), true
		}
	}
	for _, flow := range flows {
		if flow.To.IsRequest() && t.tests[flow.From] > 0 {
			t.tests[flow.To]++
		}
	}
	pending := slices.DeleteFunc(flows, func(flow TextFlow) bool {
		return flow.From == TestedText || filled[flow.From.Tagged(0)] && !t.isTested(flow.From)
	})
	for ; len(pending) > 0; pending = pending[1:] {
		flow := pending[0]
		before, wasReached := t.reached[flow.To]
		after := supply{before.with(t.of(flow.From).Provenance), before.by}
		if before.Request != after.Request {
			after.by = flow
		}
		if !wasReached || after != before {
			t.reached[flow.To], pending = after, append(pending, onward[flow.To]...)
		}
	}
	return t
}

// textFlows returns the surveys' flows, and those between ports and their implementations.
func (m *Module) textFlows() (flows []TextFlow) {
	var ports []TextPort
	for _, s := range m.surveys {
		flows, ports = append(flows, s.Texts...), append(ports, s.TextPorts...)
	}
	for seen := map[TextPort]bool{}; len(ports) > 0; ports = ports[1:] {
		port := ports[0]
		if seen[port] {
			continue
		}
		seen[port] = true
		for _, method := range m.Targets(port.Holder, port.Method).Methods {
			flow := TextFlow{From: port.Place(), To: method.Func.Place(port.Slot)}
			if inner := (TextPort{method.Holder, port.Method, port.Slot}); !inner.Holder.IsZero() {
				flow.To, ports = inner.Place(), append(ports, inner)
			}
			if port.Slot < 0 {
				flow.From, flow.To = flow.To, flow.From
			}
			flows = append(flows, flow, TextFlow{From: flow.From.Keys(), To: flow.To.Keys()})
		}
	}
	return flows
}

// isTested does not count the function whose tests have failed.
func (t texts) isTested(place TextPlace) bool {
	return t.tests[place] > 0 || t.tests[place.Tagged(0)] > 1
}

// of takes a place that nothing is seen to fill to hold unknown text.
func (t texts) of(place TextPlace) supply {
	switch found, isReached := t.reached[place.Tagged(0)]; {
	case t.isTested(place):
		return supply{}
	case isReached:
		return found
	}
	return supply{Provenance: place.provenance()}
}

// Provenance returns that of the strings in a place.
func (m *Module) Provenance(place TextPlace) Provenance { return m.texts().of(place).Provenance }

// maxWay is how many flows of a way are told.
const maxWay = 16

// Way returns the calls and assignments that bring a request's text to a place, the last first.
func (m *Module) Way(place TextPlace) (way []CallID) {
	for range maxWay {
		flow := m.texts().of(place).by
		if flow.Via != 0 {
			way = append(way, flow.Via)
		}
		place = flow.From
	}
	return way
}
