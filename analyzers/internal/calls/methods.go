package calls

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Method is what calling a method on a value of a known type runs.
type Method struct {
	Via  []string    // the embedded fields that it is promoted through
	Func *types.Func // nil if the last of those is an interface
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
		method.Via, holder = append(method.Via, field.Name()), field.Type()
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

// AbstractMethods yields the methods of this package's interfaces that may have an [Package.Implementation].
func (p *Package) AbstractMethods() iter.Seq[*types.Func] {
	return func(yield func(*types.Func) bool) {
		for iface := range p.implementations {
			if methods, ok := iface.Type().Underlying().(*types.Interface); ok {
				for method := range methods.ExplicitMethods() {
					if method.Pkg() == p.types && !yield(method) {
						return
					}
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

// findImplementations completes the record for the interfaces that the package puts nothing in itself.
func (p *Package) findImplementations(files source.Files) {
	scope := p.types.Scope()
	byMethod := map[string][]*types.TypeName{}
	var interfaces []*types.TypeName
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() || files.InTest(declared.Pos()) {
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
