package moduleview

import (
	"cmp"
	"slices"
)

// A Declared is the verdict on one of the settings' declarations, by a package that can see the function's own.
type Declared struct {
	Name  string
	Fault string // "" if it matches a function that fits it
}

// Declared returns what is wrong with a declaration. If surely no package can see the one that it names, it returns those that there are.
func (m *Module) Declared(name string) (fault string, packages []string) {
	for _, s := range m.surveys {
		for _, d := range s.Declared {
			if d.Name == name && d.Fault == "" {
				return "", nil
			} else if d.Name == name {
				fault = cmp.Or(fault, d.Fault)
			}
		}
		packages = append(append(packages, s.Package), s.Imports...)
	}
	if fault != "" || m.partial {
		return fault, nil
	}
	return "", slices.Compact(slices.Sorted(slices.Values(packages)))
}

// Declared is [Module.Declared].
func (v *View) Declared(name string) (fault string, packages []string) {
	if m := v.ask(Question{Topic: ofDeclaration, Name: name}); m != nil {
		return m.Declared(name)
	}
	return "", nil
}
