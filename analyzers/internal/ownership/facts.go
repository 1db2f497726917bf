package ownership

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// exports is a package's fact. It repeats what it needs of its imports' facts,
// for vet and gopls show only those of direct imports.
type exports struct {
	Program pools.Program
	Boxed   []string // the types in its [methodSets]
}

func (*exports) AFact() {}

func (*exports) String() string { return "exports" }

// methodSets are a fact of their own, which few importers read: it changes with any method of those types.
type methodSets struct{ Sets []*summary.MethodSet }

func (*methodSets) AFact() {}

func (*methodSets) String() string { return "method sets" }

// A publisher prepares summaries for other packages.
type publisher struct {
	*summariser

	needed map[string]*summary.MethodSet // by the summaries so far; nil if nothing is known of the type
}

// publish exports the summaries that other packages can call, and the method sets that those need.
// Of a main package, only an interface can call anything.
func (s *summariser) publish() {
	p := publisher{s, map[string]*summary.MethodSet{}}
	callable := slices.AppendSeq(slices.Clone(s.graph.Refused), s.graph.AbstractMethods())
	for _, decl := range s.graph.Decls {
		callable = append(callable, ssautil.Declared(decl))
	}
	for _, fn := range callable {
		if fn != nil && fn.Exported() && !s.isTest(fn) && (s.pass.Pkg.Name() != "main" || fn.Signature().Recv() != nil) {
			does, _ := s.Summary(nil, fn)
			p.export(fn, does)
		}
	}
	for _, member := range s.graph.Decls[0].Pkg.Members {
		if variable, ok := member.(*ssa.Global); ok && model.IsModule(variable.Type()) && token.IsExported(variable.Name()) {
			p.export(variable.Object(), s.Module(nil, variable))
		}
	}
	fact, sets := &exports{Program: s.survey.Program}, new(methodSets)
	for _, name := range slices.Sorted(maps.Keys(p.needed)) {
		if p.needed[name] != nil {
			fact.Boxed, sets.Sets = append(fact.Boxed, name), append(sets.Sets, p.needed[name])
		}
	}
	if s.pass.ExportPackageFact(fact); len(sets.Sets) > 0 {
		s.pass.ExportPackageFact(sets)
	}
}

// isTest reports whether fn is one that only the go command calls.
func (s *summariser) isTest(fn *types.Func) bool {
	return s.files.InTest(fn.Pos()) && strings.HasPrefix(fn.Name(), "Test") &&
		fn.Signature().Recv() == nil && fn.Signature().Params().Len() == 1 && ssautil.IsType(fn.Signature().Params().At(0).Type(), "testing", "T")
}

func (p publisher) export(obj types.Object, does *summary.Func) {
	if does != nil {
		p.pass.ExportObjectFact(obj, p.prepare(does))
	}
}

// prepare returns a summary as other packages should see it, and notes the method sets that it needs.
func (p publisher) prepare(does *summary.Func) *summary.Func {
	prepared := *does
	for i, e := range does.Effects {
		if e.Verb == model.Create && p.survey.MakesPerMethod(e.Dropper()) { // that is reported here
			prepared.Effects = slices.Clone(prepared.Effects)
			prepared.Effects[i].Settled = true
		}
	}
	for _, node := range does.Nodes {
		for _, name := range node.Types {
			if _, seen := p.needed[name]; !seen {
				p.needed[name] = nil // its methods may mention it
				p.needed[name] = p.methodSet(name)
			}
		}
	}
	return &prepared
}

// methodSet describes a type for other packages, or returns nil if nothing is known of it.
func (p publisher) methodSet(typeName string) *summary.MethodSet {
	set := &summary.MethodSet{Type: typeName}
	if typ := p.boxed[typeName]; typ != nil {
		for selection := range types.NewMethodSet(types.NewPointer(typ.Type())).Methods() {
			method, _ := p.Method(nil, typeName, selection.Obj().Name())
			if does := method.Summary; does == nil || len(does.Nodes) > 0 || len(does.Effects) > 0 {
				set.Methods = append(set.Methods, method)
			}
		}
		slices.SortFunc(set.Methods, func(a, b summary.Method) int { return strings.Compare(a.Name, b.Name) })
	} else if imported := p.methodSets[typeName]; imported != nil {
		set.Methods = slices.Clone(imported().Methods)
	} else {
		return nil
	}
	for i, method := range set.Methods {
		if method.Summary != nil {
			set.Methods[i].Summary = p.prepare(method.Summary)
		}
	}
	return set
}
