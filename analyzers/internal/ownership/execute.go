package ownership

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// execute applies what an instruction does besides having a value.
func (f *Function) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeClosure:
		if literal := instr.Fn.(*ssa.Function); literal.Parent() != nil {
			f.evaluate(literal)
		}
	case *ssa.Store:
		f.assign(instr)
	case *ssa.MapUpdate:
		f.store(instr, slots(f.of(instr.Map), stepElement), f.of(instr.Value).union(f.of(instr.Key)))
	case *ssa.Send:
		f.emit(Effect{Action: Action{Verb: model.Signal}, Instr: instr})
		f.escape(invocation{instr: instr}, f.of(instr.X))
	case *ssa.TypeAssert:
		if refused := f.of(instr.X).without(f.unbox(instr).Has); len(refused) > 0 && !instr.CommaOk {
			f.site(instr).refuses = refused
		}
	case *ssa.Select:
		f.wait(instr)
	case *ssa.BinOp:
		if chosen := ssautil.SelectCase(instr); chosen != nil && chosen.Dir == types.SendOnly {
			f.sendIf(instr, f.of(chosen.Send))
		}
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			f.wait(instr)
		}
	case ssa.CallInstruction:
		f.call(instr)
	}
}

// sendIf hands values on where the select takes the case that sends them.
func (f *Function) sendIf(chosen *ssa.BinOp, values Set) {
	f.escape(invocation{instr: chosen}, values)
	f.emit(Effect{Action: Action{Verb: model.Signal}, Instr: chosen})
	s := f.site(chosen)
	s.conditional = true
	var sent Set
	reach(values, false, func(p *Place) { sent = append(sent, p) })
	s.handlings = []handling{{on: sent, outcomes: []Outcome{
		{Marks: Handed, Then: []Fact{{Truth: paths.NonZero}}},
		{Then: []Fact{{Truth: paths.Zero}}},
	}}}
}

func (f *Function) wait(instr ssa.Instruction) {
	if verb := waitVerb(instr); verb != 0 {
		e := Effect{Action: Action{Verb: verb}, Instr: instr}
		if _, selects := instr.(*ssa.Select); selects {
			e.How = Ambiguous
		}
		f.emit(e)
	}
}

func (f *Function) assign(store *ssa.Store) {
	if !f.pkg.isTracked(store.Val.Type()) {
		return
	}
	addresses := f.address(store.Addr)
	if ssautil.IsStruct(store.Val.Type()) {
		addresses = slots(addresses, stepCopy)
	}
	if element, ok := store.Addr.(*ssa.IndexAddr); ok && ssautil.IsVarargs(element.X) {
		f.link(addresses, f.of(store.Val))
		return
	}
	f.store(store, addresses, f.of(store.Val))
	if p := addresses.Only(); p != nil && p.isShared() && model.KindOf(store.Val.Type()) != 0 {
		f.emit(Effect{Action: Action{Verb: model.Replace}, On: addresses, Instr: store})
	}
}

// address is like of, but a field of a copied struct is the copy's own.
func (f *Function) address(addr ssa.Value) Set {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return slots(f.address(addr.X), fieldName(addr))
	case *ssa.IndexAddr:
		return slots(f.address(addr.X), stepElement)
	}
	return f.of(addr)
}

func (f *Function) link(addresses, values Set) {
	for _, address := range addresses {
		f.outdated = link(address, values) || f.outdated
	}
}

// store links values to addresses, and notes where that hands them on.
func (f *Function) store(instr ssa.Instruction, addresses, values Set) {
	if len(values) == 0 {
		return
	}
	f.link(addresses, values)
	at := invocation{instr: instr}
	if len(addresses) == 0 {
		f.escape(at, values)
	}
	for _, address := range addresses {
		switch {
		case address.step == stepUses || address.step == stepEnds:
			continue
		case address.root.origin == opaque:
			f.escape(at, values)
		case address.root.origin == global:
			if address.inCollection() {
				at.how = Listed
			}
			f.mayRun(at, values, "") // a list of closers, a command's Run
		}
		if address.root.origin != local || address.inCollection() || address.root.owner != instr.Parent() {
			s := f.site(instr)
			s.keeps = append(s.keeps, keep{address, values})
		}
	}
}

func (p *Place) inCollection() bool {
	return p.step == stepElement || p.step == stepCopy && p.parent.step == stepElement
}
