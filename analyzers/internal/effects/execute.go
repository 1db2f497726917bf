package effects

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// execute applies what an instruction does besides having a value.
func (b *builder) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeClosure:
		if literal := instr.Fn.(*ssa.Function); literal.Parent() != nil {
			b.evaluate(literal)
		}
	case *ssa.Store:
		b.assign(instr)
	case *ssa.MapUpdate:
		b.store(instr, b.graph.Slots(b.of(instr.Map), heap.Element), b.of(instr.Value).Union(b.of(instr.Key)))
	case *ssa.Send:
		b.emit(Effect{Action: summary.Action{Verb: model.Signal, Name: channelName(instr.Chan)}, Instr: instr})
		b.escape(invocation{instr: instr}, b.of(instr.X))
	case *ssa.TypeAssert:
		if refused := b.of(instr.X).Without(b.unbox(instr).Has); len(refused) > 0 && !instr.CommaOk {
			b.site(instr).Refused = refused
		}
	case *ssa.Select:
		b.wait(instr)
	case *ssa.BinOp:
		if chosen := ssautil.SelectCase(instr); chosen != nil && chosen.Dir == types.SendOnly {
			b.sendIf(instr, chosen.Chan, b.of(chosen.Send))
		}
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			b.wait(instr)
		}
	case *ssa.Return:
		for _, result := range instr.Results {
			b.of(result) // a function or a global may have no other use
		}
	case ssa.CallInstruction:
		b.call(instr)
	}
}

// sendIf hands values on where the select takes the case that sends them.
func (b *builder) sendIf(chosen *ssa.BinOp, channel ssa.Value, values Set) {
	b.escape(invocation{instr: chosen}, values)
	b.emit(Effect{Action: summary.Action{Verb: model.Signal, Name: channelName(channel)}, Instr: chosen})
	s := b.site(chosen)
	s.Conditional = true
	var sent Set
	values.Reach(heap.Holding, func(p *Place) { sent = append(sent, p) })
	s.Transitions = []Transition{{On: sent, Outcomes: byResult(0, 0, summary.Escaped)}}
}

func (b *builder) wait(instr ssa.Instruction) {
	if verb, channel := waitVerb(instr); verb != 0 {
		e := Effect{Action: summary.Action{Verb: verb, Name: channel}, Instr: instr}
		_, e.Ambiguous = instr.(*ssa.Select)
		b.emit(e)
	}
}

func (b *builder) assign(store *ssa.Store) {
	if !b.isTracked(store.Val.Type()) {
		return
	}
	addresses := b.address(store.Addr)
	if ssautil.IsStruct(store.Val.Type()) {
		addresses = b.graph.Slots(addresses, heap.Copy)
	}
	if element, ok := store.Addr.(*ssa.IndexAddr); ok && ssautil.IsVarargs(element.X) {
		b.graph.Store(addresses, b.of(store.Val))
		return
	}
	b.store(store, addresses, b.of(store.Val))
	if p := addresses.Only(); p != nil && p.IsShared() && model.DriverKind(store.Val.Type()) != 0 {
		b.emit(Effect{Action: summary.Action{Verb: model.Replace}, On: addresses, Instr: store})
	}
}

// address is like of, but a field of a copied struct is the copy's own.
func (b *builder) address(addr ssa.Value) Set {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return b.graph.Slots(b.address(addr.X), fieldName(addr))
	case *ssa.IndexAddr:
		return b.graph.Slots(b.address(addr.X), heap.Element)
	}
	return b.of(addr)
}

// store links values to addresses, and notes where that hands them on.
func (b *builder) store(instr ssa.Instruction, addresses, values Set) {
	if len(values) == 0 {
		return
	}
	b.graph.Store(addresses, values)
	at := invocation{instr: instr}
	if len(addresses) == 0 {
		b.escape(at, values)
	}
	for _, address := range addresses {
		switch {
		case address.Step() == heap.Uses || address.Step() == heap.Ends:
			continue
		case address.Origin() == heap.Opaque:
			b.escape(at, values)
		case address.Origin() == heap.Global:
			if address.IsInCollection() {
				at.Schedule = summary.InCloserList
			}
			b.mayRun(at, values, "") // a list of closers, a command's Run
		}
		if address.Origin() != heap.Local || address.IsInCollection() || address.Owner() != instr.Parent() {
			s := b.site(instr)
			s.Stores = append(s.Stores, Store{address, values})
		}
	}
}
