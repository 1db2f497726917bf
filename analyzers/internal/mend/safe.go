// Package mend builds the fixes that end a resource or leave a function early,
// and holds the checks that such a fix must pass to be applied unattended.
package mend

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/escape"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// Requires is what a rule with such a fix requires.
var Requires = []*analysis.Analyzer{ownership.Analyzer, escape.Analyzer}

// An Ending is the end of one resource in the function that obtained it.
type Ending struct {
	pass  *rule.Pass
	owner *lifetime.Decl
	trace *lifetime.Trace
	reach *escape.Reach // nil if the resource was not followed
}

// NewEnding returns the means to mend a resource's end.
func NewEnding(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) Ending {
	return Ending{pass, f, t, pass.ResultOf[escape.Analyzer].(*escape.Package).Of(t)}
}

func (e Ending) name() string { return e.trace.Kind.End() }

func (e Ending) line(instr ssa.Instruction) int { return e.pass.Line(ssautil.Position(instr)) }

// risk is the one check that a resource may be ended whenever its function returns.
func (e Ending) risk() rule.Risk {
	switch t := e.trace; {
	case e.reach == nil || t.At.Parent() != t.Fn:
		return e.onEveryPath()
	case ssautil.InLoop(t.At):
		return rule.Harmful(fmt.Sprintf("move the loop's body to a function, and defer %s there", e.name()))
	}
	return rule.Worst(e.outlives(), e.runsOutOfOrder(), e.dropsServerState(), e.isInOtherHands(), e.isLent())
}

func (e Ending) onEveryPath() rule.Risk {
	if e.trace.Kind.Is(model.AnyTx) {
		return rule.Harmful("commit or roll it back on every path")
	}
	return rule.Harmful(fmt.Sprintf("call %s on every path, after its last use", e.name()))
}

// outlives finds what still needs the resource after the function has returned.
func (e Ending) outlives() rule.Risk {
	switch r := e.reach; {
	case r.Returned != nil:
		return rule.Harmful(fmt.Sprintf("what is returned on line %d may still need it, so call %s where the function fails, and leave the rest to the caller", e.line(r.Returned), e.name()))
	case r.Kept != nil:
		return rule.Harmful(fmt.Sprintf("line %d may keep it in use after the function returns, so call %s where that use ends", e.line(r.Kept), e.name()))
	case r.LeftOpen != nil:
		return rule.Harmful(fmt.Sprintf("end what line %d leaves open, then defer %s", e.line(r.LeftOpen), e.name()))
	case e.trace.Exits.Any(func(exit lifetime.Exit) bool { return exit.Returned || exit.After.Has(summary.Escaped) }):
		return e.onEveryPath()
	}
	return rule.Risk{}
}

// runsOutOfOrder finds a clean-up that must come before the new one, and would not, or the reverse.
func (e Ending) runsOutOfOrder() rule.Risk {
	for _, deferred := range e.reach.Deferred {
		if !ssautil.Dominates(e.trace.At, deferred) {
			return rule.Harmful(fmt.Sprintf("the call deferred on line %d uses it, so call %s at the end of that", e.line(deferred), e.name()))
		}
	}
	// Close reads the rows to their end, which a deferred cancel was to cut short.
	if ctx := contexts.Argument(e.trace.At.(*ssa.Call)); ctx != nil && e.trace.Kind.Is(model.AnyRows) {
		if lineage := contexts.Of(ctx); len(lineage.Cancels) > len(lineage.Deadlines) {
			return rule.Unproven("defer Close, and cancel the query before that unless its other rows come quickly")
		}
	}
	// A Rollback must not follow the Release of its connection.
	if e.trace.Kind.Is(model.AnyTx) && e.owner.Effects(e.trace.Fn).Any(func(end effects.Effect) bool {
		return end.Verb == model.Close && end.On.Meets(e.trace.From) && ssautil.Reaches(e.trace.At, ssautil.Outermost(end.Instr, e.trace.Fn))
	}) && e.trace.Exits.Any(func(exit lifetime.Exit) bool { return exit.After.Has(summary.Presumed) }) {
		return e.onEveryPath()
	}
	return rule.Risk{}
}

// dropsServerState finds a lock or a setting that the end would take away, or pass on to the pool's next user.
func (e Ending) dropsServerState() rule.Risk {
	residue, t := e.reach.Residue, e.trace
	mayBeMeant := t.Leaks().Any(func(exit lifetime.Exit) bool { return !exit.IsFailure() })
	switch {
	case t.Kind.Is(model.Borrowed|model.AnyRows) && residue.Has(sqltext.InSession):
		return rule.Harmful(fmt.Sprintf("its session has been changed, so undo that before %s, or keep the connection for as long as the change is needed", e.name()))
	case t.Kind == model.Conn && mayBeMeant && residue.Has(sqltext.InSession):
		return rule.Harmful("its session has been changed, so keep the connection in a variable while that is needed, and then close it")
	case (t.Kind.Is(model.Borrowed) || t.Kind == model.Conn && mayBeMeant) && residue.Has(sqltext.Unread):
		return rule.Unproven(fmt.Sprintf("defer %s, unless its statements leave a lock or a setting in the session", e.name()))
	case t.Kind.Is(model.AnyTx) && (mayBeMeant && (residue != 0 || len(t.From) == 0 || t.From.Any(isUnknown)) || len(t.Leaks()) > 0 && t.From.Any(isCallersSession)):
		return rule.Unproven("defer Rollback, unless the transaction is meant to go on")
	}
	return rule.Risk{}
}

// isCallersSession holds for a connection that may be in a transaction of the caller's.
func isCallersSession(p *effects.Place) bool {
	return p.Label.Kind.Is(model.Session) && p.Label.Resource == nil
}

func isUnknown(p *effects.Place) bool { return p.Label.Kind == 0 }

// isInOtherHands finds a resource that may be nil, or a wrapper that cannot be ended twice.
func (e Ending) isInOtherHands() rule.Risk {
	if e.reach.Genuine {
		return rule.Risk{}
	}
	return rule.Unproven(fmt.Sprintf("defer %s, if that is safe on whatever %s returns", e.name(), e.pass.Callee(e.trace.At)))
}

func (e Ending) follows(end effects.Effect, call ssa.Instruction) bool {
	return end.Runs(summary.InDefer) || ssautil.Reaches(call, ssautil.Outermost(end.Instr, e.trace.Fn))
}

// isLent finds unknown code that may keep the resource. It only borrows if the function goes on to end
// the resource itself, and fails wherever it does not. That says nothing of a context, which is shared freely.
func (e Ending) isLent() rule.Risk {
	ends := e.owner.Effects(e.trace.Fn).Without(func(end effects.Effect) bool { return !e.trace.EndsIn(end) || end.Runs(summary.Elsewhere) })
	leaks := e.trace.Exits.Without(func(exit lifetime.Exit) bool { return !exit.After.IsOpen() || exit.IsFailure() })
	i := slices.IndexFunc(e.reach.Lent, func(call ssa.Instruction) bool {
		call = ssautil.Outermost(call, e.trace.Fn)
		return e.trace.Kind == model.Cancel || !ends.Any(func(end effects.Effect) bool { return e.follows(end, call) }) ||
			leaks.Any(func(exit lifetime.Exit) bool { return ssautil.Reaches(call, exit.At) })
	})
	if i < 0 {
		return rule.Risk{}
	}
	return rule.Unproven(fmt.Sprintf("defer %s, if %s on line %d does not keep it in use", e.name(), e.pass.Callee(e.reach.Lent[i]), e.line(e.reach.Lent[i])))
}
