package ownership

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// An invocation is one call that an instruction makes, itself or on a callee's behalf.
type invocation struct {
	instr  ssa.Instruction
	how    How
	own    bool        // it is the instruction's own call: these arguments, these results
	args   []Set       // a receiver first
	values []ssa.Value // the arguments, where this function has them
	ctx    ssa.Value   // for a call on a callee's behalf
	within Set         // with InTx
}

// A callable is what a func value does when called.
type callable struct {
	literal  *ssa.Function // of this declaration
	declared *types.Func
	bound    bool // declared is a method, with this receiver
	receiver Set
	effects  []Effect // of any other; after settle, of all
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
		p.callable = &callable{declared: code.Declared(fn)}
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
	at := invocation{instr: instr, own: true, values: code.Args(instr)}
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
	} else if callee := code.Callee(instr); callee != nil {
		f.callDeclared(at, callee)
	} else {
		f.callValue(at, f.of(common.Value))
	}
}

func (f *Function) callBuiltin(at invocation, builtin *ssa.Builtin) {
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

func (f *Function) setResult(at invocation, i int, places Set) {
	if !at.own {
		return
	}
	results := f.results[at.instr]
	for len(results) <= i {
		results = append(results, nil)
	}
	results[i] = results[i].union(places)
	f.results[at.instr] = results
}

// effect starts an effect of the invocation.
func (at invocation) effect(verb pgxapi.Verb, name string, on Set) Effect {
	e := Effect{Action: Action{Verb: verb, Name: name, How: at.how}, On: on, Instr: at.instr, Context: at.ctx, Within: at.within}
	if at.own {
		if e.Context = contexts.Among(at.values); reportsErrors(verb) {
			e.How |= errorHow(at.instr)
		}
	}
	return e
}

func (at invocation) arg(i int) Set {
	if i < 0 || i >= len(at.args) {
		return nil
	}
	return at.args[i]
}

// valueOf returns the argument or the func value that is exactly one of several places, or nil.
// A path may then know which of them it is.
func (f *Function) valueOf(at invocation, places Set) ssa.Value {
	call, ok := at.instr.(ssa.CallInstruction)
	if !ok || len(places) < 2 && !at.how.Is(Ambiguous) {
		return nil
	}
	for _, v := range append(slices.Clip(call.Common().Args), call.Common().Value) {
		if all := f.places[v]; len(all) > 1 && !slices.ContainsFunc(places, func(p *Place) bool { return !all.Has(p) }) {
			return v
		}
	}
	return nil
}

// withReceiver returns the invocation with another first argument.
func (at invocation) withReceiver(receiver Set) invocation {
	at.args = slices.Concat([]Set{receiver}, at.args[min(1, len(at.args)):])
	return at
}

// handing returns an invocation for a callback that the call is given.
func (at invocation) handing(how How) invocation {
	return invocation{instr: at.instr, how: at.how&^(ErrorReturned|ErrorLost|InTx) | how}
}

// callDeclared calls a function, a method or an interface's method by its declaration.
func (f *Function) callDeclared(at invocation, callee *types.Func) {
	if callee == nil {
		return
	}
	if verb := pgxapi.Library(callee); verb != 0 {
		f.callLibrary(at, callee, verb)
		return
	}
	if recv := callee.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		f.invoke(at, callee.Name(), callee)
		return
	}
	if op, ok := pgxapi.Lookup(callee); ok {
		f.callPgx(at, op, callee)
	} else if summary := f.pkg.summaryFor(f.Decl, callee); summary != nil {
		f.apply(at, summary)
	} else if f.pkg.decls[callee] != nil {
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
	case p.kind == pgxapi.Cancel:
		f.callPgx(at.withReceiver(Set{p}), pgxapi.Op{Verb: pgxapi.Close, On: pgxapi.Cancel}, nil)
	case c == nil:
		f.emit(at.effect(Call, "", Set{p}))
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
		f.lendToLiteral(at, literal, pgxapi.Tx, at.within)
	}
	for i, param := range literal.Params {
		if p := f.rootsBy[rootKey{value: param, index: i}]; p != nil {
			f.link(Set{p}, at.arg(i))
		}
	}
	for ret := range code.Instructions[*ssa.Return](literal) {
		for i, result := range ret.Results {
			f.setResult(at, i, f.of(result))
			if !at.own && !at.how.Is(Once) {
				f.mayRunAll(at, f.of(result)) // a callback's results go to code that is not followed
			}
		}
	}
}

