package ownership

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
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
	name := pgxapi.TypeName(v.Type())
	if name == nil || name.Pkg() == nil || pgxapi.KindOf(v.Type()) != 0 {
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
	places, name := f.of(assertion.X), pgxapi.TypeName(assertion.AssertedType)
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
	return code.Callee(at.instr.(ssa.CallInstruction))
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
	obj, path, _ := types.LookupFieldOrMethod(typeName.Type(), true, typeName.Pkg(), name)
	fn, ok := obj.(*types.Func)
	if !ok {
		return Method{}
	}
	method := Method{Name: name}
	holder := typeName.Type()
	for _, index := range path[:len(path)-1] {
		field := code.Elem(holder).Underlying().(*types.Struct).Field(index)
		method.Via, holder = append(method.Via, field.Name()), field.Type()
	}
	if !types.IsInterface(holder) {
		method.Summary = p.summaryFor(caller, fn.Origin())
	}
	return method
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

// noteImplementation records that a type is put in one of this package's interfaces.
func (p *Package) noteImplementation(conversion *ssa.MakeInterface) {
	iface := pgxapi.TypeName(conversion.Type())
	if iface == nil || iface.Pkg() != p.pass.Pkg {
		return
	}
	name := pgxapi.TypeName(conversion.X.Type())
	if earlier, seen := p.implementations[iface]; seen && earlier != name {
		name = nil
	}
	p.implementations[iface] = name
}

// findImplementations completes the record for the interfaces that the package puts nothing in itself.
func (p *Package) findImplementations() {
	scope := p.pass.Pkg.Scope()
	byMethod := map[string][]*types.TypeName{}
	var interfaces []*types.TypeName
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() || p.inTestFile(declared.Pos()) {
			continue
		}
		if named := declared.Type().(*types.Named); named.TypeParams().Len() > 0 {
			continue
		} else if types.IsInterface(named) {
			interfaces = append(interfaces, declared)
		} else {
			for method := range named.Methods() {
				byMethod[method.Name()] = append(byMethod[method.Name()], declared)
			}
		}
	}
	for _, declared := range interfaces {
		iface := declared.Type().Underlying().(*types.Interface)
		// Any type may have one method by chance.
		if _, seen := p.implementations[declared]; seen || iface.NumMethods() < 2 {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(byMethod[iface.Method(0).Name()]), func(name *types.TypeName) bool {
			return !types.Implements(types.NewPointer(name.Type()), iface)
		})
		if len(candidates) == 1 {
			p.implementations[declared] = candidates[0]
		}
	}
}

// soleMethod returns what an interface's method does, if its package has
// one implementation and no other: the "type Repo interface; type repo struct" idiom.
func (p *Package) soleMethod(caller *ssa.Function, method *types.Func) *Summary {
	name := p.implementations[pgxapi.TypeName(method.Signature().Recv().Type())]
	if name == nil || name.Pkg() != p.pass.Pkg {
		return nil
	}
	if found := p.declaredMethod(caller, name, method.Name()); len(found.Via) == 0 {
		return found.Summary
	}
	return nil
}
