package leaks

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

// Collisions is [lifetime.Trace.Collisions] for a resource that is known to come from one connection of PostgreSQL's.
func Collisions(pass *rule.Pass, t *lifetime.Trace) []effects.Effect {
	if t.IsBorrowed() {
		return nil
	}
	found := t.Collisions()
	if found == nil || !t.From.Any(effects.Is(model.Session)) && !isOnSessionPort(pass, t) || !ownership.IsOnPostgres(pass, t.Kind, t.At.Pos()) {
		return nil
	}
	return found
}

// isOnSessionPort reports whether the module puts only transactions and connections in the interface that a resource comes from.
func isOnSessionPort(pass *rule.Pass, t *lifetime.Trace) bool {
	if !t.Direct || pass.InTest(t.At.Pos()) || t.From.Only() == nil || t.From.Only().Label.Kind != 0 {
		return false
	}
	behind := wiring.KindsBehind(ownership.Of(pass).View, t.At)
	return behind != 0 && behind&^model.Session == 0
}
