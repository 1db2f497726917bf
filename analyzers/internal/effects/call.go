package effects

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// maxDispatch bounds callbacks that call callbacks. What lies deeper is unknown code.
const maxDispatch = 8

func (b *builder) funcValue(fn *ssa.Function, closure *ssa.MakeClosure) *Place {
	key := heap.Key{Value: fn}
	var owner *ssa.Function
	if closure != nil {
		key, owner = heap.Key{Instr: closure}, closure.Parent()
	}
	p := b.graph.Root(key, owner)
	if p.Label.Func == nil {
		p.Label.Func = &Func{declared: ssautil.Declared(fn)}
		if fn.Parent() != nil {
			p.Label.Func.literal = fn
		}
	}
	if closure != nil {
		for _, binding := range closure.Bindings {
			b.graph.Store(Set{b.graph.Child(p, heap.Uses)}, b.of(binding))
		}
		if p.Label.Func.literal == nil {
			p.Label.Func.bound, p.Label.Func.receiver = true, b.of(closure.Bindings[0])
		}
	}
	return p
}

// literalAt returns the function literal of this declaration that a place is, or nil.
func literalAt(p *Place) *ssa.Function {
	if p == nil || p.Label.Func == nil {
		return nil
	}
	return p.Label.Func.literal
}

// describeBoundMethods works out what calling each method value would do, as a literal's body tells.
func (b *builder) describeBoundMethods() {
	for _, p := range slices.Clone(b.graph.Roots()) {
		if c := p.Label.Func; c != nil && c.bound {
			b.callPlace(invocation{instr: p.Made()}, p)
			c.Effects = b.OwnEffects(p.Made())
			delete(b.sites, p.Made())
		}
	}
}

func (b *builder) call(instr ssa.CallInstruction) {
	common := instr.Common()
	at := invocation{instr: instr, own: true, values: ssautil.Args(instr), holder: calls.ReceiverHolder(common)}
	switch instr.(type) {
	case *ssa.Go:
		at.Schedule = goroutineAt(instr)
	case *ssa.Defer:
		at.Schedule = summary.InDefer
	}
	at.args = make([]Set, len(at.values))
	for i, v := range at.values {
		at.args[i] = b.of(v)
		if p := at.args[i].Only(); p != nil && p.IsShared() && !p.IsParameter() && calls.IsPort(v.Type()) {
			p.Label.holder = calls.ValueHolder(v)
		}
	}
	delete(b.results, instr)

	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		b.callBuiltin(at, builtin)
	} else if callee := ssautil.Callee(instr); callee != nil {
		b.callDeclared(at, callee)
	} else {
		b.callValue(at, b.of(common.Value))
	}
}

func (b *builder) callBuiltin(at invocation, builtin *ssa.Builtin) {
	if builtin.Name() == "close" {
		b.emit(at.effect(model.Signal, channelName(at.values[0]), nil))
	}
	if name := builtin.Name(); name != "append" && name != "copy" || len(at.args[1]) == 0 && len(at.args[0]) == 0 {
		return
	}
	slice := at.args[0]
	if len(slice) == 0 {
		slice = Set{b.madeBy(at.instr, 0, heap.Local)}
	}
	b.store(at.instr, b.graph.Slots(slice, heap.Element), b.graph.LoadField(at.args[1], heap.Element))
	b.setResult(at, 0, slice)
}

// callDeclared calls a function, a method or an interface's method by its declaration.
func (b *builder) callDeclared(at invocation, callee *types.Func) {
	if callee == nil {
		return
	}
	if op := b.declarations.Op(callee); op.Verb != 0 && b.applyDeclaration(at, op, model.Label(callee)) {
		return
	}
	if op := model.Library(callee); op.Verb != 0 && !b.isOutranked(op, callee) {
		b.callLibrary(at, op, callee)
		return
	}
	if ssautil.IsAbstract(callee) {
		b.invoke(at, callee.Name(), callee)
		return
	}
	if op, ok := model.Driver(callee); ok {
		b.callDriver(at, op)
	} else if does, isLibrary := b.callees.Summary(b.Decl, callee); does != nil {
		b.apply(at, does)
	} else if isLibrary {
		b.callForeign(at, callee)
	} else {
		b.lend(at, at.args)
	}
}

// isOutranked reports whether a row is a guess, and the callee's body says something else.
func (b *builder) isOutranked(op model.Op, callee *types.Func) bool {
	if !op.Guessed {
		return false
	}
	does := b.implementation(callee)
	return does != nil && (op.Verb != model.Halt || !does.Halts)
}

// callValue calls whatever func values the places are.
func (b *builder) callValue(at invocation, funcs Set) {
	if len(funcs) == 0 {
		b.lend(at, at.args)
	}
	at.Ambiguous = at.Ambiguous || len(funcs) > 1
	b.dispatch(at, func() {
		for _, p := range funcs {
			b.callPlace(at, p)
		}
	})
}

