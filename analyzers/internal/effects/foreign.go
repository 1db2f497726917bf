package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// callForeign calls a function beyond the horizon. It knows nothing of pgx, so
// it can end one of pgx's resources only through a func value or an interface.
func (b *builder) callForeign(at invocation, callee *types.Func) {
	if at.own && model.ExpectsError(callee) {
		if i := slices.IndexFunc(at.values, func(v ssa.Value) bool { return ssautil.IsError(v.Type()) }); i >= 0 {
			b.site(at.instr).Expected = at.values[i]
		}
	}
	if model.Stops(callee) {
		b.emit(at.effect(model.Stop, model.Label(callee), nil))
	}
	if !at.own || model.Logs(callee) || model.IsInert(callee) {
		return
	}
	b.giveStandard(at, callee)
	b.lendDeclared(at)
	sig := callee.Signature()
	var given Set
	for i, arg := range at.args {
		if len(arg) == 0 || model.IsContext(at.values[i].Type()) {
			b.inheritContext(at, sig, i)
			continue
		}
		given = given.Union(arg)
		if i == 0 && sig.Recv() != nil {
			b.mayRunAll(at, arg)
			continue
		}
		b.giveToForeign(at, arg, parameterType(sig, i))
	}
	// A router or a server that is given a handler uses what the handler uses.
	users := b.foreignResults(at, sig)
	if sig.Recv() != nil {
		b.graph.Store(b.graph.Slots(at.arg(0), heap.Uses), given.Union(users))
	}
	b.graph.Store(b.graph.Slots(users, heap.Uses), given)
	if model.Registers(callee.Name()) {
		b.register(at)
	}
}

// giveStandard allows for a library that knows database/sql: it may read rows to their end, end a transaction, or send a query.
func (b *builder) giveStandard(at invocation, callee *types.Func) {
	var given Set
	for i, arg := range at.args {
		if !model.IsContext(at.values[i].Type()) {
			arg.Reach(heap.Holding, func(p *Place) {
				if p.Label.Kind.Is(model.Standard) && !p.Label.Kind.Has(model.LongLived) {
					given = given.Union(Set{p})
				}
			})
		}
	}
	if len(given) > 0 {
		b.emit(at.bareEffect(model.Lend, "", given))
	}
	if op := model.ForeignQuery(callee); op.Verb != 0 {
		b.callDriver(at, op)
	}
}

// register makes a call's first argument a user of the others, as a gRPC server is of its services.
func (b *builder) register(at invocation) {
	for i := 1; i < len(at.args); i++ {
		b.graph.Store(b.graph.Slots(at.arg(0), heap.Uses), at.arg(i))
	}
}

// inheritContext takes a context that a function returns to derive from the one it is given.
func (b *builder) inheritContext(at invocation, sig *types.Signature, arg int) {
	for i := range sig.Results().Len() {
		if model.IsContext(sig.Results().At(i).Type()) {
			b.setResult(at, i, at.arg(arg))
		}
	}
}

func parameterType(sig *types.Signature, arg int) types.Type {
	if sig.Recv() != nil {
		arg--
	}
	t := sig.Params().At(arg).Type()
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return t
}

func (b *builder) giveToForeign(at invocation, arg Set, as types.Type) {
	if slice := arg.Only(); slice != nil && !slice.IsOpaque() && slice.Find(heap.Element) != nil {
		arg = b.graph.LoadField(arg, heap.Element)
	}
	iface, ok := as.Underlying().(*types.Interface)
	switch {
	case ok && iface.NumMethods() == 0:
		b.escape(at, arg)
	case ok:
		for method := range iface.Methods() {
			if model.MayBeCalledBack(method) {
				maybe := at.handing(summary.InCallback)
				maybe.args = []Set{arg}
				b.invoke(maybe, method.Name(), nil)
			}
		}
		b.mayRunAll(at, arg)
	default:
		if body := literalAt(arg.Only()); body != nil && ssautil.IsLoopBody(body) {
			b.callLiteral(at.handing(0), body)
			return
		}
		b.mayRunAll(at, arg)
		b.mayCallTheCallers(at, arg, as)
	}
}

// mayCallTheCallers notes that a func value of the caller's, or a struct with one, is handed over.
func (b *builder) mayCallTheCallers(at invocation, arg Set, as types.Type) {
	isFunc := ssautil.IsFunc(as)
	arg.Reach(heap.Holding, func(p *Place) {
		if p.IsShared() && (isFunc && arg.Has(p) || len(p.HeldBy()) > 0 && !arg.Has(p)) && p.Label.Kind == 0 {
			b.emit(at.handing(summary.InCallback).effect(model.Call, "", Set{p}))
		}
	})
}

func (b *builder) foreignResults(at invocation, sig *types.Signature) Set {
	var results Set
	for i := range sig.Results().Len() {
		if t := sig.Results().At(i).Type(); b.isTracked(t) && !model.IsContext(t) {
			results = append(results, b.madeBy(at.instr, i, heap.Opaque))
		}
	}
	return results
}
