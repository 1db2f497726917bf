package summary

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// An Action is an effect without its object.
type Action struct {
	Verb model.Verb
	Kind model.Kind // of the object, if known; for Create, of what is made
	Name string     // of the method or function, or of a channel that can be told from others
	Circumstances

	Holder  moduleview.Holder // of an Invoke or a Use through a port: the module view knows what it runs
	SQL     SQL               // of a Statement
	Probe   bool              // an Acquire whose connection is not used: it only shows that the database answers
	Beneath bool              // it is on the connection underneath its object, which outlives that
	Server  model.Server      // of a Serve
	Always  bool              // an Invoke, or a decorator's call of its own method, that is made on every path
	Yields  bool              // a call through a port whose result is simply returned, with any resource in it
	Creation
}

// A Creation is what a callee shows of the pool or connection that it makes.
type Creation struct {
	Inputs  uint16 // a bit for each parameter that has a say in which database it reaches
	DSN     string // a formula over the parameters, if it is made from that alone
	Owner   string // the last function that has it, if that is a callee
	Dropped bool   // that function keeps it nowhere
}

// Dropper returns the function that makes the pool and keeps it nowhere, or "".
func (c Creation) Dropper() string {
	if !c.Dropped {
		return ""
	}
	return c.Owner
}

// Pings reports whether the action checks that the database answers.
func (a Action) Pings() bool { return a.Verb == model.Ping || a.Probe }

// Waits reports whether the action may be a wait for goroutines.
func (a Action) Waits() bool {
	return a.Verb == model.Wait || a.Verb == model.Receive || a.Verb == model.AwaitStop
}

// SQL is what is known of a statement's text.
type SQL struct {
	Access  Access
	Session sqltext.State
	Subject string // what Session is about
}

// An Access is what a statement does to the data.
type Access uint8

// The accesses.
const (
	Reads Access = iota
	MayWrite
	Writes
)

// Circumstances say when an action happens, and how sure that is.
type Circumstances struct {
	Schedule  Schedule
	Guards    Guard
	Error     ErrorFate
	InCallee  bool // it is not the instruction's own
	Ambiguous bool // its object may also be something else
	Settled   bool // the callee has all that it takes to report it
	Bounded   bool // a callee has added a deadline to its context
	Implied   bool // it follows from a call of unknown code, which a caller may know
}

// Runs reports whether the action runs in any of the given ways.
func (c Circumstances) Runs(ways Schedule) bool { return c.Schedule&ways != 0 }

// Under reports whether any of the guards stands before the action.
func (c Circumstances) Under(guards Guard) bool { return c.Guards&guards != 0 }

// Inside returns the circumstances of an action whose function runs under others. Its error's fate stays.
func (c Circumstances) Inside(outer Circumstances) Circumstances {
	c.Schedule, c.Guards = c.Schedule|outer.Schedule, c.Guards|outer.Guards
	c.InCallee, c.Ambiguous, c.Settled = c.InCallee || outer.InCallee, c.Ambiguous || outer.Ambiguous, c.Settled || outer.Settled
	c.Implied, c.Bounded = c.Implied || outer.Implied, c.Bounded || outer.Bounded
	return c
}

// A Schedule is the set of ways in which an action comes to run, other than in its turn.
type Schedule uint16

// The ways.
const (
	InCallback Schedule = 1 << iota // that unknown code may run, now or later
	InGoroutine
	InDefer
	InHandler    // of a request
	InStopHook   // that runs at shutdown
	InSignalHook // that runs when a context ends, or when Shutdown starts
	InCloserList // a func value that is put on a global list
	InLoop       // a Create or a Next that the callee repeats
	InTx         // a Call made while a transaction is open
	InParallel   // in one of the goroutines that a loop starts

	// Elsewhere is any action that need not have happened when the call returns.
	Elsewhere = InCallback | InGoroutine
)

// A Guard is a set of conditions that stand before an action.
type Guard uint8

// The guards.
const (
	Mutex    Guard = 1 << iota // its function takes one
	Once                       // sync.Once, or a test that nothing is there yet
	Failure                    // a step of start-up has failed
	NilCheck                   // an end is skipped when there is nothing to end
	NoTx                       // the pool is used only if the caller has no transaction
)

// An ErrorFate is what becomes of an action's error, in the function that it is seen in.
type ErrorFate uint8

// The fates.
const (
	ErrorHandled ErrorFate = iota // or of no interest
	ErrorReturned
	ErrorStored    // through a pointer parameter
	ErrorLogged    // and the function has no error to return, or goes on deliberately
	ErrorSwallowed // it is tested or logged, and the function then returns nil
	ErrorDropped   // nothing looks at it
)

// IsLost reports whether nobody learns of a failure.
func (f ErrorFate) IsLost() bool { return f == ErrorDropped || f == ErrorSwallowed }
