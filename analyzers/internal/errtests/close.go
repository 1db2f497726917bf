package errtests

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A closer answers ports from the module view. A decorator's answer needs its own, so it seeks the least fixpoint.
type closer struct {
	view  *moduleview.View
	local map[moduleview.Object]flows

	answers map[port]*answer
	round   int
	settled int // the last round of the last fixpoint
	grew    bool
}

// An answer has no ports and no gates.
type answer struct {
	flows    flows
	complete bool
	round    int // in which it was last worked out
}

func (c *closer) close(open flows) flows {
	for {
		c.round, c.grew = c.round+1, false
		if closed := c.substitute(open); !c.grew {
			c.settled = c.round
			return closed
		}
	}
}

func (c *closer) substitute(open flows) (closed flows) {
	for _, f := range open {
		arising := flows{{Origin: f.Origin, Param: f.Param, Way: f.Way}}
		if f.Port != (port{}) {
			a := c.answer(f.Port)
			arising = slices.DeleteFunc(slices.Clone(a.flows), func(f flow) bool { return f.Param != 0 })
			for i := range arising {
				arising[i].Way = f.Way + arising[i].Way.Last(maxWay)
			}
			if !a.complete && f.Otherwise != 0 {
				arising = append(arising, flow{Origin: f.Otherwise})
			}
		}
		for _, r := range c.pass(f.Passage) {
			closed = append(closed, arising.along(r)...)
		}
	}
	return union(closed)
}

// pass returns the passages through a passage's gate.
func (c *closer) pass(r passage) (passages []passage) {
	plain := passage{Manner: r.Manner, By: r.By, At: r.At}
	if r.Gate == (port{}) {
		return []passage{plain}
	}
	a := c.answer(r.Gate)
	for _, f := range a.flows {
		if f.Param == r.GateArg {
			passages = append(passages, plain.then(f.Passage)...)
		}
	}
	if !a.complete {
		passages = append(passages, plain.perhapsWrapped()...)
	}
	return passages
}

func (c *closer) answer(p port) *answer {
	a := c.answers[p]
	if a == nil {
		a = &answer{complete: true}
		c.answers[p] = a
	} else if a.round == c.round || a.round <= c.settled {
		return a
	}
	ask := c.results
	if p.Method == "" {
		ask = c.arguments
	}
	a.round = c.round
	open, complete := ask(p)
	a.complete, c.grew = complete, c.grew || complete != a.complete
	grown := union(a.flows, c.substitute(open))
	a.flows, c.grew = grown, c.grew || !slices.Equal(grown, a.flows)
	return a
}

// results returns the open flows of the methods that a port may run, and whether it knows them all.
func (c *closer) results(p port) (open flows, complete bool) {
	targets := c.view.Targets(p.Holder, p.Method)
	complete = targets.Complete
	for _, method := range targets.Methods {
		var fact summary
		local, isLocal := c.local[method.Func]
		switch op := model.Named(method.Func.Package, method.Func.Name); {
		case method.Func == moduleview.Object{}:
			embedded := c.answer(port{method.Holder, p.Method})
			open, complete = append(open, embedded.flows...), complete && embedded.complete
		case op.Version != 0:
			open = append(open, flow{Origin: ofVersion(op.Version).ofCall(op)})
		case isLocal:
			open = append(open, local...)
		case c.view.Fact(method.Func, &fact):
			open = append(open, fact.Flows...)
		default:
			complete = false
		}
	}
	return open, complete
}

// arguments returns what the module's programs give to a parameter, and whether they give it anything.
func (c *closer) arguments(param port) (open flows, complete bool) {
	for _, program := range c.view.Programs() {
		var fact known
		c.view.Fact(moduleview.Object{Package: program}, &fact)
		for _, given := range fact.Handed {
			if given.To == param.Holder {
				open, complete = append(open, given.Flows...), true
			}
		}
	}
	return open, complete
}
