package driver

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A factView is the facts as one package sees them while it is analysed.
type factView struct {
	run   *run
	unit  *unit
	pkg   *types.Package
	own   map[ownFact]analysis.Fact
	asked readLog
}

type ownFact struct {
	obj      types.Object // nil for the package itself
	factType reflect.Type
}

// serve gives a pass its functions for facts. As under go vet, those that
// list facts stop at the direct imports.
func (v *factView) serve(pass *analysis.Pass) {
	pass.ExportObjectFact = func(obj types.Object, fact analysis.Fact) {
		if obj.Pkg() != v.pkg {
			panic(fmt.Sprintf("a fact on %s, of another package", obj))
		}
		v.own[ownFact{obj, reflect.TypeOf(fact)}] = fact
	}
	pass.ExportPackageFact = func(fact analysis.Fact) { v.own[ownFact{nil, reflect.TypeOf(fact)}] = fact }
	pass.ImportObjectFact = func(obj types.Object, into analysis.Fact) bool {
		return copyFact(into, v.objectFact(obj, reflect.TypeOf(into)))
	}
	pass.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool {
		return copyFact(into, v.packageFact(pkg, reflect.TypeOf(into)))
	}
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		for _, pkg := range append(slices.Clone(v.pkg.Imports()), v.pkg) {
			for _, sample := range pass.Analyzer.FactTypes {
				if fact := v.packageFact(pkg, reflect.TypeOf(sample)); fact != nil {
					all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
				}
			}
		}
		return all
	}
	pass.AllObjectFacts = func() []analysis.ObjectFact { panic("AllObjectFacts is not supported: ask for each object") }
}

func copyFact(into, fact analysis.Fact) bool {
	if fact != nil {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return fact != nil
}

func (v *factView) objectFact(obj types.Object, factType reflect.Type) analysis.Fact {
	if obj.Pkg() == v.pkg {
		return v.own[ownFact{obj, factType}]
	}
	if pkg, name := objectName(obj); name != "" {
		return v.imported(pkg, name, factType)
	}
	return nil
}

func (v *factView) packageFact(pkg *types.Package, factType reflect.Type) analysis.Fact {
	if pkg == v.pkg {
		return v.own[ownFact{nil, factType}]
	}
	return v.imported(pkg, "", factType)
}

func (v *factView) imported(pkg *types.Package, name string, factType reflect.Type) analysis.Fact {
	if pkg == types.Unsafe { // no edge leads there, so its outcome may still be waiting for this core
		return nil
	}
	owner := v.run.dependency(v.unit, pkg.Path())
	if owner == nil || owner == v.unit || !owner.analysed() {
		return nil
	}
	key := v.run.suite.keyOf(name, factType)
	v.asked.note(owner, key)
	return owner.fact(key)
}

func (u *unit) fact(key factKey) analysis.Fact {
	set, err := u.facts()
	if err != nil {
		panic(fmt.Sprintf("reading the facts of %s: %v", u.Path, err))
	}
	return set[key]
}

func (s *suite) keyOf(name string, factType reflect.Type) factKey {
	return factKey{name, slices.Index(s.factTypes, factType)}
}

// exportable returns the package's facts that another package can ask for.
func (v *factView) exportable() factSet {
	set := factSet{}
	for own, fact := range v.own {
		if own.obj == nil {
			set[v.run.suite.keyOf("", own.factType)] = fact
		} else if _, name := objectName(own.obj); name != "" {
			set[v.run.suite.keyOf(name, own.factType)] = fact
		}
	}
	return set
}
