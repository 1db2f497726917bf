package ownership

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
)

// How qualifies an effect.
type How uint32

// The qualities of an effect.
const (
	Maybe        How = 1 << iota // in a callback that unknown code may run, now or later
	Async                        // in a new goroutine
	Deferred                     // in a deferred call
	InHandler                    // in a request handler
	AtStop                       // in a hook that runs at shutdown
	OnSignal                     // in a callback that runs when a context ends, or when Shutdown starts
	Listed                       // in a func value that is put on a global list
	Indirect                     // in a callee
	Ambiguous                    // on a value that may also be something else
	Locked                       // in a function that takes a mutex
	Once                         // under sync.Once or a nil check
	InCalleeLoop                 // a Create or a Next that the callee repeats
	InTx                         // a Call made while a transaction is open
	OnFailure                    // a pool's Close on the way to returning an error
	NilSafe                      // an end that is skipped when there is nothing to end
	Fallback                     // the pool is used only if the caller has no transaction
	Probe                        // an Acquire whose connection is not used: it only shows that the database answers
	Settled                      // the callee has all that it takes to report it

	Writes   // the statement changes data
	MayWrite // its SQL is unknown

	ErrorReturned  // by the function that the effect is seen in
	ErrorDropped   // nothing looks at it
	ErrorStored    // through a pointer parameter
	ErrorLogged    // in a function that has no error to return
	ErrorSwallowed // it is tested or logged, and the function then returns nil

	exact // the site's handlings say what it does on which path

	// Elsewhere is any effect that need not have happened when the call returns.
	Elsewhere = Maybe | Async
	// ErrorLost is any effect whose failure nobody learns of.
	ErrorLost = ErrorDropped | ErrorSwallowed
)

// Is reports whether any of the qualities holds.
func (h How) Is(qualities How) bool { return h&qualities != 0 }

// An Action is an effect without its object.
type Action struct {
	Verb    model.Verb
	Kind    model.Kind // of the object, if known; for Create, of what is made
	How     How
	Name    string // of the method or function
	Session sqltext.State
	Subject string // what a statement's Session is about; for Create, the type whose method makes and drops it
}

// An Effect is one thing that an instruction may do, itself or through any callee.
type Effect struct {
	Action

	On      Set
	Within  Set             // for InTx, what the transaction was begun on
	Context ssa.Value       // that bounds it, if known
	Instr   ssa.Instruction // the innermost one in this declaration

	Site ssa.Instruction // in a Replay, the instruction on the path; Instr may be in a goroutine that it starts

	sql ssa.Value // a statement's text, while that is not constant
}

// Target returns the one place that the effect is surely on, or nil.
func (e Effect) Target() *Place {
	if e.How.Is(Ambiguous) {
		return nil
	}
	return e.On.Only()
}

// pings reports whether the effect checks that the database answers.
func (e Effect) pings() bool {
	return e.Verb == model.Ping || e.Verb == model.Acquire && e.How.Is(Probe)
}

// Waits reports whether the effect may be a wait for goroutines.
func (e Effect) Waits() bool {
	return e.Verb == model.Wait || e.Verb == model.Receive || e.Verb == model.AwaitStop
}
