package ownership

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// lend gives values to code that is not followed and that may only borrow them.
func (f *Function) lend(at invocation, values []Set) {
	for _, places := range values {
		if len(places) == 0 {
			continue
		}
		if c := places[0].callable; c != nil && c.literal != nil && ssautil.IsLoopBody(c.literal) {
			f.callLiteral(at.handing(0), c.literal)
			continue
		}
		f.handOver(at, model.Lend, places)
	}
}

// escape gives values to code that is not followed and that may keep them.
func (f *Function) escape(at invocation, values Set) { f.handOver(at, model.Escape, values) }

func (f *Function) handOver(at invocation, verb model.Verb, values Set) {
	f.mayRunAll(at, values)
	values = values.without(func(p *Place) bool {
		return p.callable != nil || p.root.origin == opaque && !p.written && p.kind == 0
	})
	if len(values) > 0 {
		f.emit(Effect{Action: Action{Verb: verb, How: at.how & Elsewhere}, On: values, Instr: at.instr})
	}
}

// mayRunAll notes that unknown code may call any func value that the places hold.
func (f *Function) mayRunAll(at invocation, places Set) {
	if p := places.Only(); p != nil && !p.written {
		p.root.scanned = true
		f.mayRun(at, places, "")
		return
	}
	var hooks Set
	reach(places, false, func(p *Place) {
		p.root.scanned = true
		if p.step != stepEnds && len(p.holds) > 0 {
			hooks = append(hooks, p)
		}
	})
	f.mayRun(at, places, "")
	for _, hook := range hooks {
		f.mayRun(at, hook.holds, hook.step)
	}
}

// mayRun notes that unknown code may call the func values, which it finds in a field of the given name.
func (f *Function) mayRun(at invocation, places Set, field string) {
	how := Maybe
	if field == "OnStop" {
		how |= AtStop
	}
	for _, p := range places {
		if (p.callable != nil || p.kind == model.Cancel && p.root.origin != opaque) && !f.mayRunAlready(at.instr, p) {
			f.callValue(at.handing(how), Set{p})
		}
	}
}

// mayRunAlready keeps a func value that can reach itself from being followed for ever.
func (f *Function) mayRunAlready(instr ssa.Instruction, p *Place) bool {
	s := f.site(instr)
	if s.offered.Has(p) {
		return true
	}
	s.offered = append(s.offered, p)
	return false
}
