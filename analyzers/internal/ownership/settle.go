package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// errorHow returns how a call's own error fares, given that it stands for the effect's.
func errorHow(instr ssa.Instruction) How {
	call, ok := instr.(ssa.CallInstruction)
	if !ok || ssautil.ErrorIndex(call.Common().Signature()) < 0 {
		return 0
	}
	return [...]How{errfate.Dropped: ErrorDropped, errfate.Observed: ErrorSwallowed, errfate.Passed: 0, errfate.Stored: ErrorStored, errfate.Propagated: ErrorReturned}[errfate.Of(call)]
}

// carried returns the qualities of an effect as its caller sees it.
func carried(inner, outer How, instr ssa.Instruction, ownsError bool) How {
	how := inner | outer
	if inner.Is(ErrorReturned) {
		how &^= ErrorReturned
		if ownsError {
			how |= errorHow(instr)
		}
	}
	if inner.Is(ErrorStored) {
		how &^= ErrorStored
		if deferred, ok := instr.(*ssa.Defer); ok && ownsError && errfate.SetsErrorTooLate(deferred) {
			how |= ErrorDropped
		}
	}
	return how
}

// settle completes the sites once the places are known.
func (f *Function) settle() {
	for instr, s := range f.sites {
		for i := range s.effects {
			s.effects[i].How = f.qualify(instr, s.effects[i])
		}
	}
	for _, fn := range f.Family {
		f.Effects(fn)
	}
	for _, s := range f.sites {
		s.runs = slices.DeleteFunc(s.runs, func(r run) bool {
			if r.how.Is(Elsewhere) {
				s.effects = append(s.effects, f.effectsOfRun(r)...)
				s.detached = append(s.detached, r.literal)
			} else {
				f.inPlace[r.literal] = append(f.inPlace[r.literal], r)
			}
			return r.how.Is(Elsewhere)
		})
	}
	for _, p := range f.roots {
		if c := p.callable; c != nil && c.literal != nil {
			c.effects = f.Effects(c.literal)
		}
		p.holdWhatItEnds()
	}
}

// qualify adds what only the surroundings of an effect tell.
func (f *Function) qualify(instr ssa.Instruction, e Effect) How {
	how := e.How
	switch {
	case e.Verb == model.Create:
		if isUnderNilCheck(instr) {
			how |= Once
		}
	case e.Verb == model.Acquire && e.Name == "Acquire" && !how.Is(Indirect) && isOnlyReleased(instr):
		how |= Probe
	case (e.Verb == model.Begin || e.Verb == model.RunTx) && f.mayCallBackInstead(instr):
		how |= Fallback
	case e.Verb == model.Close && e.Kind == model.Pool && isOnFailure(instr):
		how |= OnFailure
	}
	if _, deferred := instr.(*ssa.Defer); e.Verb.Ends() && !deferred && isNilSafe(instr) {
		how |= NilSafe
	}
	// So far ErrorSwallowed only means that the error is tested or logged.
	if how.Is(ErrorSwallowed) && e.Verb != model.Commit && e.Verb != model.Err && e.Kind != model.Batch {
		return how &^ ErrorSwallowed
	}
	if call, ok := instr.(*ssa.Call); ok && how.Is(ErrorSwallowed) && errfate.Of(call) == errfate.Observed &&
		(e.Verb == model.Err && errfate.IsLogged(call) || !f.swallows(call)) {
		how &^= ErrorSwallowed
		if ssautil.ErrorIndex(call.Parent().Signature) < 0 {
			how |= ErrorLogged
		}
	}
	return how
}

// mayCallBackInstead reports whether a function calls one of its parameters on a path that avoids
// an instruction, as a runner does that joins its caller's transaction.
func (f *Function) mayCallBackInstead(begin ssa.Instruction) bool {
	for call := range ssautil.Instructions[*ssa.Call](begin.Parent()) {
		if !call.Call.IsInvoke() && f.Places(call.Call.Value).Any(func(p *Place) bool { return p.root == p && p.origin == parameter }) &&
			call != begin && !ssautil.Reaches(begin, call) && !ssautil.Reaches(call, begin) {
			return true
		}
	}
	return false
}

// isOnlyReleased reports whether nothing but Release is called on the connection that an Acquire returns.
func isOnlyReleased(acquire ssa.Instruction) bool {
	call, ok := acquire.(*ssa.Call)
	if !ok {
		return false
	}
	conn := ssautil.Result(call, 0)
	return conn == nil || list.Of[ssa.Instruction](*conn.Referrers()).All(func(use ssa.Instruction) bool {
		release, ok := use.(ssa.CallInstruction)
		if !ok {
			return false
		}
		op, _ := model.Driver(ssautil.Callee(release))
		return op.Verb == model.Close
	})
}

// holdWhatItEnds makes a closure a holder of each resource that it may end or ping.
func (p *Place) holdWhatItEnds() {
	if p.callable == nil {
		return
	}
	for _, e := range p.callable.effects {
		switch e.Verb {
		case model.Ping:
			if !e.How.Is(InHandler) {
				link(p.child(stepEnds), e.On)
			}
		case model.Commit, model.Rollback, model.Close, model.Hijack, model.Collect, model.Next, model.Scan, model.Lend, model.Escape, model.Call, model.Invoke:
			link(p.child(stepEnds), e.On.without(func(on *Place) bool {
				return p.callable.literal != nil && on.root.owner != nil && ssautil.Encloses(p.callable.literal, on.root.owner)
			}))
		}
	}
}