// lendToLiteral gives a callback a transaction or a connection that its caller ends.
func (f *Function) lendToLiteral(at invocation, literal *ssa.Function, kind pgxapi.Kind, from Set) *Resource {
	r := f.obtain(f.root(rootKey{instr: at.instr, value: literal}, local, at.instr.Parent()), at.instr, kind, from)
	r.Body = literal
	for i, param := range literal.Params {
		if p := f.rootsBy[rootKey{value: param, index: i}]; p != nil && pgxapi.KindOf(param.Type()) == kind {
			f.link(Set{p}, Set{r.Place})
		}
	}
	return r
}

// invoke calls a method on each thing that the receiver may be. declared is nil on a callee's behalf.
func (f *Function) invoke(at invocation, name string, declared *types.Func) {
	if f.calling++; f.calling > maxDispatch {
		f.calling--
		return
	}
	defer func() { f.calling-- }()

	op, isPgx := pgxapi.Lookup(declared)
	var resources, unknown Set
	receivers := at.arg(0)
	if len(receivers) > 1 {
		at.how |= Ambiguous
	}
	for _, p := range receivers {
		switch {
		case p.kind != 0 && p.kind != pgxapi.Cancel:
			resources = append(resources, p)
		case !f.callBoxed(at, p, name):
			unknown = append(unknown, p)
		}
	}
	if isPgx && len(resources) == 0 && (len(unknown) > 0 || len(receivers) == 0) {
		f.callPgx(at.withReceiver(unknown), op, declared)
		return
	}
	if len(resources) > 0 {
		if kind := kindOf(resources); kind != 0 || !isPgx {
			op = pgxapi.Method(resources[0].kind, name)
		}
		if isPgx {
			resources, unknown = resources.union(unknown), nil
		}
		f.callPgx(at.withReceiver(resources), op, declared)
	}
	if len(unknown) > 0 || len(receivers) == 0 {
		f.invokeUnknown(at.withReceiver(unknown), name, declared)
	}
}

func (f *Function) invokeUnknown(at invocation, name string, declared *types.Func) {
	if declared != nil && (pgxapi.Logs(declared) || pgxapi.IsContext(declared.Signature().Recv().Type())) {
		return
	}
	receiver := at.arg(0)
	if declared == nil || mayEnd(declared) || slices.ContainsFunc(receiver, func(p *Place) bool { return p.root == p && p.origin == parameter }) {
		f.emit(at.effect(Invoke, name, receiver))
	} else {
		f.emit(Effect{Action: Action{Verb: Use, How: at.how}, On: receiver, Instr: at.instr})
	}
	f.lend(at, at.args[1:])
	if strings.HasPrefix(name, "Register") {
		f.register(at)
	}
	f.lend(at, []Set{receiver.local()})
	if summary := f.pkg.summaryFor(f.Decl, declared); summary != nil {
		f.apply(at, summary) // of the interface's only implementation
	} else {
		f.unknownResults(at)
	}
}

// mayEnd reports whether a method has the shape of Close, Stop or Commit, or the name of one of pgx's.
func mayEnd(method *types.Func) bool {
	return isEndShaped(method.Signature()) || pgxapi.IsMethodName(method.Name())
}

// isEndShaped reports whether a function takes nothing but a context or an error, and returns at most an error.
func isEndShaped(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if !pgxapi.IsContext(param.Type()) && !pgxapi.IsError(code.Elem(param.Type())) {
			return false
		}
	}
	return sig.Results().Len() == 0 || sig.Results().Len() == 1 && code.ErrorIndex(sig) == 0
}

// unknownResults adds "something else" to what a call with several callees returns.
func (f *Function) unknownResults(at invocation) {
	if call, ok := at.instr.(*ssa.Call); ok && at.own && at.how.Is(Ambiguous) {
		for i := range call.Call.Signature().Results().Len() {
			f.setResult(at, i, Set{f.madeBy(call, i, opaque)})
		}
	}
}

// lend gives values to code that is not followed and that may only borrow them.
func (f *Function) lend(at invocation, values []Set) {
	for _, places := range values {
		if len(places) == 0 {
			continue
		}
		if c := places[0].callable; c != nil && c.literal != nil && code.IsLoopBody(c.literal) {
			f.callLiteral(at.handing(0), c.literal)
			continue
		}
		f.handOver(at, Lend, places)
	}
}

// escape gives values to code that is not followed and that may keep them.
func (f *Function) escape(at invocation, values Set) { f.handOver(at, Escape, values) }

func (f *Function) handOver(at invocation, verb pgxapi.Verb, values Set) {
	f.mayRunAll(at, values)
	values = slices.DeleteFunc(slices.Clone(values), func(p *Place) bool {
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
		if (p.callable != nil || p.kind == pgxapi.Cancel) && !f.mayRunAlready(at.instr, p) {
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
