package moduleview

import (
	"slices"
	"strings"
)

// connect gives each holder its sources. Those in a package that no program is built from, such as
// one of fakes, count only for a holder that has no others, and then only if they are no mocks.
func (m *Module) connect(surveys []*Survey) {
	linked := linkedInto(m.programs, surveys)
	spare := map[Holder][]Holder{}
	for _, s := range surveys {
		for _, flow := range s.Flows {
			if linked[s.Package] {
				m.sources[flow.To] = append(m.sources[flow.To], flow.From)
			} else if !m.isMock(flow.From) {
				spare[flow.To] = append(spare[flow.To], flow.From)
			}
		}
	}
	for holder, sources := range spare {
		if m.sources[holder] == nil {
			m.sources[holder] = sources
		}
	}
}

func linkedInto(programs []string, surveys []*Survey) map[string]bool {
	imports := map[string][]string{}
	for _, s := range surveys {
		imports[s.Package] = s.Imports
	}
	linked := map[string]bool{}
	for pending := slices.Clone(programs); len(pending) > 0; pending = pending[1:] {
		if !linked[pending[0]] {
			linked[pending[0]], pending = true, append(pending, imports[pending[0]]...)
		}
	}
	return linked
}

func (m *Module) indexPrograms() map[string][]string {
	programs := map[string][]string{}
	for _, program := range m.programs {
		for pkg := range linkedInto([]string{program}, m.surveys) {
			programs[pkg] = append(programs[pkg], program)
		}
	}
	return programs
}

// contents are the types that a holder may have.
type contents struct {
	types  []string // sorted
	open   bool     // code that was not read may put others there
	merged bool     // with those of other holders of the interface
}

func (m *Module) contentsOf(holder Holder) contents { return m.held.of(holder, m.findContents) }

func (m *Module) findContents(holder Holder) contents {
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
		case h.Place != "" && len(m.sources[h]) == 0:
			pending = append(pending, Holder{Type: h.Type})
		case h.Place != "": // what passes for a mock is at work if the program puts it here
			pending, held.open = append(pending, sources...), held.open || len(sources) < len(m.sources[h])
			held.merged = held.merged || m.isInDecorator(h)
		case iface == nil: // a concrete type, or a library's interface, whose values are its own affair
			held.types = append(held.types, h.Type)
		default:
			pending, held.open, held.merged = append(pending, sources...), held.open || m.partial, true
			if len(sources) == 0 || slices.Contains(m.asserted, h.Type) {
				held.types, held.open = append(held.types, m.implementers(iface)...), held.open || iface.Plain
			}
		}
	}
	slices.Sort(held.types)
	held.types = slices.Compact(held.types)
	return held
}

// isInDecorator reports whether a holder is a field of a type that is itself put in the holder's interface.
// Each of its instances may wrap another implementation.
func (m *Module) isInDecorator(h Holder) bool {
	return slices.Contains(m.sources[Holder{Type: h.Type}], Holder{Type: h.Place[:max(0, strings.LastIndex(h.Place, "."))]})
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
