package pools

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
)

// A Survey is what is known of the pools of a package as a whole. It never changes.
type Survey struct {
	Program Program

	built    map[*types.TypeName]effects.Set // the structs that the package fills in
	droppers map[string]int                  // by type, the methods that make a pool and drop it
}

// NewSurvey looks at a package's declarations, tests aside, and adds what its imports do.
func NewSurvey(decls []*lifetime.Decl, graph *calls.Package, imported []Program) *Survey {
	s := &Survey{built: map[*types.TypeName]effects.Set{}, droppers: map[string]int{}}
	for _, program := range imported {
		s.Program.merge(program)
	}
	if graph.Damaged { // what is not read may do it all
		s.Program.merge(Program{Ping: Usage{Runs: true}, Close: Usage{Runs: true}, RunList: Usage{Runs: true}})
	}
	for _, f := range decls {
		if graph.Own {
			s.Program.add(f, graph)
		}
		s.noteStructs(f)
		if f.Resources.Any(func(r *effects.Resource) bool { return Drops(f, r) }) && MethodOf(f) != "" {
			s.droppers[MethodOf(f)]++
		}
	}
	return s
}

// MakesPerMethod reports whether two or more methods of a type of this package each make and drop a pool.
func (s *Survey) MakesPerMethod(typeName string) bool { return s.droppers[typeName] > 1 }
