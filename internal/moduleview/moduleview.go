// Package moduleview is what an analyzer may know of packages that it does not import: which
// types a module puts in its interfaces, and the facts of their methods.
//
// The algorithm is variable type analysis (VTA) on a coarse graph. Each package's [Survey] gives the flows
// between holders, and a holder has the types that can reach it. The approximations:
//   - All values of a struct type share one holder for each field, and all calls of a function one for each parameter.
//   - A holder that nothing is seen to fill, as under a DI container, has whatever is put in its interface anywhere.
//   - An interface that nothing is put in has the module's types that implement it.
//   - Mocks are never counted.
package moduleview

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Targets are the methods that a call may run. One of a library's type has only its Name and Func.
type Targets struct {
	Methods  []Method
	Complete bool // it runs no other
}

// Facts are those of the packages that a module was surveyed from.
type Facts interface {
	// Fact copies an object's fact into another of its type, and reports whether there is one.
	Fact(of Object, into analysis.Fact) bool
}

// A Module is the view of one module. It is safe for concurrent use.
type Module struct {
	Facts

	// Asked, if set, is told of each question that a [View] puts, before that has its answer.
	Asked func(Question)

	programs   []string
	partial    bool
	open       []string           // see [Survey]
	digests    map[string]Digests // by package
	interfaces map[string]*Interface
	types      map[string]*Type
	having     map[Signature][]*Type
	sources    map[Holder][]Holder
	calls      func() map[CallID]*Call
	held       sync.Map // from a Holder to its contents
}

// New joins the surveys of a module's packages and of those that they import.
func New(surveys []*Survey, facts Facts) *Module {
	m := &Module{
		Facts: facts, digests: map[string]Digests{}, interfaces: map[string]*Interface{}, types: map[string]*Type{},
		having: map[Signature][]*Type{}, sources: map[Holder][]Holder{},
		calls: sync.OnceValue(func() map[CallID]*Call { return indexCalls(surveys) }),
	}
	for _, s := range surveys {
		if m.partial = m.partial || s.Partial; s.Program {
			m.programs = append(m.programs, s.Package)
		}
		m.open, m.digests[s.Package] = append(m.open, s.Open...), s.Digests
		for i := range s.Interfaces {
			m.interfaces[s.Interfaces[i].Name] = &s.Interfaces[i]
		}
		for i := range s.Types {
			t := &s.Types[i]
			m.types[t.Name] = t
			for _, method := range t.Methods {
				m.having[method.Signature] = append(m.having[method.Signature], t)
			}
		}
		for _, flow := range s.Flows {
			m.sources[flow.To] = append(m.sources[flow.To], flow.From)
		}
	}
	slices.Sort(m.programs)
	return m
}

// Targets returns what calling a method on a holder's value may run.
func (m *Module) Targets(holder Holder, name string) Targets {
	held := m.contentsOf(holder)
	targets := Targets{Complete: !held.open && len(held.types) > 0}
	for _, typeName := range held.types {
		if t := m.types[typeName]; t == nil {
			dot := strings.LastIndex(typeName, ".")
			targets.Methods = append(targets.Methods, Method{Name: name, Func: Object{typeName[:max(dot, 0)], typeName[dot+1:] + "." + name}})
		} else if i := slices.IndexFunc(t.Methods, func(method Method) bool { return method.Name == name }); i >= 0 {
			targets.Methods = append(targets.Methods, t.Methods[i])
		} else {
			targets.Complete = false
		}
	}
	return targets
}

// contents are the types that a holder may have.
type contents struct {
	types []string // sorted
	open  bool     // code that was not read may put others there
}

func (m *Module) contentsOf(holder Holder) contents {
	if known, ok := m.held.Load(holder); ok {
		return known.(contents)
	}
	var held contents
	seen := map[Holder]bool{}
	for pending := []Holder{holder}; len(pending) > 0; pending = pending[1:] {
		h := pending[0]
		if seen[h] {
			continue
		}
		seen[h], held.open = true, held.open || slices.Contains(m.open, h.Type)
		sources := slices.DeleteFunc(slices.Clone(m.sources[h]), m.isMock)
		switch iface := m.interfaces[h.Type]; {
		case h.Place != "" && len(sources) == 0:
			pending = append(pending, Holder{Type: h.Type})
		case h.Place != "":
			pending = append(pending, sources...)
		case iface == nil: // a concrete type, or a library's interface, whose values are its own affair
			held.types = append(held.types, h.Type)
		case len(sources) == 0:
			held.types, held.open = append(held.types, m.implementers(iface)...), held.open || m.partial
		default:
			pending, held.open = append(pending, sources...), held.open || m.partial
		}
	}
	slices.Sort(held.types)
	held.types = slices.Compact(held.types)
	m.held.Store(holder, held)
	return held
}

func (m *Module) isMock(h Holder) bool { return m.types[h.Type] != nil && m.types[h.Type].Mock }

// implementers leaves out the types that have all the methods only by embedding: they run no code of their own.
func (m *Module) implementers(iface *Interface) (names []string) {
	if iface.Plain {
		return nil
	}
	for _, t := range m.having[iface.Signatures[0]] {
		matching := slices.DeleteFunc(slices.Clone(t.Methods), func(method Method) bool { return !slices.Contains(iface.Signatures, method.Signature) })
		if !t.Mock && len(matching) == len(iface.Signatures) && slices.ContainsFunc(matching, func(method Method) bool { return len(method.Via) == 0 }) {
			names = append(names, t.Name)
		}
	}
	return names
}
