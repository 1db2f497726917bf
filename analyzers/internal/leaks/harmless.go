package leaks

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// isHarmless reports whether a leak costs nothing, because its connection or the process is about to end.
func isHarmless(pass *rule.Pass, t *lifetime.Trace, exit lifetime.Exit) bool {
	switch {
	case pass.InTest(t.At.Pos()) && (endsWithFixture(t) || endsWithItsDB(pass, t)):
		return true
	case t.Kind.Is(model.Standard) && exit.Fails() && t.From.Only() != nil && t.From.Only().Label.Kind == model.DBTx:
		return true // the Rollback that follows closes rows
	case !exit.IsFailure() && losesWork(t, exit):
		return false
	}
	way := wayOut{pkg: ownership.Of(pass), holdsSlot: t.Kind != model.Conn && t.From.Any(func(p *effects.Place) bool { return p.Label.Kind != model.Conn })}
	if source := t.From.Only(); source != nil && source.Label.Kind == model.Conn {
		way.conn = source
	}
	return (way.closes(exit.At) || way.follows(t.Fn, exit.Fails())) && !t.Steps.Any(func(step *lifetime.Step) bool {
		return step.Instr != t.At && step.Before.Any(summary.State.IsOpen) &&
			step.Effects.Any(func(e effects.Effect) bool { return way.hangs(e) || suffers(t, e) })
	})
}

// endsWithFixture reports whether a test's callback takes a connection from a pool that is lent to it alone.
// A fixture that closed the pool would hang in every run, so it does not.
func endsWithFixture(t *lifetime.Trace) bool {
	return t.Kind == model.PoolConn && t.Direct && t.Fn.Parent() != nil && ssautil.ParamIndex(t.Fn, ssautil.Args(t.At.(ssa.CallInstruction))[0]) >= 0
}

// endsWithItsDB reports whether a test reads from a DB that it closes itself, as it does a mock. That Close waits for nothing.
func endsWithItsDB(pass *rule.Pass, t *lifetime.Trace) bool {
	return t.Kind.Is(model.DBRows|model.DBRow) && slices.ContainsFunc(ownership.Of(pass).Decls, func(f *lifetime.Decl) bool {
		return ssautil.Encloses(f.Decl, t.Fn) && f.Effects(t.Fn).Any(func(e effects.Effect) bool {
			return e.Verb == model.Close && e.Kind == model.DB && e.On.Meets(t.From)
		})
	})
}

// losesWork reports whether the missing end also loses writes, or the error of a statement that nobody reads.
func losesWork(t *lifetime.Trace, exit lifetime.Exit) bool {
	switch {
	case t.Kind.Has(model.Transactional):
		return exit.After.Has(summary.MayHaveWritten | summary.Lent)
	case t.Kind.Has(model.Cursor):
		return t.Kind == model.Rows && (t.IsDiscarded() || t.Access() == summary.Writes)
	}
	return !t.Kind.Is(model.Session)
}

// suffers reports whether the program still serves, or needs its pool, while the resource is open.
// A connection may well be kept for as long as the program runs.
func suffers(t *lifetime.Trace, e effects.Effect) bool {
	return !t.Kind.Is(model.Conn|model.Borrowed) &&
		(e.Verb == model.Serve || e.Verb == model.AwaitStop || e.Verb.ReachesServer() && !e.Kind.Is(model.Session))
}
