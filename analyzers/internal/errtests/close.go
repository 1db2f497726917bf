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

// A definition is what the view says of a port.
type definition struct {
	open     flows
	embedded []port // from which the method is promoted
	isWhole  bool   // nothing else is behind it
}

// An answer's flows have no ports and no gates.
type answer struct {
	definition

	flows    flows
	complete bool
	round    int   // in which it was last worked out
	version  int   // grows with each change
	taken    []int // for each open flow, its [closer.version] when it was last substituted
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
		arising := c.arising(f)
		for _, r := range c.pass(f.Passage) {
			closed = closed.with(arising.along(r))
		}
	}
	return closed
}

// arising returns the flows at the start of a flow's passage.
func (c *closer) arising(f flow) flows {
	if f.Port == (port{}) {
		return flows{{Origin: f.Origin, Param: f.Param, Way: f.Way}}
	}
	a := c.answer(f.Port)
	arising := slices.DeleteFunc(slices.Clone(a.flows), func(f flow) bool { return f.Param != 0 })
	for i := range arising {
		arising[i].Way = f.Way + arising[i].Way.Last(maxWay)
	}
	if !a.complete && f.Otherwise != 0 {
		arising = append(arising, flow{Origin: f.Otherwise})
	}
	return arising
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
		a = &answer{definition: c.define(p), complete: true}
		c.answers[p], a.taken = a, make([]int, len(a.open))
	} else if a.round == c.round || a.round <= c.settled {
		return a
	}
	a.round = c.round
	grown, complete := a.flows, a.isWhole
	for _, inner := range a.embedded {
		promoted := c.answer(inner)
		grown, complete = union(grown, promoted.flows), complete && promoted.complete
	}
	if complete != a.complete {
		a.complete, a.version, c.grew = complete, a.version+1, true
	}
	var outdated flows
	for i, f := range a.open {
		if version := c.version(f); version != a.taken[i] {
			a.taken[i], outdated = version, append(outdated, f)
		}
	}
	if grown = union(grown, c.substitute(outdated)); !slices.Equal(grown, a.flows) {
		a.flows, a.version, c.grew = grown, a.version+1, true
	}
	return a
}

// version grows, from 1, whenever an answer that a flow needs has changed.
func (c *closer) version(f flow) int {
	version := 1
	for _, p := range [...]port{f.Port, f.Passage.Gate} {
		if p != (port{}) {
			version += c.answer(p).version
		}
	}
	return version
}

func (c *closer) define(p port) definition {
	if p.Method == "" {
		return c.arguments(p)
	}
	return c.results(p)
}

// results defines a port by the methods that it may run.
func (c *closer) results(p port) (d definition) {
	targets := c.view.Targets(p.Holder, p.Method)
	d.isWhole = targets.Complete
	for _, method := range targets.Methods {
		var fact summary
		local, isLocal := c.local[method.Func]
		switch op := model.Named(method.Func.Package, method.Func.Name); {
		case method.Func == moduleview.Object{}:
			d.embedded = append(d.embedded, port{method.Holder, p.Method})
		case op.Version != 0:
			d.open = append(d.open, flow{Origin: ofVersion(op.Version).ofCall(op)})
		case isLocal:
			d.open = append(d.open, local...)
		case c.view.Fact(method.Func, &fact):
			d.open = append(d.open, fact.Flows...)
		default:
			d.isWhole = false
		}
	}
	return d
}

// arguments defines a parameter by what the module's programs give to it. That is whole if they give it anything.
func (c *closer) arguments(param port) (d definition) {
	for _, program := range c.view.Programs() {
		var fact known
		c.view.Fact(moduleview.Object{Package: program}, &fact)
		for _, given := range fact.Handed {
			if given.To == param.Holder {
				d.open, d.isWhole = append(d.open, given.Flows...), true
			}
		}
	}
	return d
}
