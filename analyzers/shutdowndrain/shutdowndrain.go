// Package shutdowndrain reports a graceful stop that is written but cannot work.
package shutdowndrain

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/stops"
)

//go:embed page.md
var page string

// Rule is the shutdowndrain rule.
var Rule = rule.Define(rule.Rule{
	Name:     "shutdowndrain",
	Group:    rule.Bug,
	Page:     page,
	Requires: stops.Requires,
	Check:    check,
})

// A checker has one declaration.
type checker struct {
	stops.Decl

	pass *rule.Pass
	pkg  *stops.Package
}

func check(pass *rule.Pass) {
	pkg := stops.Of(pass)
	for _, decl := range pkg.Decls {
		pass.Visit(decl.Function, func() {
			c := checker{decl, pass, pkg}
			for _, site := range decl.Sites {
				switch site.Verb {
				case stops.Drains:
					c.checkContext(site)
				case stops.Serves:
					c.checkExit(site)
				case stops.Interrupts:
					c.checkSignals(site)
				case stops.Waits:
					c.checkWait(site)
				}
			}
		})
	}
}

// report records a finding if the package is in a program with a pool.
func (c checker) report(f rule.Finding) {
	if len(stops.Programs(c.pass)) > 0 {
		c.pass.Report(f)
	}
}

func (c checker) checkContext(drain stops.Site) {
	end, cause := c.DoneContext(drain)
	if cause == nil {
		return
	}
	at := ssautil.Position(cause)
	state, step := "that is already done", "the context is done once this wait is over"
	switch end {
	case stops.Cancelled:
		state, step = fmt.Sprintf("that line %d has cancelled", c.pass.Line(at)), "the context is cancelled here"
	case stops.Expired:
		state, step = "whose time has run since before the stop signal", "the time starts to run here"
	}
	c.report(rule.Finding{
		At: c.pass.Syntax(drain.Instr), Steps: append([]rule.Step{{Pos: at, Message: step}}, c.pkg.Calls(c.pass, drain)...),
		Message: fmt.Sprintf("%s is given a context %s, so it does not wait for the requests in flight; "+
			"after the signal, derive one with a timeout from context.Background()", c.pass.Callee(drain.Instr), state),
	})
}

func (c checker) checkExit(server stops.Site) {
	if server.Fate != stops.Fatal || server.Exit == nil {
		return
	}
	if !c.IsDrained(server) && !stops.Programs(c.pass).Any(func(p stops.Program) bool { return p.Drains(server.On.Field()) }) {
		return
	}
	c.report(rule.Finding{
		At: c.pass.Syntax(server.Exit), Steps: c.pkg.Steps(c.pass, server, "this returns http.ErrServerClosed when the drain starts"),
		Message: "the process exits on http.ErrServerClosed, which the server returns as soon as Shutdown starts, " +
			"so the requests in flight are cut off; leave that error out with errors.Is, and wait for Shutdown",
	})
}

func (c checker) checkSignals(listen stops.Site) {
	i := slices.IndexFunc(c.Sites, func(s stops.Site) bool { return stops.IsService(s) && s.RunsWith(listen) })
	if i < 0 || ssautil.IsInit(c.Function) || stops.Programs(c.pass).Any(func(p stops.Program) bool { return p.Signals&stops.Terminate != 0 }) {
		return
	}
	c.report(rule.Finding{
		At: c.pass.Syntax(listen.Instr), Steps: append(c.pkg.Steps(c.pass, c.Sites[i], "the server is here")[:1], c.pkg.Calls(c.pass, listen)...),
		Message: c.pass.Callee(listen.Instr) + " listens for SIGINT but not SIGTERM, which Docker, Kubernetes and systemd send, " +
			"so they kill the server with its requests in flight; add syscall.SIGTERM",
	})
}
