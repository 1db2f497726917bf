// Package poolsession reports SQL that belongs to one session and is sent through the pool.
package poolsession

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/flow"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
)

//go:embed page.md
var page string

// Rule is the poolsession rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolsession",
	Group:    rule.Bug,
	Page:     page,
	Requires: flow.Requires,
	Check:    check,
})

var harms = map[sqltext.State]string{
	sqltext.TxControl:    "each statement takes any connection, so there is no transaction; use Begin",
	sqltext.Setting:      "it reaches one connection and stays there for the next borrower; use RuntimeParams, or SET LOCAL in a transaction",
	sqltext.LocalSetting: "outside a transaction it does nothing",
	sqltext.Subscription: "notifications go to a connection that is back in the pool; Acquire one",
	sqltext.Lock:         "the lock belongs to whichever connection ran it; Acquire one, or use pg_advisory_xact_lock",
}

func check(pass *rule.Pass) {
	flow.EachFunction(pass, func(f *ownership.Function) {
		paired := map[sqltext.State]bool{}
		for e := range f.AllEffects {
			if harms[e.Session] == "" || e.How.Is(ownership.Settled|ownership.Ambiguous) || paired[e.Session] {
				continue
			}
			switch {
			case e.Kind == pgxapi.Pool:
				paired[e.Session] = e.Session == sqltext.TxControl || e.Session == sqltext.Lock
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: fmt.Sprintf("%s is sent through the pool: %s", subject(e), harms[e.Session])})
			case e.Session == sqltext.Setting && outlivesPooledTx(f, e):
				pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Message: subject(e) +
					" has no LOCAL, so it outlives the transaction and passes to the connection's next borrower"})
			}
		}
	})
}

func subject(e ownership.Effect) string {
	switch e.Session {
	case sqltext.Setting:
		return "SET " + e.Subject
	case sqltext.LocalSetting:
		return "SET LOCAL " + e.Subject
	case sqltext.TxControl:
		return strings.ToUpper(e.Subject)
	case sqltext.Subscription:
		return "LISTEN"
	}
	return e.Subject
}

// outlivesPooledTx reports whether a SET is in a transaction of the pool, may be committed, and is not undone.
func outlivesPooledTx(f *ownership.Function, set ownership.Effect) bool {
	if set.Target() == nil || set.Target().Resource() == nil {
		return false
	}
	tx := set.Target().Resource()
	if tx.Kind != pgxapi.Tx || tx.From.Only() == nil || tx.From.Only().Kind() != pgxapi.Pool {
		return false
	}
	for e := range f.AllEffects {
		if e.On.Has(tx.Place) && e.Instr != set.Instr &&
			(e.Session == sqltext.Reset && (e.Subject == set.Subject || e.Subject == "all") || e.Session == sqltext.Setting && e.Subject == set.Subject) {
			return false
		}
	}
	// A Rollback undoes a SET.
	return slices.ContainsFunc(f.Traces, func(t *ownership.Trace) bool {
		return t.Resource == tx && slices.ContainsFunc(t.Exits, func(e ownership.Exit) bool { return !e.After.Has(ownership.RolledBack) })
	})
}
