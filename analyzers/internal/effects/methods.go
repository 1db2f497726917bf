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

// box returns the places of a value that is put in an interface, and notes its type on them.
func (b *builder) box(v ssa.Value) Set {
	places := b.of(v)
	name := ssautil.TypeName(v.Type())
	if name == nil || name.Pkg() == nil || model.DriverKind(v.Type()) != 0 {
		return places
	}
	if ssautil.IsFunc(v.Type()) || types.IsInterface(v.Type()) {
		return places
	}
	key := b.callees.Box(name)
	for _, p := range places {
		box(p, key)
	}
	return places
}

func box(p *Place, typeName string) {
	if !slices.Contains(p.Label.Types, typeName) {
		p.Label.Types = append(slices.Clip(p.Label.Types), typeName)
	}
}

// unbox returns the places that may pass a type assertion.
func (b *builder) unbox(assertion *ssa.TypeAssert) Set {
	places, name := b.of(assertion.X), ssautil.TypeName(assertion.AssertedType)
	if name == nil || name.Pkg() == nil || types.IsInterface(assertion.AssertedType) {
		return places
	}
	return places.Without(func(p *Place) bool {
		return p.Origin() == heap.Local && len(p.Label.Types) > 0 && !slices.Contains(p.Label.Types, ssautil.QualifiedName(name))
	})
}

// callBoxed calls a method on a place whose type is known, and reports whether it is.
func (b *builder) callBoxed(at invocation, p *Place, name string) bool {
	if p.Label.Func != nil {
		b.callValue(at.handing(summary.InCallback), Set{p}) // an adapter such as http.HandlerFunc
		return true
	}
	known := len(p.Label.Types) > 0
	for _, typeName := range p.Label.Types {
		method, found := b.callees.Method(b.Decl, typeName, name)
		known = b.callMethod(at.withReceiver(Set{p}), method) && known && found
	}
	return known
}

// callMethod calls one type's method, and reports whether it is followed.
func (b *builder) callMethod(at invocation, method summary.Method) bool {
	for _, field := range method.Via {
		at = at.withReceiver(b.graph.LoadField(at.arg(0), field))
	}
	switch at.holder = method.Holder; {
	case method.Summary != nil:
		b.apply(at, method.Summary)
	case method.Blocks != "":
		b.emit(at.bareEffect(model.Block, method.Blocks, nil))
	case len(method.Via) > 0:
		b.invoke(at, method.Name, declaredBy(at))
	default:
		return method.Name == ""
	}
	return true
}

func declaredBy(at invocation) *types.Func {
	if !at.own || !isInvoke(at.instr) {
		return nil
	}
	return ssautil.Callee(at.instr.(ssa.CallInstruction))
}
