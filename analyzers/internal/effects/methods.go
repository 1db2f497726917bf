package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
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
	at = at.withReceiver(Set{p})
	for _, typeName := range p.Label.Types {
		method, found := b.callees.Method(b.Decl, typeName, name)
		// The methods of a tree call those of its children, which may be the same places.
		if at.own || method.Summary == nil || !b.isRepeat(at.instr, dispatched{summary: method.Summary, schedule: at.Schedule, result: model.Pick(at.results, model.First)}, at.args) {
			found = b.callMethod(at, method) && found
		}
		known = known && found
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
		b.instantiate(at, Effect{Action: summary.Action{Verb: model.Block, Name: method.Blocks}})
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

// A dispatched is a call of an interface's method, but for its arguments: through a port, or of a known type's summary.
type dispatched struct {
	holder   moduleview.Holder
	method   string
	summary  *summary.Func
	schedule summary.Schedule
	result   *Place
}

// isRepeat reports whether an instruction has made this call already, and notes that it has now.
func (b *builder) isRepeat(instr ssa.Instruction, call dispatched, args []Set) bool {
	s := b.site(instr)
	if s.followed[call].Any(func(earlier []Set) bool { return slices.EqualFunc(earlier, args, slices.Equal) }) {
		return true
	}
	if s.followed == nil {
		s.followed = map[dispatched]list.Of[[]Set]{}
	}
	s.followed[call] = append(s.followed[call], args)
	return false
}
