package shutdowndrain

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/stops"
)

const hangs = ", so the stop hangs until its time is up; "

// checkWait reports a wait for a worker that has not been told to stop.
func (c checker) checkWait(wait stops.Site) {
	started := c.Sites.Without(func(s stops.Site) bool { return s.Verb != stops.Runs || !s.Group.Is(wait.On) })
	if len(started) == 0 && (wait.On.Path == "" || wait.Way != "") {
		return
	}
	if c.Sites.Any(func(s stops.Site) bool { return s.Sends && s.On.MayBe(wait.On) }) {
		return // a value may end it, and not only the close
	}
	if wait.Apart && !wait.Group.IsZero() && c.Sites.Any(func(s stops.Site) bool { return s.Verb == stops.Waits && s.On.Is(wait.Group) }) {
		return // it is judged where its goroutine is awaited
	}
	_, stopping := c.StopBefore(wait)
	stopping = stopping || !wait.GivesUp && c.HoldsSignalsAt(wait)
	for _, worker := range started {
		// What starts a worker and gives up on it may only mean to let it run for a time.
		if (!wait.Settled || worker.Given) && (!wait.GivesUp || stopping || wait.Apart) {
			c.checkWorker(wait, worker, stopping)
		}
	}
	if len(started) > 0 {
		return
	}
	// A method that stops what another has started.
	for _, decl := range c.pkg.Decls {
		for _, worker := range decl.Sites {
			if worker.Verb == stops.Runs && worker.Group.MayBe(wait.On) && !slices.ContainsFunc(worker.Until, func(cue stops.Cue) bool { return cue.Path == "" }) {
				c.checkWorker(wait, worker, false)
			}
		}
	}
}

// checkWorker judges a wait by one worker. Unless the program is stopping, a wait that never ends may be meant.
func (c checker) checkWorker(wait, worker stops.Site, stopping bool) {
	cues := list.Of[stops.Cue](worker.Until)
	tells := c.Sites.Without(func(s stops.Site) bool {
		return s.Verb != stops.Tells || !cues.Any(func(cue stops.Cue) bool { return cue.MayBe(s.On) && (!s.Sends || !cue.OnlyClose) })
	})
	toldElsewhere := func(cue stops.Cue) bool {
		return cue.IsParameter() || cue.Path != "" && !tells.Any(func(s stops.Site) bool { return cue.MayBe(s.On) })
	}
	inTime := func(tell stops.Site) bool { return tell.MayPrecede(wait) || wait.Apart && !tell.IsBeside(wait) }
	if cues.Any(toldElsewhere) || tells.Any(inTime) {
		return
	}
	f := rule.Finding{At: c.pass.Syntax(wait.Instr), Steps: c.pkg.Steps(c.pass, worker, "the worker runs here")[:1]}
	what := "this"
	if _, isCall := wait.Instr.(ssa.CallInstruction); isCall {
		what = c.pass.Callee(wait.Instr)
	}
	switch {
	case len(tells) == 0 && (stopping || c.TellsBeside(wait)):
		f.Message = what + " waits for a worker that nothing stops" + hangs + "give its loop a way out, and take that first"
	case len(tells) > 0 && (stopping || tells[0].Way == "" && tells[0].IsBeside(wait) && c.isStopCode(wait, tells[0])):
		f.Steps = append(f.Steps, c.pkg.Steps(c.pass, tells[0], "it is told to stop only here")[:1]...)
		f.Message = fmt.Sprintf("%s waits for a worker before line %d tells it to stop%sstop it first", what, c.pass.Line(ssautil.Position(tells[0].Instr)), hangs)
	default:
		return
	}
	f.Steps = append(f.Steps, c.pkg.Calls(c.pass, wait)...)
	c.report(f)
}

// isStopCode reports whether a wait and a later tell are meant to end the worker. main may wait for ever, with a cancel that vet asks for.
func (c checker) isStopCode(wait, tell stops.Site) bool {
	return wait.Instr.Parent() != c.Function || !ssautil.IsMain(c.Function) && (!tell.IsDeferred() || tell.On.Path != "" || wait.IsDeferred())
}
