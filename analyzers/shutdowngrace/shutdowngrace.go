// Package shutdowngrace reports work that a stop would cut short, and a stop that may never end.
package shutdowngrace

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/stops"
)

//go:embed page.md
var page string

// Rule is the shutdowngrace rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdowngrace",
	Group:    rule.Strict,
	InGuide:  true,
	Page:     page,
	Requires: stops.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	for _, decl := range stops.Of(pass).Decls {
		pass.Visit(decl.Function, func() {
			for _, site := range decl.Sites {
				switch site.Verb {
				case stops.Drains:
					checkDeadline(pass, decl, site)
				case stops.Schedules:
					checkJob(pass, site)
				}
			}
		})
	}
	if pass.Pkg.Name() == "main" {
		checkSignals(pass)
	}
	w := &workers{pass: pass, byStatement: map[route.Route]*rule.Finding{}}
	ownership.EachDecl(pass, w.check)
	for _, f := range w.unawaited {
		pass.Report(*f)
	}
}

// checkSignals reports a program once: where main comes to serve, or else where its package does.
func checkSignals(pass *rule.Pass) {
	pkg := stops.Of(pass)
	if pkg.Program.Signals&(stops.Interrupt|stops.Terminate) != 0 || slices.ContainsFunc(pkg.Decls, mayDrainOnSignal) {
		return
	}
	var server *stops.Site
	for _, decl := range pkg.Decls {
		i := slices.IndexFunc(decl.Sites, func(s stops.Site) bool { return s.Verb == stops.Serves && !s.Settled && stops.IsService(s) })
		if i >= 0 && (server == nil || ssautil.IsMain(decl.Function)) {
			server = &decl.Sites[i]
		}
	}
	if server != nil && len(stops.Programs(pass)) > 0 {
		pass.Report(rule.Finding{At: pass.Syntax(server.Instr), Steps: pkg.Calls(pass, *server), Message: pass.Callee(server.Instr) +
			" serves in a program that takes no stop signal to drain it, so each deployment cuts off the requests in flight; " +
			"wait for signal.NotifyContext, then drain the server"})
	}
}

// mayDrainOnSignal reports whether a library may start a declaration's drain: through a hook, a context or a channel.
func mayDrainOnSignal(decl stops.Decl) bool {
	return decl.Sites.Any(func(drain stops.Site) bool {
		if drain.Verb != stops.Drains {
			return false
		}
		if stop, ok := decl.StopBefore(drain); ok && stop.Context.Value() != nil {
			return !stop.Context.IsParameter() && !contexts.Of(stop.Context.Value()).RootedIn(model.Background)
		}
		return !drain.IsDeferred() || decl.Sites.Any(stops.Is(stops.Waits))
	})
}

func checkDeadline(pass *rule.Pass, decl stops.Decl, drain stops.Site) {
	if drain.Settled || drain.Context.Bounded || !isUnbounded(decl, drain) || decl.HasTimer {
		return
	}
	if _, cause := decl.DoneContext(drain); cause != nil || len(stops.Programs(pass)) == 0 {
		return
	}

	pass.Report(rule.Finding{At: pass.Syntax(drain.Instr), Steps: stops.Of(pass).Calls(pass, drain), Message: pass.Callee(drain.Instr) +
		" drains the server with no deadline, so one slow request holds up the stop until the process is killed; " +
		"give up after less than the grace period"})
}

// isUnbounded judges a drain that takes no context only after the stop signal, for any other's caller may have a timer.
func isUnbounded(decl stops.Decl, drain stops.Site) bool {
	if drain.Context.IsZero() {
		_, stopping := decl.StopBefore(drain)
		return stopping && !decl.Sites.Any(stops.Is(stops.Kills)) && (!drain.Apart || drain.Way == "")
	}
	if drain.Context.Value() == nil {
		return false
	}
	lineage := contexts.Of(drain.Context.Value())
	return len(lineage.Deadlines) == 0 && lineage.RootedIn(model.Background, model.Detach) &&
		!slices.ContainsFunc(lineage.Cancels, func(call *ssa.Call) bool { return model.Subscribes(ssautil.Callee(call)) })
}