// dispatch makes a call whose callee depends on a value, unless that nests too deep.
func (b *builder) dispatch(at invocation, call func()) {
	if b.calling < maxDispatch {
		b.calling++
		call()
		b.calling--
	} else if given := slices.Concat(at.args...); len(given) > 0 {
		b.emit(at.bareEffect(model.Lend, "", given))
	}
}

func (b *builder) callPlace(at invocation, p *Place) {
	switch c := p.Label.Func; {
	case p.Label.Kind.Has(model.Callable):
		b.callDriver(at.withReceiver(Set{p}), model.Op{Verb: model.Close, On: p.Label.Kind, Object: model.First})
	case c == nil:
		call := at.effect(model.Call, "", Set{p})
		if p.IsShared() {
			call.Results = b.openResults(at)
		}
		b.callUnknown(at, call, at.args)
		b.unknownResults(at)
	case c.literal != nil:
		b.callLiteral(at, c.literal)
	case c.bound:
		at.args = slices.Concat([]Set{c.receiver}, at.args)
		receiver := p.Made().(*ssa.MakeClosure).Bindings[0]
		at.values, at.holder = slices.Concat([]ssa.Value{receiver}, at.values), calls.ValueHolder(receiver)
		b.callDeclared(at, c.declared)
	case c.declared != nil:
		b.callDeclared(at, c.declared)
	case len(c.Fills) > 0 && len(at.arg(0)) > 0:
		b.applyOption(at, c.Fills, at.arg(0))
	default:
		for _, e := range c.Effects {
			b.instantiate(at, e)
		}
		at.held = cmp.Or(c.held, at.held)
		b.lend(at, at.args)
	}
}

// callUnknown emits a call of code that is not known here, and lends it the arguments.
// If a caller may know that code, the call goes into the summary in place of what it implies.
func (b *builder) callUnknown(at invocation, call Effect, args []Set) {
	if !call.Holder.IsZero() || len(call.On) > 0 && !call.On.Any(func(p *Place) bool { return !p.IsShared() }) {
		call.Args, at.Implied = args, true
	}
	b.emit(call)
	b.lend(at, args)
}

func (b *builder) callLiteral(at invocation, literal *ssa.Function) {
	if len(b.begun) > 0 && !at.own { // a runner's summary cannot show the transaction that it gets from a port
		slices.Concat(at.args...).Reach(heap.Holding, func(p *Place) {
			if from, begun := b.begun[p]; begun && p.Made() == at.instr {
				at.Schedule, at.within = at.Schedule|summary.InTx, from
			}
		})
	}
	s := b.site(at.instr)
	call := LiteralCall{Circumstances: at.handing(0).Circumstances, By: at.instr, Literal: literal, Held: at.held, After: len(s.Effects), Direct: at.direct()}
	call.InCallee = false
	// A runner calls it in one branch or in another.
	if at.own || !slices.ContainsFunc(s.Literals, func(other LiteralCall) bool { other.After = call.After; return other == call }) {
		s.Literals = append(s.Literals, call)
	}
	if at.Runs(summary.InTx) && !at.Runs(summary.Elsewhere) {
		tx := b.lendToLiteral(at, literal, transactionKind(at, literal), at.within)
		slices.Concat(at.args...).Reach(heap.Holding, func(p *Place) {
			if p.Made() == at.instr && p.Label.Kind == tx.Kind && p.Label.Resource == nil { // the runner's name for it
				b.graph.Store(Set{p}, Set{tx.Place})
			}
		})
	}
	for i := range literal.Params {
		if p := b.graph.Lookup(b.parameterKey(literal, i)); p != nil {
			b.graph.Store(Set{p}, at.arg(i))
		}
	}
	for ret := range ssautil.Instructions[*ssa.Return](literal) {
		for i, result := range ret.Results {
			b.setResult(at, i, b.of(result))
			if !at.own && !at.Under(summary.Once) && at.results == nil {
				b.mayRunAll(at, b.of(result)) // a callback's results go to code that is not followed
			}
		}
	}
}

// lendToLiteral gives a callback a transaction or a connection that its caller ends.
func (b *builder) lendToLiteral(at invocation, literal *ssa.Function, kind model.Kind, from Set) *Resource {
	r := b.obtain(b.graph.Root(heap.Key{Instr: at.instr, Value: literal}, at.instr.Parent()), at.instr, kind, from)
	r.Body = literal
	for i, param := range literal.Params {
		if p := b.graph.Lookup(b.parameterKey(literal, i)); p != nil && model.DriverKind(param.Type()) == kind {
			b.graph.Store(Set{p}, Set{r.Place})
		}
	}
	return r
}

// transactionKind returns that which a runner gives a literal.
func transactionKind(at invocation, literal *ssa.Function) model.Kind {
	var shown model.Kind
	slices.Concat(append(slices.Clip(at.args), at.within)...).Reach(heap.Holding, func(p *Place) { shown |= p.Label.Kind & model.AnyTx })
	for _, param := range literal.Params {
		shown |= model.DriverKind(param.Type()) & model.AnyTx
	}
	return cmp.Or(shown.First(), kindOf(at.within).Like(model.AnyTx))
}
