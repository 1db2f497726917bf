package ownership

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A MethodSet is what the methods of a type do. It travels with each summary
// that puts the type in an interface, for the caller may be unable to name the type.
type MethodSet struct {
	Type    string
	Methods []Method // sorted by name; those that do nothing are left out
}

// A Method is one method of a type.
type Method struct {
	Name    string
	Via     []string // the embedded fields that it is promoted through
	Summary *Summary // nil if it is an embedded interface's or pgx's, or is not followed
}

// box returns the places of a value that is put in an interface, and notes its type on them.
func (f *Function) box(v ssa.Value) Set {
	places := f.of(v)
	name := ssautil.TypeName(v.Type())
	if name == nil || name.Pkg() == nil || model.KindOf(v.Type()) != 0 {
		return places
	}
	if _, isFunc := v.Type().Underlying().(*types.Signature); isFunc || types.IsInterface(v.Type()) {
		return places
	}
	key := typeKey(name)
	if _, known := f.pkg.boxedTypes[key]; !known {
		f.pkg.boxedTypes[key] = name
	}
	for _, p := range places {
		p.box(key)
	}
	return places
}

func (p *Place) box(typeName string) {
	if !slices.Contains(p.boxed, typeName) {
		p.boxed = append(slices.Clip(p.boxed), typeName)
	}
}

// unbox returns the places that may pass a type assertion.
func (f *Function) unbox(assertion *ssa.TypeAssert) Set {
	places, name := f.of(assertion.X), ssautil.TypeName(assertion.AssertedType)
	if name == nil || name.Pkg() == nil || types.IsInterface(assertion.AssertedType) {
		return places
	}
	return places.without(func(p *Place) bool {
		return p.root.origin == local && len(p.boxed) > 0 && !slices.Contains(p.boxed, typeKey(name))
	})
}

func typeKey(name *types.TypeName) string { return name.Pkg().Path() + "." + name.Name() }

// callBoxed calls a method on a place whose type is known, and reports whether it is.
func (f *Function) callBoxed(at invocation, p *Place, name string) bool {
	if p.callable != nil {
		f.callValue(at.handing(Maybe), Set{p}) // an adapter such as http.HandlerFunc
		return true
	}
	known := len(p.boxed) > 0
	for _, typeName := range p.boxed {
		method, found := f.pkg.method(f.Decl, typeName, name)
		known = known && found
		receiver := Set{p}
		for _, field := range method.Via {
			receiver = contents(fields(receiver, field))
		}
		switch {
		case method.Summary != nil:
			f.apply(at.withReceiver(receiver), method.Summary)
		case len(method.Via) > 0:
			f.invoke(at.withReceiver(receiver), name, declaredBy(at))
		case method.Name != "":
			known = false
		}
	}
	return known
}

func declaredBy(at invocation) *types.Func {
	if !at.own || !isInvoke(at.instr) {
		return nil
	}
	return ssautil.Callee(at.instr.(ssa.CallInstruction))
}

// method returns a type's method, which has no name if it does nothing, and whether the type is known.
func (p *Package) method(caller *ssa.Function, typeName, name string) (Method, bool) {
	if declared := p.boxedTypes[typeName]; declared != nil {
		return p.declaredMethod(caller, declared, name), true
	}
	set := p.methodSets[typeName]
	if set == nil {
		return Method{}, false
	}
	if i, found := slices.BinarySearchFunc(set.Methods, name, func(m Method, name string) int { return strings.Compare(m.Name, name) }); found {
		return set.Methods[i], true
	}
	return Method{}, true
}

func (p *Package) declaredMethod(caller *ssa.Function, typeName *types.TypeName, name string) Method {
	method, ok := calls.MethodOf(typeName, name)
	if !ok {
		return Method{}
	}
	return Method{Name: name, Via: method.Via, Summary: p.summaryFor(caller, method.Func)}
}

// methodSet describes a type for other packages, or returns nil if nothing is known of it.
func (p *Package) methodSet(typeName string) *MethodSet {
	declared := p.boxedTypes[typeName]
	if declared == nil {
		return p.methodSets[typeName]
	}
	set := &MethodSet{Type: typeName}
	for selection := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
		method := p.declaredMethod(nil, declared, selection.Obj().Name())
		if s := method.Summary; s == nil || len(s.Nodes) > 0 || len(s.Effects) > 0 {
			set.Methods = append(set.Methods, method)
		}
	}
	slices.SortFunc(set.Methods, func(a, b Method) int { return strings.Compare(a.Name, b.Name) })
	return set
}

// soleMethod returns what an interface's method does, if its package has one implementation.
func (p *Package) soleMethod(caller *ssa.Function, method *types.Func) *Summary {
	return p.summaryFor(caller, p.calls.Implementation(method))
}
