package shutdownmigrate

import (
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// checkServing reports the migrations that need not have ended when a server starts. Only the last
// server counts: one that starts before the migration when another waits for it answers probes.
func checkServing(pass *rule.Pass, f *lifetime.Decl, fn *ssa.Function) {
	var stages list.Of[step]
	for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
		for _, e := range f.EffectsAt(call) {
			if !e.Runs(summary.InCallback|summary.InHandler) && !e.Ambiguous && (e.Verb == model.Migrate || e.Verb == model.Serve && needsDatabase(f, e)) {
				stages = append(stages, step{e, call})
			}
		}
	}
	servers := stages.Without(func(s step) bool { return s.Verb != model.Serve })
	for _, migration := range stages {
		if migration.Verb != model.Migrate || servers.Any(func(server step) bool { return follows(f, migration, server) }) {
			continue
		}
		for _, server := range servers {
			var when string
			switch {
			case ssautil.Dominates(server.site, migration.site):
				when = "after"
			case ssautil.Reaches(migration.site, server.site):
				when = "beside"
			default:
				continue
			}
			if isGated(f, migration, server) {
				continue
			}
			pass.Report(rule.Finding{At: pass.Syntax(migration.Instr), Steps: steps.To(pass, migration.Effect), Message: fmt.Sprintf(
				"%s migrates the schema %s the start of the server on line %d, so requests can meet the old one; migrate before it listens",
				pass.Callee(migration.Instr), when, pass.Line(server.site.Pos()))})
		}
	}
}

// A step is an effect, with the function's own call that has it.
type step struct {
	effects.Effect

	site ssa.Instruction
}

// follows reports whether a server may start only once a migration has ended. A callee with both is judged by itself.
func follows(f *lifetime.Decl, migration, server step) bool {
	switch {
	case migration.site == server.site:
		return true
	case f.OwnEffects(server.site).Any(func(e effects.Effect) bool { return isWait(e) && e.Runs(summary.InGoroutine) && !e.InCallee }):
		return true // go func() { <-migrated; serve() }()
	case !ssautil.Reaches(migration.site, server.site):
		return false
	}
	return !migration.Runs(summary.InGoroutine) || f.Effects(server.site.Parent()).Any(func(e effects.Effect) bool {
		return isWait(e) && !e.Runs(summary.Elsewhere|summary.InDefer) &&
			(e.Instr == migration.site || ssautil.Between(migration.site, e.Instr, server.site))
	})
}

func isWait(e effects.Effect) bool {
	return e.Waits() && !e.Runs(summary.InHandler) && (e.Verb != model.AwaitStop || e.Ambiguous)
}

func needsDatabase(f *lifetime.Decl, server effects.Effect) bool {
	needs := server.On.Any((*effects.Place).IsShared) && pools.MayUseAny(server)
	pools.Routes(f, server).Reach(heap.Using, func(p *effects.Place) { needs = needs || p.Label.Kind == model.Pool })
	return needs
}
