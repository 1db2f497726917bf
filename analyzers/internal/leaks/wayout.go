package leaks

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A wayOut asks whether a resource is on its way out when a function leaks it: the process ends, or its connection is closed.
type wayOut struct {
	pkg       *ownership.Package
	holdsSlot bool           // the resource may keep one of a pool's connections
	conn      *effects.Place // the single connection that it is on, in the function that is asked about; or nil
	depth     int            // of the callers that have been asked
}

// maxCallers bounds the chain of calls from main, which recursion makes endless.
const maxCallers = 4

// hangs reports whether an effect would wait for the resource for ever.
func (w wayOut) hangs(e effects.Effect) bool {
	return w.holdsSlot && e.Verb == model.Close && e.Kind == model.Pool
}

// follows reports whether the way out is all that follows when fn returns, or when it fails.
func (w wayOut) follows(fn *ssa.Function, fails bool) bool {
	if ssautil.IsMain(fn) || model.IsCommand(fn) && !w.pkg.Calls.IsCalled(fn) {
		return true
	}
	sites, complete := w.pkg.Calls.Callers(fn)
	return complete && w.depth < maxCallers && !slices.ContainsFunc(sites, func(site ssa.CallInstruction) bool {
		call, ok := site.(*ssa.Call)
		caller := w.pkg.DeclOf(site.Parent())
		if !ok || caller == nil {
			return true
		}
		outer := w
		outer.depth, outer.conn = w.depth+1, nil
		if w.conn != nil && w.conn.IsParameter() {
			outer.conn = caller.Places(call.Call.Args[w.conn.Index()]).Only()
		}
		return !outer.closes(call) && !outer.follows(call.Parent(), fails && ssautil.ErrorIndex(call.Parent().Signature) >= 0) ||
			w.goesOn(caller.Body, call, fails)
	})
}

// closes reports whether the connection's Close has been deferred, or is over, wherever an instruction runs.
func (w wayOut) closes(at ssa.Instruction) bool {
	if w.conn == nil {
		return false
	}
	f := w.pkg.DeclOf(at.Parent())
	for call := range ssautil.Instructions[ssa.CallInstruction](at.Parent()) {
		if f.EffectsAt(call).Any(func(e effects.Effect) bool {
			return e.Verb == model.Close && e.Target() == w.conn && !e.Runs(summary.Elsewhere)
		}) &&
			ssautil.Dominates(call, at) {
			return true
		}
	}
	return false
}

// goesOn reports whether a function may do more than clean up and print after a call.
func (w wayOut) goesOn(caller *effects.Body, call *ssa.Call, fails bool) (more bool) {
	const during, after = 1, 2
	automaton := effects.Automaton{
		At: func(state uint64, instr ssa.Instruction) uint64 {
			more = more || state != 0 && (instr == ssa.Instruction(call) || waits(instr))
			switch {
			case instr == ssa.Instruction(call):
				return during
			case state == during:
				return after
			}
			return state
		},
		Next: func(state uint64, _ ssa.Instruction, e effects.Effect) uint64 {
			cleansUp := e.Verb.Ends() || e.Verb.HandsOver() || e.Runs(summary.InDefer)
			more = more || state == after && (w.hangs(e) || !cleansUp)
			return state
		},
	}
	if fails {
		automaton.Fails = call
	}
	var gaps incomplete.Log // a walk that gives up only lets the finding stand
	return !caller.Run(call.Parent(), &gaps, automaton) || more
}

func waits(instr ssa.Instruction) bool {
	_, selects := instr.(*ssa.Select)
	receive, ok := instr.(*ssa.UnOp)
	return selects || ok && receive.Op == token.ARROW
}
