package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// errorHow returns how a call's own error fares, given that it stands for the effect's.
func errorHow(instr ssa.Instruction) How {
	call, ok := instr.(ssa.CallInstruction)
	if !ok || code.ErrorIndex(call.Common().Signature()) < 0 {
		return 0
	}
	return [...]How{code.Dropped: ErrorDropped, code.Observed: ErrorSwallowed, code.Passed: 0, code.Stored: ErrorStored, code.Propagated: ErrorReturned}[code.FateOf(call)]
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
		if deferred, ok := instr.(*ssa.Defer); ok && ownsError && code.SetsErrorTooLate(deferred) {
			how |= ErrorDropped
		}
	}
	return how
}

// reportsErrors says whether the rules ask what became of a verb's error.
func reportsErrors(verb pgxapi.Verb) bool {
	switch verb {
	case pgxapi.Ping, pgxapi.Acquire, pgxapi.Commit, pgxapi.Close, pgxapi.Err, Invoke, Call:
		return true
	}
	return false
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
	case e.Verb == pgxapi.Create:
		if isUnderNilCheck(instr) {
			how |= Once
		}
	case e.Verb == pgxapi.Acquire && e.Name == "Acquire" && !how.Is(Indirect) && isOnlyReleased(instr):
		how |= Probe
	case (e.Verb == pgxapi.Begin || e.Verb == pgxapi.RunTx) && f.mayCallBackInstead(instr):
		how |= Fallback
	case e.Verb == pgxapi.Close && e.Kind == pgxapi.Pool && isOnFailure(instr):
		how |= OnFailure
	}
	if _, deferred := instr.(*ssa.Defer); e.Verb.Ends() && !deferred && isNilSafe(instr) {
		how |= NilSafe
	}
	// So far ErrorSwallowed only means that the error is tested or logged.
	if how.Is(ErrorSwallowed) && e.Verb != pgxapi.Commit && e.Verb != pgxapi.Err && e.Kind != pgxapi.Batch {
		return how &^ ErrorSwallowed
	}
	if call, ok := instr.(*ssa.Call); ok && how.Is(ErrorSwallowed) && code.FateOf(call) == code.Observed &&
		(e.Verb == pgxapi.Err && code.IsLogged(call) || !f.swallows(call)) {
		how &^= ErrorSwallowed
		if code.ErrorIndex(call.Parent().Signature) < 0 {
			how |= ErrorLogged
		}
	}
	return how
}

// mayCallBackInstead reports whether a function calls one of its parameters on a path that avoids
// an instruction, as a runner does that joins its caller's transaction.
func (f *Function) mayCallBackInstead(begin ssa.Instruction) bool {
	for call := range code.Instructions[*ssa.Call](begin.Parent()) {
		if !call.Call.IsInvoke() && f.Places(call.Call.Value).Any(func(p *Place) bool { return p.root == p && p.origin == parameter }) &&
			call != begin && !code.Reaches(begin, call) && !code.Reaches(call, begin) {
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
	conn := code.Result(call, 0)
	return conn == nil || List[ssa.Instruction](*conn.Referrers()).All(func(use ssa.Instruction) bool {
		release, ok := use.(ssa.CallInstruction)
		if !ok {
			return false
		}
		op, _ := pgxapi.Lookup(code.Callee(release))
		return op.Verb == pgxapi.Close
	})
}

// holdWhatItEnds makes a closure a holder of each resource that it may end or ping.
func (p *Place) holdWhatItEnds() {
	if p.callable == nil {
		return
	}
	for _, e := range p.callable.effects {
		switch e.Verb {
		case pgxapi.Ping:
			if !e.How.Is(InHandler) {
				link(p.child(stepEnds), e.On)
			}
		case pgxapi.Commit, pgxapi.Rollback, pgxapi.Close, pgxapi.Hijack, pgxapi.Collect, pgxapi.Next, pgxapi.Scan, Lend, Escape, Call, Invoke:
			link(p.child(stepEnds), e.On.without(func(on *Place) bool {
				return p.callable.literal != nil && on.root.owner != nil && code.Encloses(p.callable.literal, on.root.owner)
			}))
		}
	}
}
