package stops

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A port is a method of whatever a holder has.
type port struct {
	holder moduleview.Holder
	method string
}

// A closer replaces each call through a port by the events of what the module puts there.
type closer struct {
	*open

	view    *moduleview.View
	answers map[port][]Event // with no ports left
}

func (c *closer) close(sites list.Of[Site]) (closed list.Of[Site]) {
	for _, site := range sites {
		for _, inner := range c.expand(site) {
			if inner.index = len(closed); c.fields.resolve(&inner.Event) {
				closed = append(closed, inner)
			}
		}
	}
	return closed
}

func (c *closer) expand(call Site) (sites []Site) {
	if call.Verb != invokes {
		return []Site{call}
	}
	if call.Method == "" {
		return nil
	}
	for _, e := range c.answer(port{call.Holder, call.Method}) {
		if site, matters := call.inside(Site{Event: e.bound(call.Args, nil), Instr: call.Instr, outer: call.outer}); matters {
			sites = append(sites, site)
		}
	}
	return sites
}

func (c *closer) answer(p port) (events []Event) {
	if known, begun := c.answers[p]; begun {
		return known
	}
	c.answers[p] = nil // a decorator calls its own port
	targets := c.view.Targets(p.holder, p.method)
	if len(targets.Methods) > 1 && !targets.Wired {
		return nil
	}
	for _, method := range targets.Methods {
		for _, e := range c.eventsOf(method) {
			for _, site := range c.expand(Site{Event: e}) {
				events = append(events, site.Event)
			}
		}
	}
	c.answers[p] = slices.Clip(events[:min(len(events), maxEvents*int(invokes))])
	return c.answers[p]
}

func (c *closer) eventsOf(method moduleview.Method) []Event {
	args := []Ref{{Param: 1}, {Param: 2}}
	if method.Func == (moduleview.Object{}) {
		return []Event{{Verb: invokes, Holder: method.Holder, Method: method.Name, Args: args, Fate: Returned}}
	}
	op := model.Named(method.Func.Package, method.Func.Name)
	if e := eventOf(op, args); e.Verb != 0 {
		return []Event{e}
	}
	if events, isLocal := c.methods[method.Func]; isLocal {
		return events
	}
	var does summary
	c.view.Fact(method.Func, &does)
	return does.Events
}
