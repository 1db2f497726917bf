package effects

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// lend gives values to code that is not followed and that may only borrow them.
func (b *builder) lend(at invocation, values []Set) {
	for _, places := range values {
		if len(places) == 0 {
			continue
		}
		if body := literalAt(places[0]); body != nil && ssautil.IsLoopBody(body) {
			pass := at.handing(0)
			pass.held = at.held
			b.callLiteral(pass, body)
			continue
		}
		b.handOver(at, model.Lend, places)
	}
}

// escape gives values to code that is not followed and that may keep them.
func (b *builder) escape(at invocation, values Set) { b.handOver(at, model.Escape, values) }

func (b *builder) handOver(at invocation, verb model.Verb, values Set) {
	b.mayRunAll(at, values)
	values = values.Without(func(p *Place) bool {
		return p.Label.Func != nil || p.Origin() == heap.Opaque && !p.IsWritten() && p.Label.Kind == 0
	})
	if len(values) > 0 {
		at.Circumstances = summary.Circumstances{Schedule: at.Schedule & summary.Elsewhere, Implied: at.Implied}
		b.emit(at.bareEffect(verb, "", values))
	}
}

// mayRunAll notes that unknown code may call any func value that the places hold.
func (b *builder) mayRunAll(at invocation, places Set) {
	if p := places.Only(); p != nil && !p.IsWritten() {
		b.graph.Scan(p)
		b.mayRun(at, places, "")
		return
	}
	held := b.site(at.instr).searched.Search(places, heap.Holding)
	for _, p := range held {
		b.graph.Scan(p)
	}
	b.mayRun(at, places, "")
	for _, p := range held {
		if p.Step() != heap.Ends {
			b.mayRun(at, p.Holds(), p.Step())
		}
	}
}

// mayRun notes that unknown code may call the func values, which it finds in a field of the given name.
func (b *builder) mayRun(at invocation, places Set, field string) {
	schedule := summary.InCallback
	if model.IsStopHook(field) {
		schedule |= summary.InStopHook
	}
	for _, p := range places {
		if (p.Label.Func != nil || p.Label.Kind.Has(model.Callable) && p.Origin() != heap.Opaque) && b.offers(at.instr, p) {
			call := at.handing(schedule)
			// A summary does not say what a declared function does as a value.
			call.Implied = call.Implied && (p.Label.Func == nil || p.Label.Func.declared == nil || p.Label.Func.bound)
			call.Settled = call.Settled || schedule&summary.InStopHook != 0 && at.Implied && !at.own && p.Made() == at.instr // a callee's own hook
			b.callValue(call, Set{p})
		}
	}
}

// offers reports whether an instruction is the first to offer a func value. What a callee's closure does
// is told only once in the function, unless it matters when: a service has hundreds, and its holder is often passed.
func (b *builder) offers(instr ssa.Instruction, p *Place) bool {
	if c := p.Label.Func; c != nil && c.literal == nil && c.declared == nil && !c.Effects.Any(func(e Effect) bool {
		return e.Verb.Ends() || e.Kind != 0 && !e.Kind.Has(model.LongLived)
	}) {
		return b.offered.Add(p)
	}
	return b.site(instr).offered.Add(p)
}
