package stops

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Verb is what an event does.
type Verb uint8

// The verbs.
const (
	Serves     Verb = iota + 1 // with the server On, if there is an object for it
	Drains                     // the server On, under Context
	Kills                      // the server On
	Interrupts                 // it takes over SIGINT, and not SIGTERM
	Awaits                     // the stop: the end of Context, or else a signal
	Runs                       // and does not return until it is told by one of Until
	Tells                      // On: it closes or sends, cancels, or is done in a group
	Waits                      // for the goroutines that tell On of their end
	Schedules                  // the func On in a worker's loop that Context ends; if that is Given, the func gets it
	invokes                    // Method on a port, or else the func value On
)

// takesTime reports whether a wait for a goroutine is also one for this event of it.
func (v Verb) takesTime() bool { return v == Runs || v == Awaits || v == Waits || v == invokes }

// An Event is one thing that a function may do, itself or through any callee.
type Event struct {
	Verb      Verb
	On        Ref
	Context   Ref
	Until     []Cue
	Group     Ref  // what the goroutine that has the event tells of its end
	Apart     bool // it is in a goroutine or a callback
	Fate      Fate // of the ErrServerClosed that a Serves gives
	Stoppable bool // a Serves by a server that has an object
	Sends     bool // a Tells that leaves its channel open
	Drained   bool // a callee drains the server of a Serves
	GivesUp   bool // a Waits that a timer or a context also ends
	Repeats   bool // a Tells in a loop
	Settled   bool // a callee has what it takes to judge it
	Given     bool // a caller's context also ends a Runs; for Schedules see there
	Way       route.Route

	Holder moduleview.Holder
	Method string
	Args   []Ref
}

// A Cue is something that makes a function return.
type Cue struct {
	Ref

	OnlyClose bool // a send does not
	Confined  bool // it is in a field, and one place in the program tells it
}

// A Site is an event in one declaration.
type Site struct {
	Event

	Instr ssa.Instruction // the innermost one in the declaration
	Exit  ssa.Instruction // that ends the process on ErrServerClosed, if that is in the declaration

	outer ssa.Instruction // Instr, or what runs the literal that it is in
	index int             // among the declaration's sites
}

// Is returns the test of whether a site has a verb.
func Is(verb Verb) func(Site) bool { return func(s Site) bool { return s.Verb == verb } }

// IsDeferred reports whether the event happens as its declaration returns.
func (s Site) IsDeferred() bool {
	_, deferred := s.outer.(*ssa.Defer)
	return deferred
}

// MayPrecede reports whether the event can have happened by the time of another.
func (s Site) MayPrecede(other Site) bool {
	switch {
	case s.outer == other.outer && (s.IsBeside(other) || !s.Apart && !other.Apart):
		return s.index < other.index || s.Instr != other.Instr && ssautil.InLoop(s.Instr) && ssautil.InLoop(other.Instr)
	case s.Apart:
		return true
	case s.IsDeferred():
		return other.IsDeferred() && ssautil.Reaches(other.outer, s.outer)
	}
	return other.IsDeferred() || ssautil.Reaches(s.outer, other.outer)
}

// IsBeside reports whether two events are in the same function or literal.
func (s Site) IsBeside(other Site) bool { return s.Instr.Parent() == other.Instr.Parent() }

// RunsWith reports whether one run of the declaration can have both events, and they are not in branches that exclude each other.
func (s Site) RunsWith(other Site) bool {
	return s.outer == other.outer || ssautil.Reaches(s.outer, other.outer) || ssautil.Reaches(other.outer, s.outer)
}

// TellsBeside reports whether the function with a wait also tells something in a field, as a method that stops workers does.
func (d Decl) TellsBeside(wait Site) bool {
	return d.Sites.Any(func(s Site) bool {
		return s.Verb == Tells && !s.Sends && s.Way == "" && s.IsBeside(wait) && s.On.Path != "" && !s.On.Is(wait.On) && s.Apart == wait.Apart
	})
}

// StopBefore returns the wait for the stop signal, or the drain, after which an event comes.
func (d Decl) StopBefore(site Site) (Site, bool) {
	for _, s := range d.Sites {
		if s.Verb == Awaits && site.Verb == Waits && s.Group.Is(site.On) && awaitsSignal(s) {
			return s, true
		}
		if (s.Verb == Awaits || s.Verb == Drains && !s.IsDeferred()) && (!s.Apart || s.IsBeside(site) && s.outer == site.outer && site.Apart) && s.MayPrecede(site) {
			return s, true
		}
	}
	return Site{}, false
}

// HoldsSignalsAt reports whether a context keeps the stop signals from ending the process at a site, and no goroutine watches that.
func (d Decl) HoldsSignalsAt(site Site) bool {
	for call := range ssautil.Instructions[*ssa.Call](d.Function) {
		if model.Library(ssautil.Callee(call)).Signals && !site.Apart && ssautil.Dominates(call, site.outer) {
			return !d.Sites.Any(func(s Site) bool { return s.Verb == Awaits && s.Apart })
		}
	}
	return false
}

// IsService reports whether the event shows a server that the program exists for. One
// in a goroutine, with no object by which to stop it, is more often a profiler's.
func IsService(s Site) bool { return s.Verb == Drains || s.Verb == Serves && (!s.Apart || s.Stoppable) }
