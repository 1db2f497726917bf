package ownership

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A callable is what a func value does when called.
type callable struct {
	literal  *ssa.Function // of this declaration
	declared *types.Func
	bound    bool // declared is a method, with this receiver
	receiver Set
	effects  list.Of[Effect] // of any other; after settle, of all
}

// maxDispatch bounds callbacks that call callbacks.
const maxDispatch = 8

func (f *Function) funcValue(fn *ssa.Function, closure *ssa.MakeClosure) *Place {
	key := rootKey{value: fn}
	var owner *ssa.Function
	if closure != nil {
		key, owner = rootKey{instr: closure}, closure.Parent()
	}
	p := f.root(key, local, owner)
	if p.callable == nil {
		p.callable = &callable{declared: ssautil.Declared(fn)}
		if fn.Parent() != nil {
			p.callable.literal = fn
		}
	}
	if closure != nil {
		for _, binding := range closure.Bindings {
			f.link(Set{p.child(stepUses)}, f.of(binding))
		}
		if p.callable.literal == nil {
			p.callable.bound, p.callable.receiver = true, f.of(closure.Bindings[0])
		}
	}
	return p
}

// describeBoundMethods works out what calling each method value would do, as a literal's body tells.
func (f *Function) describeBoundMethods() {
	for _, p := range slices.Clone(f.roots) {
		if c := p.callable; c != nil && c.bound {
			f.callDeclared(invocation{instr: p.made, args: []Set{c.receiver}}, c.declared)
			c.effects = f.OwnEffects(p.made)
			delete(f.sites, p.made)
		}
	}
}

func (f *Function) call(instr ssa.CallInstruction) {
	common := instr.Common()
	at := invocation{instr: instr, own: true, values: ssautil.Args(instr)}
	switch instr.(type) {
	case *ssa.Go:
		at.how = Async
	case *ssa.Defer:
		at.how = Deferred
	}
	at.args = make([]Set, len(at.values))
	for i, v := range at.values {
		at.args[i] = f.of(v)
	}
	delete(f.results, instr)

	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		f.callBuiltin(at, builtin)
	} else if callee := ssautil.Callee(instr); callee != nil {
		f.callDeclared(at, callee)
	} else {
		f.callValue(at, f.of(common.Value))
	}
}

func (f *Function) callBuiltin(at invocation, builtin *ssa.Builtin) {
	if builtin.Name() == "close" {
		f.emit(at.effect(model.Signal, "", nil))
	}
	if name := builtin.Name(); name != "append" && name != "copy" || len(at.args[1]) == 0 && len(at.args[0]) == 0 {
		return
	}
	list := at.args[0]
	if len(list) == 0 {
		list = Set{f.madeBy(at.instr, 0, local)}
	}
	f.store(at.instr, slots(list, stepElement), contents(fields(at.args[1], stepElement)))
	f.setResult(at, 0, list)
}

// callDeclared calls a function, a method or an interface's method by its declaration.
func (f *Function) callDeclared(at invocation, callee *types.Func) {
	if callee == nil {
		return
	}
	if verb := model.Library(callee).Verb; verb != 0 {
		f.callLibrary(at, callee, verb)
		return
	}
	if recv := callee.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		f.invoke(at, callee.Name(), callee)
		return
	}
	if op, ok := model.Driver(callee); ok {
		f.callPgx(at, op, callee)
	} else if summary := f.pkg.summaryFor(f.Decl, callee); summary != nil {
		f.apply(at, summary)
	} else if f.pkg.calls.Body(callee) != nil {
		f.lend(at, at.args) // recursion
	} else {
		f.callForeign(at, callee)
	}
}

// callValue calls whatever func values the places are.
func (f *Function) callValue(at invocation, funcs Set) {
	if f.calling++; f.calling <= maxDispatch {
		if len(funcs) > 1 {
			at.how |= Ambiguous
		}
		for _, p := range funcs {
			f.callPlace(at, p)
		}
	}
	if len(funcs) == 0 {
		f.lend(at, at.args)
	}
	f.calling--
}

func (f *Function) callPlace(at invocation, p *Place) {
	switch c := p.callable; {
	case p.kind == model.Cancel:
		f.callPgx(at.withReceiver(Set{p}), model.Op{Verb: model.Close, On: model.Cancel}, nil)
	case c == nil:
		f.emit(at.effect(model.Call, "", Set{p}))
		f.lend(at, at.args)
		f.unknownResults(at)
	case c.literal != nil:
		f.callLiteral(at, c.literal)
	case c.bound:
		at.args = slices.Concat([]Set{c.receiver}, at.args)
		at.values = slices.Concat([]ssa.Value{p.made.(*ssa.MakeClosure).Bindings[0]}, at.values)
		f.callDeclared(at, c.declared)
	case c.declared != nil:
		f.callDeclared(at, c.declared)
	default:
		for _, e := range c.effects {
			f.replay(at, e)
		}
		f.lend(at, at.args)
	}
}

func (f *Function) callLiteral(at invocation, literal *ssa.Function) {
	s := f.site(at.instr)
	s.runs = append(s.runs, run{at.instr, literal, at.how &^ (InTx | ErrorLost | ErrorReturned | Indirect), at.own})
	if at.how.Is(InTx) && !at.how.Is(Elsewhere) {
		f.lendToLiteral(at, literal, model.Tx, at.within)
	}
	for i, param := range literal.Params {
		if p := f.rootsBy[rootKey{value: param, index: i}]; p != nil {
			f.link(Set{p}, at.arg(i))
		}
	}
	for ret := range ssautil.Instructions[*ssa.Return](literal) {
		for i, result := range ret.Results {
			f.setResult(at, i, f.of(result))
			if !at.own && !at.how.Is(Once) {
				f.mayRunAll(at, f.of(result)) // a callback's results go to code that is not followed
			}
		}
	}
}

// lendToLiteral gives a callback a transaction or a connection that its caller ends.
func (f *Function) lendToLiteral(at invocation, literal *ssa.Function, kind model.Kind, from Set) *Resource {
	r := f.obtain(f.root(rootKey{instr: at.instr, value: literal}, local, at.instr.Parent()), at.instr, kind, from)
	r.Body = literal
	for i, param := range literal.Params {
		if p := f.rootsBy[rootKey{value: param, index: i}]; p != nil && model.KindOf(param.Type()) == kind {
			f.link(Set{p}, Set{r.Place})
		}
	}
	return r
}
