// Package poolsession reports SQL that belongs to one session and is sent through the pool.
package poolsession

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

//go:embed page.md
var page string

// Rule is the poolsession rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolsession",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

// A harm is what goes wrong, with the advice for pgx's pool and for database/sql's.
type harm struct{ what, onPool, onDB string }

var harms = map[sqltext.State]harm{
	sqltext.TxControl: {"each statement takes any connection, so there is no transaction", "; use Begin", "; use Begin"},
	sqltext.Setting: {
		"it reaches one connection and stays there for the next borrower",
		"; use RuntimeParams, or SET LOCAL in a transaction", "; put it in the connection string, or SET LOCAL in a transaction",
	},
	sqltext.LocalSetting: {what: "outside a transaction it does nothing"},
	sqltext.Subscription: {"notifications go to a connection that is back in the pool", "; Acquire one", "; take one with Conn"},
	sqltext.Lock: {
		"the lock belongs to whichever connection ran it",
		"; Acquire one, or use pg_advisory_xact_lock", "; take one with Conn, or use pg_advisory_xact_lock",
	},
}

func (h harm) on(pool model.Kind) string {
	if pool == model.DB {
		return h.what + h.onDB
	}
	return h.what + h.onPool
}

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		paired := map[sqltext.State]bool{}
		for e := range f.AllEffects {
			if harms[e.SQL.Session].what == "" || e.Settled || e.Ambiguous || paired[e.SQL.Session] || !hasSessions(pass, e) {
				continue
			}
			switch {
			case e.Kind.Is(model.AnyPool), isPoolBehindPort(pass, e):
				paired[e.SQL.Session] = e.SQL.Session == sqltext.TxControl || e.SQL.Session == sqltext.Lock
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf("%s is sent through the pool: %s", subject(e), harms[e.SQL.Session].on(e.Kind))})
			case e.SQL.Session == sqltext.Setting && outlivesPooledTx(f, e):
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: subject(e) +
					" is set without LOCAL, so it outlives the transaction and passes to the connection's next borrower"})
			}
		}
	})
}

// hasSessions rules out another database, and a DB that is held to one connection.
func hasSessions(pass *rule.Pass, e effects.Effect) bool {
	view := ownership.Of(pass).View
	kind := cmp.Or(e.Kind, wiring.KindsBehind(view, e.Instr))
	return !kind.Is(model.Standard) || ownership.IsOnPostgres(pass, kind, e.Instr.Pos()) && !wiring.Has(view, model.HasOneConn)
}

// isPoolBehindPort reports whether the module puts only pools in the interface that a statement is sent to.
// A setting stays on its connection after a transaction too.
func isPoolBehindPort(pass *rule.Pass, e effects.Effect) bool {
	if e.Kind != 0 || e.InCallee || pass.InTest(e.Instr.Pos()) || e.On.Any((*effects.Place).IsParameter) { // its callers show what they pass
		return false
	}
	kinds := wiring.KindsBehind(ownership.Of(pass).View, e.Instr)
	return kinds.Is(model.AnyPool) && (kinds&^model.AnyPool == 0 || kinds&^(model.AnyPool|model.AnyTx) == 0 && e.SQL.Session == sqltext.Setting)
}

func subject(e effects.Effect) string {
	switch e.SQL.Session {
	case sqltext.Setting:
		return "the setting " + e.SQL.Subject
	case sqltext.LocalSetting:
		return "the local setting " + e.SQL.Subject
	case sqltext.TxControl:
		return strings.ToUpper(e.SQL.Subject)
	case sqltext.Subscription:
		return "LISTEN"
	}
	return e.SQL.Subject
}

// outlivesPooledTx reports whether a SET is in a transaction of the pool, may be committed, and is not undone.
func outlivesPooledTx(f *lifetime.Decl, set effects.Effect) bool {
	if set.Target() == nil || set.Target().Label.Resource == nil {
		return false
	}
	tx := set.Target().Label.Resource
	if !tx.Kind.Is(model.AnyTx) || tx.From.Only() == nil || !tx.From.Only().Label.Kind.Is(model.AnyPool) {
		return false
	}
	for e := range f.AllEffects {
		if e.On.Has(tx.Place) && e.Instr != set.Instr && undoes(e.SQL, set.SQL) {
			return false
		}
	}
	// A Rollback undoes a SET.
	return f.Traces.Any(func(t *lifetime.Trace) bool {
		return t.Resource == tx && t.Exits.Any(func(e lifetime.Exit) bool { return !e.After.Has(summary.RolledBack) })
	})
}

// undoes reports whether another statement resets the same setting or sets it too.
func undoes(other, set summary.SQL) bool {
	return other.Session == sqltext.Reset && sqltext.Resets(other.Subject, set.Subject) || other.Session == sqltext.Setting && other.Subject == set.Subject
}
