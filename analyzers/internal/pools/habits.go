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
	Makers         []string // the functions that call one of the driver's constructors of pools
	Several        bool     // some function gets more than one pool
	Writes         bool
	Commits        bool
	RunnerCommits  bool // some function commits the transaction that it runs a callback in
	BoundsRequests bool // some middleware gives requests a deadline
}

// HasOnePool reports whether all the pools that the program's values can be are one.
func (h Habits) HasOnePool() bool { return !h.Several && len(h.Makers) <= 1 }

func (h *Habits) merge(other Habits) {
	h.Commits = h.Commits || other.Commits
	h.Makers, h.Several = sortedUnion(h.Makers, other.Makers), h.Several || other.Several
	h.Writes, h.RunnerCommits, h.BoundsRequests = h.Writes || other.Writes, h.RunnerCommits || other.RunnerCommits, h.BoundsRequests || other.BoundsRequests
}

func (h *Habits) add(f *lifetime.Decl) {
	h.countPools(f)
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

func (h *Habits) countPools(f *lifetime.Decl) {
	made := f.Resources.Without(func(r *effects.Resource) bool { return r.Kind != model.Pool })
	for _, r := range made {
		if r.Direct {
			h.Makers = sortedUnion(h.Makers, []string{f.Decl.String()})
		}
		h.Several = h.Several || r.Place.HeldBy().Any((*effects.Place).IsElement) || r != made[0] && !AreOne(f, r, made[0])
	}
	var first ssa.Instruction
	for e := range f.AllEffects {
		if e.Verb == model.Create && e.Kind == model.Pool && !e.Under(summary.Once) {
			h.Several, first = h.Several || first != nil && first != e.Instr, e.Instr
		}
	}
}
