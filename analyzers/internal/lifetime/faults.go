package lifetime

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Collisions returns the first effect of each call that needs the connection while rows or a batch keep it busy,
// if what they came from is one.
func (t *Trace) Collisions() (found []effects.Effect) {
	for _, step := range t.Steps {
		if !step.Before.Any(func(s summary.State) bool { return t.SurelyOpen(s) && !s.Has(summary.Lent) }) || step.Effects.Any(t.Touches) {
			continue
		}
		if i := slices.IndexFunc(step.Effects, func(e effects.Effect) bool {
			return (e.Verb.ReachesServer() || e.Verb == model.Commit && !t.Kind.Is(model.Standard)) && !e.Runs(summary.Elsewhere) && t.sharesConnection(e)
		}); i >= 0 {
			found = append(found, step.Effects[i])
		}
	}
	return found
}

// sharesConnection reports whether an effect is on the connection that the resource came from. Work that
// joins the transaction of its context counts if it writes, for then it is made to run in one.
func (t *Trace) sharesConnection(e effects.Effect) bool {
	if source := t.From.Only(); source != nil {
		return e.Target() != nil && connection(e.Target()) == connection(source)
	}
	return (e.SQL.Access == summary.Writes || t.Access() == summary.Writes) &&
		t.From.Any(func(p *effects.Place) bool {
			return p.Label.Kind.Is(model.Session) && effects.IsFromContext(p) && e.On.Has(p)
		})
}

// connection returns the connection that a transaction runs on, as far as the function shows.
func connection(p *effects.Place) *effects.Place {
	for seen := (effects.Set{}); !seen.Has(p); { // a loop can make savepoints circular
		r := p.Label.Resource
		if r == nil || !r.Kind.Has(model.Transactional) || r.From.Only() == nil || !r.From.Only().Label.Kind.Is(model.Session) {
			break
		}
		seen, p = append(seen, p), r.From.Only()
	}
	return p
}

// LostWrites returns the returns that report success for writes that are not committed.
// Whether the transaction is then rolled back or left open makes no difference.
func (t *Trace) LostWrites() list.Of[Exit] {
	// With no Commit anywhere, "return err" is the way of success too.
	neverCommits := ssautil.ErrorIndex(t.Fn.Signature) >= 0 &&
		!t.Exits.Any(func(e Exit) bool { return e.After.Has(summary.Committed) || e.Returned })
	return t.Exits.Without(func(e Exit) bool {
		if e.Returned || !e.Before.Has(summary.Wrote) || !t.SurelyOpen(e.Before) || e.After.Has(summary.Committed|summary.Escaped) {
			return true
		}
		return !e.Succeeds() && (e.Fails() || e.Again || !neverCommits && (e.Final == paths.NonZero || !t.isErrorOfWrite(e.Cause)))
	})
}

// UndoneOnError returns the returns that report success for writes that an error has had rolled back.
func (t *Trace) UndoneOnError() list.Of[Exit] {
	return t.Exits.Without(func(e Exit) bool {
		return !e.Succeeds() || !e.Before.Has(summary.Wrote) || !e.Before.Has(summary.RolledBack) || !ssautil.IsOnError(e.At)
	})
}

// isErrorOfWrite reports whether an error is that of a write in the transaction, wrapped or not, and
// nothing has tested it. It is nil just when the write has worked:
//
//	return settle(ctx, tx, id)
func (t *Trace) isErrorOfWrite(err ssa.Value) bool {
	call, _ := ssautil.Producer(err)
	if call == nil || slices.ContainsFunc(errfate.Examiners(err), func(use ssa.Instruction) bool {
		result, computes := use.(ssa.Value)
		return computes && use.Parent() == t.Fn && !ssautil.IsError(result.Type())
	}) {
		return false
	}
	if t.writesAt(call) {
		return true
	}
	return !t.body.EffectsAt(call).Any(t.Touches) && slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool {
		if row := t.body.Places(arg).Only(); row != nil && row.Label.Resource != nil && row.Label.Resource.From.Has(t.Place) {
			return t.writesAt(row.Label.Resource.At) // its Scan has the error
		}
		return ssautil.IsError(arg.Type()) && t.isErrorOfWrite(arg)
	})
}

func (t *Trace) writesAt(instr ssa.Instruction) bool {
	return t.body.EffectsAt(instr).Any(func(e effects.Effect) bool { return t.Touches(e) && e.SQL.Access == summary.Writes })
}
