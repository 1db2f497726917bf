package pools

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Habits are what a rule may have to know of the whole program that a function is part of.
type Habits struct {
	Pools, DBs     Making
	Writes         bool
	Commits        bool
	RunnerCommits  bool // some function commits the transaction that it runs a callback in
	BoundsRequests bool // some middleware gives requests a deadline
}

// A Making is how a program comes by its pools of one kind.
type Making struct {
	Makers  []string // the functions that call one of the driver's constructors
	Several bool     // some function gets more than one
}

// Of returns how the pools are made that a resource of some kind comes from.
func (h Habits) Of(kind model.Kind) Making {
	if kind.Is(model.Standard) {
		return h.DBs
	}
	return h.Pools
}

// MakesAny reports whether the program has such a pool.
func (m Making) MakesAny() bool { return m.Several || len(m.Makers) > 0 }

// MakesOne reports whether all the pools that the program's values can be are one.
func (m Making) MakesOne() bool { return !m.Several && len(m.Makers) <= 1 }

func (m Making) with(other Making) Making {
	return Making{sortedUnion(m.Makers, other.Makers), m.Several || other.Several}
}

func (h *Habits) merge(other Habits) {
	h.Commits = h.Commits || other.Commits
	h.Pools, h.DBs = h.Pools.with(other.Pools), h.DBs.with(other.DBs)
	h.Writes, h.RunnerCommits, h.BoundsRequests = h.Writes || other.Writes, h.RunnerCommits || other.RunnerCommits, h.BoundsRequests || other.BoundsRequests
}

func (h *Habits) add(f *lifetime.Decl) {
	h.Pools.count(f, model.Pool)
	h.DBs.count(f, model.DB)
	for e := range f.AllEffects {
		h.Writes, h.Commits = h.Writes || e.SQL.Access == summary.Writes, h.Commits || e.Verb == model.Commit
		h.RunnerCommits = h.RunnerCommits || e.Verb == model.RunTx ||
			e.Verb == model.Commit && f.Effects(f.Decl).Any(func(call effects.Effect) bool { return call.Verb == model.Call && len(call.Args) > 0 })
	}
	for _, fn := range f.Family {
		for call := range ssautil.Instructions[*ssa.Call](fn) {
			switch model.RequestUseOf(ssautil.Callee(call)) {
			case model.BoundsRequests:
				h.BoundsRequests = true
			case model.SetsContext:
				lineage := contexts.Of(contexts.Argument(call))
				h.BoundsRequests = h.BoundsRequests || len(lineage.Deadlines) > 0 && slices.ContainsFunc(lineage.Roots, contexts.IsOfRequest)
			}
		}
	}
}

func (m *Making) count(f *lifetime.Decl, kind model.Kind) {
	made := f.Resources.Without(func(r *effects.Resource) bool { return r.Kind != kind })
	for _, r := range made {
		if r.Direct {
			m.Makers = sortedUnion(m.Makers, []string{f.Decl.String()})
		}
		m.Several = m.Several || r.Place.HeldBy().Any((*effects.Place).IsElement) || r != made[0] && !AreOne(f, r, made[0])
	}
	var first ssa.Instruction
	for e := range f.AllEffects {
		if e.Verb == model.Create && e.Kind == kind && !e.Under(summary.Once) {
			m.Several, first = m.Several || first != nil && first != e.Instr, e.Instr
		}
	}
}
