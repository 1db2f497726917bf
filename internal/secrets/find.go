package secrets

import (
	"fmt"
	"path/filepath"

	"github.com/pgxlint/pgxlint/internal/dsn"
)

// Places holds where the passwords are, by file.
type Places map[string][]dsn.Range

// Mask returns a file's content with an asterisk for each byte of a password.
func (p Places) Mask(path string, content []byte) []byte { return dsn.Mask(content, p[path]) }

// A Flow is the graph of the package in a directory.
type Flow struct {
	Dir   string
	Graph Graph
}

// Find returns the passwords in the packages of a program.
func Find(flows []Flow) (Places, error) {
	graphs := make([]*graph, len(flows))
	for i := range flows {
		var err error
		if graphs[i], err = flows[i].Graph.decode(); err != nil {
			return nil, fmt.Errorf("looking for passwords: %w", err)
		}
	}
	s := newSlice(graphs)
	s.visit(step{goal: goal{root, password}})

	places := Places{}
	for i, g := range graphs {
		for _, l := range g.Literals {
			if s.reached[goal{l.Node, l.Role}] {
				path := filepath.Join(flows[i].Dir, g.Files[l.File])
				places[path] = append(places[path], dsn.Range{Start: l.Start, End: l.End})
			}
		}
	}
	return places, nil
}

// A goal is a node in a role.
type goal struct {
	node node
	role role
}

// A step is a goal, met on the way back from a function's output, or else with none.
type step struct {
	goal
	output goal
}

// A caller is a call that uses a function's output, on the way back from an output of its own.
type caller struct {
	call   node
	output goal
}

// A slice is the walk. It enters a function once for each output, and leaves it only by the calls
// that use that output: one getenv helper serves the host as well as the password.
type slice struct {
	sources   map[node]*edge      // the first of each list
	arguments map[[2]node][]*edge // by parameter and call, of the inputs
	visited   map[step]bool
	reached   map[goal]bool
	callers   map[goal][]caller // by output
	inputs    map[goal][]goal   // the parameters that an output depends on
}

func newSlice(graphs []*graph) *slice {
	size := 0
	for _, g := range graphs {
		size += len(g.Edges)
	}
	sources := make(map[node]*edge, size)
	for _, g := range graphs {
		for i := range g.Edges {
			e := &g.Edges[i]
			e.next, sources[e.To] = sources[e.To], e
		}
	}
	return &slice{
		sources: sources, arguments: map[[2]node][]*edge{}, visited: map[step]bool{}, reached: map[goal]bool{},
		callers: map[goal][]caller{}, inputs: map[goal][]goal{},
	}
}

func (s *slice) visit(at step) {
	if at.node.isShared() {
		at.output = goal{}
	}
	if s.visited[at] {
		return
	}
	s.visited[at], s.reached[at.goal] = true, true
	isInput := at.node.inSignatureOf(at.output.node)
	for e := s.sources[at.node]; e != nil; e = e.next {
		switch {
		case e.Call == none:
			s.follow(e, at.role, at.output)
		case e.Returns:
			s.enter(goal{e.From, at.role}, caller{e.Call, at.output})
		case isInput:
			key := [2]node{e.To, e.Call}
			s.arguments[key] = append(s.arguments[key], e)
		default:
			s.follow(e, at.role, goal{})
		}
	}
	if isInput {
		s.inputs[at.output] = append(s.inputs[at.output], at.goal)
		for _, c := range s.callers[at.output] {
			s.leave(at.goal, c)
		}
	}
}

func (s *slice) follow(e *edge, of role, output goal) {
	for source := range roles {
		if e.Passage&pass(of, source) != 0 {
			s.visit(step{goal{e.From, source}, output})
		}
	}
}

func (s *slice) enter(output goal, c caller) {
	s.callers[output] = append(s.callers[output], c)
	for _, input := range s.inputs[output] {
		s.leave(input, c)
	}
	s.visit(step{output, output})
}

func (s *slice) leave(input goal, c caller) {
	for _, e := range s.arguments[[2]node{input.node, c.call}] {
		s.follow(e, input.role, c.output)
	}
}
