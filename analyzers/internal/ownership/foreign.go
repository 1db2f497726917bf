package ownership

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// callForeign calls a function beyond the horizon. It knows nothing of pgx, so
// it can end a resource only through a func value or an interface.
func (f *Function) callForeign(at invocation, callee *types.Func) {
	if at.own && model.ExpectsError(callee) {
		if i := slices.IndexFunc(at.values, func(v ssa.Value) bool { return ssautil.IsError(v.Type()) }); i >= 0 {
			f.site(at.instr).expects = at.values[i]
		}
	}
	if model.Stops(callee) {
		f.emit(at.effect(model.Stop, model.Label(callee), nil))
	}
	if !at.own || model.Logs(callee) || model.IsInert(callee) {
		return
	}
	sig := callee.Signature()
	var given Set
	for i, arg := range at.args {
		if len(arg) == 0 || model.IsContext(at.values[i].Type()) {
			f.inheritContext(at, sig, i)
			continue
		}
		given = given.union(arg)
		if i == 0 && sig.Recv() != nil {
			f.mayRunAll(at, arg)
			continue
		}
		f.giveToForeign(at, arg, parameterType(sig, i))
	}
	// A router or a server that is given a handler uses what the handler uses.
	users := f.foreignResults(at, sig)
	if sig.Recv() != nil {
		f.link(slots(at.arg(0), stepUses), given.union(users))
	}
	f.link(slots(users, stepUses), given)
	if model.Registers(callee.Name()) {
		f.register(at)
	}
}

// register makes a call's first argument a user of the others, as a gRPC server is of its services.
func (f *Function) register(at invocation) {
	for i := 1; i < len(at.args); i++ {
		f.link(slots(at.arg(0), stepUses), at.arg(i))
	}
}

// inheritContext takes a context that a function returns to derive from the one it is given.
func (f *Function) inheritContext(at invocation, sig *types.Signature, arg int) {
	for i := range sig.Results().Len() {
		if model.IsContext(sig.Results().At(i).Type()) {
			f.setResult(at, i, at.arg(arg))
		}
	}
}

func parameterType(sig *types.Signature, arg int) types.Type {
	if sig.Recv() != nil {
		arg--
	}
	t := sig.Params().At(arg).Type()
	if list, ok := t.Underlying().(*types.Slice); ok {
		return list.Elem()
	}
	return t
}

func (f *Function) giveToForeign(at invocation, arg Set, as types.Type) {
	if list := arg.Only(); list != nil && list.root.origin == local && list.find(stepElement) != nil {
		arg = contents(fields(arg, stepElement))
	}
	iface, ok := as.Underlying().(*types.Interface)
	switch {
	case ok && iface.NumMethods() == 0:
		f.escape(at, arg)
	case ok:
		for method := range iface.Methods() {
			if model.MayBeCalledBack(method) {
				maybe := at.handing(Maybe)
				maybe.args = []Set{arg}
				f.invoke(maybe, method.Name(), nil)
			}
		}
		f.mayRunAll(at, arg)
	default:
		if p := arg.Only(); p != nil && p.callable != nil && p.callable.literal != nil && ssautil.IsLoopBody(p.callable.literal) {
			f.callLiteral(at.handing(0), p.callable.literal)
			return
		}
		f.mayRunAll(at, arg)
		f.mayCallTheCallers(at, arg, as)
	}
}

// mayCallTheCallers notes that a func value of the caller's, or a struct with one, is handed over.
func (f *Function) mayCallTheCallers(at invocation, arg Set, as types.Type) {
	_, isFunc := as.Underlying().(*types.Signature)
	reach(arg, false, func(p *Place) {
		if p.isShared() && (isFunc && arg.Has(p) || len(p.heldBy) > 0 && !arg.Has(p)) && p.kind == 0 {
			f.emit(at.handing(Maybe).effect(model.Call, "", Set{p}))
		}
	})
}

func (f *Function) foreignResults(at invocation, sig *types.Signature) Set {
	var results Set
	for i := range sig.Results().Len() {
		if t := sig.Results().At(i).Type(); f.pkg.isTracked(t) && !model.IsContext(t) {
			results = append(results, f.madeBy(at.instr, i, opaque))
		}
	}
	return results
}
