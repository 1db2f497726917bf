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
	droppers map[string]bool                 // the methods that make a pool and drop it, as others of their type do
}

// NewSurvey looks at a package's declarations, tests aside, and adds what its imports do.
func NewSurvey(decls []*lifetime.Decl, graph *calls.Package, imported []Program) *Survey {
	s := &Survey{built: map[*types.TypeName]effects.Set{}, droppers: map[string]bool{}}
	byType := map[*types.TypeName][]string{}
	for _, program := range imported {
		s.Program.merge(program)
	}
	if graph.Damaged { // what is not read may do it all
		s.Program.merge(Program{
			Ping: Usage{Runs: true}, Close: Usage{Runs: true}, RunList: Usage{Runs: true},
			Habits: Habits{Pools: Making{Several: true}, DBs: Making{Several: true}, RunnerCommits: true, BoundsRequests: true},
		})
	}
	for _, f := range decls {
		if graph.Own {
			s.Program.add(f, graph)
		}
		s.noteStructs(f)
		if typ := dropperType(f); typ != nil {
			byType[typ] = append(byType[typ], f.Decl.String())
		}
	}
	for _, f := range decls {
		if graph.Own {
			s.Program.noteMentions(f)
		}
	}
	for _, methods := range byType {
		for _, method := range methods {
			s.droppers[method] = len(methods) > 1
		}
	}
	return s
}

// MakesPerMethod reports whether a method of this package is one of several of its type that each make and drop a pool.
func (s *Survey) MakesPerMethod(method string) bool { return s.droppers[method] }
