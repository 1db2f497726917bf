package effects

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Site is what one instruction does.
type Site struct {
	Effects     list.Of[Effect] // its own, and those of the literals that it starts elsewhere
	Literals    []LiteralCall   // that it runs on the spot
	Detached    []*ssa.Function // the literals that it starts elsewhere
	Transitions []Transition
	Stores      []Store
	Expected    ssa.Value // an error that a test asserts to be there
	Refused     Set       // objects of another type than a type assertion demands
	Conditional bool      // the effects happen only where the transitions say
	Halts       bool

	dispatches int                           // through ports
	followed   map[dispatched]list.Of[[]Set] // with these arguments
	plain      map[plainEffect]bool
	searched   heap.Visited[Label] // for func values
	offered    heap.Visited[Label] // the func values that unknown code may call; one that can reach itself is followed once
}

// A plainEffect is one that callees often repeat, and whose order among the others is of no interest.
type plainEffect struct {
	summary.Circumstances

	verb    model.Verb
	access  summary.Access
	on      *Place
	context ssa.Value
}

// has reports whether a site with many effects has had a plain one already, and notes that it has now.
func (s *Site) has(e Effect) bool {
	if len(s.Effects) < manyEffects || len(e.On) != 1 || e.Name != "" || e.Text != nil || e.SQL.Session != 0 || e.Kind.Is(model.Session) ||
		e.Verb != model.Statement && e.Verb != model.Use && !e.Verb.HandsOver() {
		return false
	}
	key := plainEffect{e.Circumstances, e.Verb, e.SQL.Access, e.On[0], e.Context}
	if s.plain == nil {
		s.plain = map[plainEffect]bool{}
	}
	repeated := s.plain[key]
	s.plain[key] = true
	return repeated
}

// A LiteralCall is a function literal that an instruction runs or hands over.
type LiteralCall struct {
	summary.Circumstances

	By      ssa.Instruction
	Literal *ssa.Function
	Held    *Place              // see [Effect]
	After   int                 // the site's effects that come before it
	Direct  ssa.CallInstruction // By, if its arguments and results are the literal's
}

// A Store puts values where they may outlive the function.
type Store struct {
	Address *Place
	Values  Set
}

// A Transition says what a call does to a resource on each of the callee's paths.
type Transition struct {
	On        Set
	Value     ssa.Value // that is On, if the call names it
	Ambiguous bool      // the call may have another callee
	Kind      model.Kind
	Outcomes  []summary.Outcome
	Args      []ssa.Value // by the callee's parameter; nil where unknown
}
