package effects

import (
	"path"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// applyDeclaration applies a row of the user's, and reports whether that is all that the call does.
func (b *builder) applyDeclaration(at invocation, op model.Op, label string) bool {
	object := at.role(op.Object)
	switch {
	case op.Verb == model.Block:
		b.emit(at.bareEffect(op.Verb, label, nil))
	case !op.Verb.IsOnResource():
		b.emit(at.effect(op.Verb, label, object))
	default:
		if held := heldResources(object); held != nil && kindOf(object) == 0 { // a wrapper stands for what it holds
			at.args = slices.Clone(at.args)
			at.args[op.Object-1] = held
		}
		b.callDriver(at, op)
	}
	return op.Verb.IsOnResource()
}

func heldResources(holders Set) (held Set) {
	holders.Reach(heap.Holding, func(p *Place) {
		if p.Label.Resource != nil && p.Label.Kind.Is(model.Session|model.AnyRows) {
			held = held.Union(Set{p})
		}
	})
	return held
}

// applyDeclaredMethod is [builder.applyDeclaration] for a value that was put in an interface.
func (b *builder) applyDeclaredMethod(at invocation, p *Place, name string) bool {
	if len(b.declarations) == 0 || len(p.Label.Types) != 1 {
		return false
	}
	op := b.declarations.Method(p.Label.Types[0], name)
	return op.Verb != 0 && b.applyDeclaration(at.withReceiver(Set{p}), op, path.Base(p.Label.Types[0])+"."+name)
}

// lendDeclared allows for a library's function that is not declared: it may end a resource of that library's own type.
func (b *builder) lendDeclared(at invocation) {
	for i, arg := range at.args {
		if t := at.values[i].Type(); len(b.declarations) > 0 && kindOf(arg).Is(model.Session|model.AnyRows) && ssautil.TypeName(t) != nil && model.KindOf(t) == 0 {
			b.emit(at.bareEffect(model.Lend, "", arg))
		}
	}
}
