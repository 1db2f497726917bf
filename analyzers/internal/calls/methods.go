package calls

import (
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Method is what calling a method on a value of a known type runs.
type Method struct {
	Via    []string          // the embedded fields that it is promoted through
	Func   *types.Func       // nil if the last of those is an interface
	Holder moduleview.Holder // that interface
}

// MethodOf resolves a method of a named type or of a pointer to it.
func MethodOf(typ *types.TypeName, name string) (Method, bool) {
	obj, path, _ := types.LookupFieldOrMethod(typ.Type(), true, typ.Pkg(), name)
	fn, ok := obj.(*types.Func)
	if !ok {
		return Method{}, false
	}
	var method Method
	holder := typ.Type()
	for _, index := range path[:len(path)-1] {
		field := ssautil.Elem(holder).Underlying().(*types.Struct).Field(index)
		if types.IsInterface(field.Type()) {
			method.Holder = FieldHolder(holder, field)
		}
		if holder = field.Type(); !model.IsWrapped(field) {
			method.Via = append(method.Via, field.Name())
		}
	}
	if !types.IsInterface(holder) {
		method.Func = fn.Origin()
	}
	return method, true
}

// Implementation returns what a method of one of this package's interfaces runs, if the package
// has one implementation and no other: the "type Repo interface; type repo struct" idiom.
func (p *Package) Implementation(abstract *types.Func) *types.Func {
	recv := abstract.Signature().Recv()
	if recv == nil {
		return nil
	}
	typ := p.implementations[ssautil.TypeName(recv.Type())]
	if typ == nil || typ.Pkg() != p.types {
		return nil
	}
	if method, _ := MethodOf(typ, abstract.Name()); len(method.Via) == 0 {
		return method.Func
	}
	return nil
}

// Implementations returns what an interface method runs for each of this package's types that has the interface's methods.
func (p *Package) Implementations(abstract *types.Func) (methods []*types.Func) {
	for _, method := range p.candidates(abstract.Signature().Recv().Type(), abstract) {
		methods = append(methods, method.Obj().(*types.Func).Origin())
	}
	return methods
}

func (p *Package) candidates(iface types.Type, abstract *types.Func) list.Of[*types.Selection] {
	return list.Of[*types.Selection](p.methods[abstract.Id()]).Without(func(method *types.Selection) bool {
		return !p.implements(method.Recv(), iface.Underlying().(*types.Interface))
	})
}

// implements remembers its answers: each takes time in the square of the methods, and is wanted for each method.
func (p *Package) implements(t types.Type, iface *types.Interface) bool {
	key := [2]types.Type{t, iface}
	answer, known := p.satisfied.Load(key)
	if !known {
		answer, _ = p.satisfied.LoadOrStore(key, types.Implements(t, iface))
	}
	return answer.(bool)
}

// AbstractMethods yields the methods that this package's interfaces declare, tests aside.
func (p *Package) AbstractMethods() iter.Seq[*types.Func] {
	return func(yield func(*types.Func) bool) {
		for _, iface := range p.interfaces {
			for method := range iface.Type().Underlying().(*types.Interface).ExplicitMethods() {
				if method.Pkg() == p.types && !yield(method) {
					return
				}
			}
		}
	}
}

// noteImplementation records that a type is put in one of this package's interfaces.
func (p *Package) noteImplementation(conversion *ssa.MakeInterface) {
	iface := ssautil.TypeName(conversion.Type())
	if iface == nil || iface.Pkg() != p.types {
		return
	}
	name := ssautil.TypeName(conversion.X.Type())
	if earlier, seen := p.implementations[iface]; seen && earlier != name {
		name = nil
	}
	p.implementations[iface] = name
}

func (p *Package) indexTypes(files source.Files) {
	scope := p.types.Scope()
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || files.InTest(declared.Pos()) {
			continue
		}
		if types.IsInterface(declared.Type()) {
			p.interfaces = append(p.interfaces, declared)
		} else if !declared.IsAlias() && !isGeneric(declared) {
			for method := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
				p.methods[method.Obj().Id()] = append(p.methods[method.Obj().Id()], method)
			}
		}
	}
}

func isGeneric(declared *types.TypeName) bool {
	return declared.Type().(*types.Named).TypeParams().Len() > 0
}

// findImplementations completes the record for the interfaces that the package puts nothing in itself.
func (p *Package) findImplementations() {
	for _, declared := range p.interfaces {
		iface := declared.Type().Underlying().(*types.Interface)
		// Any type may have one method by chance.
		if _, seen := p.implementations[declared]; seen || iface.NumMethods() < 2 || declared.IsAlias() || isGeneric(declared) {
			continue
		}
		isPromoted := func(method *types.Selection) bool { return len(method.Index()) > 1 }
		if own := p.candidates(iface, iface.Method(0)).Without(isPromoted); len(own) == 1 {
			p.implementations[declared] = ssautil.TypeName(own[0].Recv())
		}
	}
}
