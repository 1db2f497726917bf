package calls

import (
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
)

// A Domain describes one kind of summary. Only OfBody is required.
type Domain[S any] struct {
	// OfBody summarises a function. It asks [Summaries] about its callees.
	OfBody func(*ssa.Function) S
	// Bodiless summarises this package's other objects: an interface method, a variable, a function that is not read.
	Bodiless func(types.Object) S
	// Assume stands in for another package's object that has no fact.
	Assume func(types.Object) S
	// Unknown is the summary of unknown code, and the default for the two above.
	Unknown S

	// Join makes the domain a lattice of finite height, with the zero S at the bottom. Recursion is then
	// solved to its least fixpoint. Without Join, a call back into an unfinished function is unknown code.
	Join func(S, S) S
	// Widen returns what to join to a summary at the fixpoint, for a conclusion that is drawn from an absence.
	Widen func(types.Object, S) S
}

// Summaries works out one package's summaries on first need, and so callees first. Those of
// other packages are their facts. It serves one run of one analyzer, and is no part of its result.
type Summaries[S any] struct {
	domain Domain[S]
	pass   *analysis.Pass
	calls  *Package
	log    *incomplete.Log
	asFact func(*S) analysis.Fact

	nodes   map[subject]*node[S]
	current *node[S]   // being summarised
	stale   []*node[S] // read a summary that has grown since
	fresh   []*node[S] // not yet widened
}

// A subject is an object, a function literal, or a declared function with both.
type subject struct {
	object types.Object
	body   *ssa.Function
}

func (s subject) pos() token.Pos {
	if s.body != nil {
		return s.body.Pos()
	}
	return s.object.Pos()
}

type node[S any] struct {
	subject

	summary S
	readers []*node[S]
	isStale bool
}

type fact[S any] interface {
	*S
	analysis.Fact
}

// NewSummaries needs [Analyzer] in the pass's Requires and *S in its FactTypes.
// A failure on one function goes to log, and makes that function unknown code.
func NewSummaries[S any, F fact[S]](pass *analysis.Pass, log *incomplete.Log, domain Domain[S]) *Summaries[S] {
	unknown := func(types.Object) S { return domain.Unknown }
	if domain.Bodiless == nil {
		domain.Bodiless = unknown
	}
	if domain.Assume == nil {
		domain.Assume = unknown
	}
	return &Summaries[S]{
		domain: domain, pass: pass, calls: pass.ResultOf[Analyzer].(*Package), log: log,
		asFact: func(summary *S) analysis.Fact { return F(summary) }, nodes: map[subject]*node[S]{},
	}
}

// Of returns the summary of a function, interface method or package-level variable.
// It is final, unless it is asked for on behalf of another summary in the same recursion.
func (s *Summaries[S]) Of(obj types.Object) S {
	if obj.Pkg() == s.pass.Pkg {
		fn, _ := obj.(*types.Func)
		return s.solve(subject{obj, s.calls.Body(fn)})
	}
	var imported S
	if obj.Pkg() != nil && s.pass.ImportObjectFact(obj, s.asFact(&imported)) {
		return imported
	}
	return s.domain.Assume(obj)
}

// OfCallee is [Summaries.Of] for what a call runs, which may be a literal or unknown code.
func (s *Summaries[S]) OfCallee(callee Callee) S {
	switch {
	case callee.Func != nil:
		return s.Of(callee.Func)
	case callee.Body != nil:
		return s.solve(subject{body: callee.Body})
	}
	return s.domain.Unknown
}

// Export makes a fact of an object's summary, if importers can name the object and would assume otherwise.
func (s *Summaries[S]) Export(obj types.Object) {
	if !obj.Exported() {
		return
	}
	if summary := s.Of(obj); !reflect.DeepEqual(summary, s.domain.Assume(obj)) {
		s.pass.ExportObjectFact(obj, s.asFact(&summary))
	}
}

func (s *Summaries[S]) solve(of subject) S {
	n := s.nodes[of]
	if n == nil {
		n = &node[S]{subject: of}
		s.nodes[of] = n
		if s.domain.Join == nil {
			n.summary = s.domain.Unknown // for as long as it is unfinished
			n.summary = s.summarise(n)
			return n.summary
		}
		s.fresh = append(s.fresh, n)
		s.grow(n, s.summarise(n))
	}
	if s.current == nil {
		s.settle()
	} else if last := len(n.readers) - 1; last < 0 || n.readers[last] != s.current {
		n.readers = append(n.readers, s.current)
	}
	return n.summary
}

func (s *Summaries[S]) summarise(n *node[S]) S {
	summary, caller := s.domain.Unknown, s.current
	s.current = n
	s.log.Guard(n.pos(), func() {
		if n.body != nil {
			summary = s.domain.OfBody(n.body)
		} else {
			summary = s.domain.Bodiless(n.object)
		}
	})
	s.current = caller
	return summary
}

func (s *Summaries[S]) grow(n *node[S], by S) {
	grown := s.domain.Join(n.summary, by)
	if reflect.DeepEqual(grown, n.summary) {
		return
	}
	for _, reader := range n.readers {
		if !reader.isStale {
			reader.isStale = true
			s.stale = append(s.stale, reader)
		}
	}
	n.summary, n.readers = grown, nil // each reader signs up again
}

// settle runs the fixpoint to its end.
func (s *Summaries[S]) settle() {
	for len(s.stale)+len(s.fresh) > 0 {
		for ; len(s.stale) > 0; s.stale = s.stale[1:] {
			s.stale[0].isStale = false
			s.grow(s.stale[0], s.summarise(s.stale[0]))
		}
		for _, n := range s.fresh {
			if s.domain.Widen != nil {
				s.grow(n, s.domain.Widen(n.object, n.summary))
			}
		}
		s.fresh = nil
	}
}
