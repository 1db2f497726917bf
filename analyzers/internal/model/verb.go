package model

// A Verb is what a call or an instruction does.
type Verb uint8

// What calls do to a driver's resources.
const (
	Inspect     Verb = iota + 1 // looks at the resource and leaves it as it is
	View                        // returns another face of the resource, only borrowed
	ParseConfig                 // returns a config that constructors accept
	CopyConfig                  // returns a config like its object
	Create                      // makes a pool or a connection
	Acquire                     // takes a connection from a pool
	Begin                       // starts a transaction
	RunTx                       // runs its callback in a transaction that it ends itself
	RunConn                     // runs its callback on a connection that it releases itself
	Statement                   // sends SQL
	Ping                        // checks that the database answers
	Listen                      // waits for a notification
	Queue                       // adds a statement to a batch
	QueueBegin                  // makes a batch start a transaction
	BatchTx                     // returns the transaction that a batch started
	ReadResult                  // reads one result of a batch
	Next                        // advances rows; false closes them
	Scan                        // reads the current row; an error closes the rows
	Decode                      // reads the current row; an error may leave the rows open
	Err                         // reports why rows ended
	Collect                     // reads rows to the end, closes them and reports their error
	Commit                      // ends a transaction and stores its work
	Rollback                    // ends a transaction and drops its work
	Close                       // ends any other resource
	Hijack                      // takes a connection out of its pool

	// What the libraries around it do.

	Halt         // ends the process or the test
	Block        // waits for something other than the database
	Serve        // serves requests until its server is stopped
	Drain        // stops a server and waits for its requests
	Kill         // stops a server at once
	Run          // runs its callback before it returns
	Spawn        // runs its callback in a new goroutine
	Once         // runs its callback once in the process
	OnStop       // registers its callback for shutdown
	OnSignal     // runs its callback as soon as shutdown starts
	Done         // tells a group that one of its goroutines has finished
	Wait         // waits for goroutines
	Lock         // keeps other goroutines out
	Migrate      // changes the schema
	Provide      // hands constructors to a DI container
	AtomicStore  // puts a value in its object
	AtomicLoad   // takes it out
	Background   // returns a context that is never done
	WithCancel   // derives a context and its cancel func
	WithDeadline // the same, with a deadline
	WithValue    // derives a context that carries a value
	Detach       // derives a context that outlives its parent
	ContextValue // reads a value from a context

	// What the engine sees happen by itself.

	Call      // a func value that is the caller's is called
	Invoke    // a method is called on a value of unknown type
	Use       // the same, with a method that is unlikely to end anything
	Lend      // unknown code is given the value, and may end it or not
	Escape    // the value goes out of sight
	Replace   // the field or global is assigned
	AwaitStop // the function waits for a signal, or for its context to end
	Signal    // it sends on a channel, or closes one
	Stop      // it calls a library's Stop, Shutdown or Wait that has no row
	Receive   // it waits for any other channel
	Quit      // it ends the process with the status of success

	verbCount
)

type verbTrait uint16

const (
	onResource verbTrait = 1 << iota
	ends
	reachesServer
	standsAlone
	errorMatters

	// What becomes of the arguments. A library's verb with none of these may keep them or not.
	borrows
	derives
	keeps
	runsCallback
)

var verbs = [verbCount]struct {
	name   string
	traits verbTrait
}{
	Inspect: {"inspect", onResource | derives}, View: {"view", onResource | derives}, ParseConfig: {"parse config", onResource}, CopyConfig: {"copy config", onResource},
	Queue: {"queue", onResource | derives}, QueueBegin: {"queue begin", onResource}, BatchTx: {"batch tx", onResource | derives}, ReadResult: {"read result", onResource},

	Create:    {"create", onResource | standsAlone},
	Acquire:   {"acquire", onResource | reachesServer | errorMatters},
	Begin:     {"begin", onResource | reachesServer},
	RunTx:     {"run tx", onResource | reachesServer | runsCallback},
	RunConn:   {"run conn", onResource | reachesServer | runsCallback},
	Statement: {"statement", onResource | reachesServer},
	Ping:      {"ping", onResource | reachesServer | errorMatters | borrows},
	Listen:    {"listen", onResource | reachesServer | standsAlone},
	Next:      {"next", onResource},
	Scan:      {"scan", onResource},
	Decode:    {"decode", onResource},
	Err:       {"err", onResource | errorMatters},
	Collect:   {"collect", onResource | ends | borrows},
	Commit:    {"commit", onResource | ends | errorMatters},
	Rollback:  {"rollback", onResource | ends | errorMatters},
	Close:     {"close", onResource | ends | errorMatters},
	Hijack:    {"hijack", onResource | ends},

	Block: {"block", standsAlone}, Serve: {"serve", standsAlone}, Kill: {"kill", standsAlone}, Migrate: {"migrate", standsAlone | borrows}, Lock: {"lock", borrows},
	Drain: {"drain", standsAlone | borrows}, Done: {"done", standsAlone}, Wait: {"wait", standsAlone},

	Halt: {traits: borrows}, Run: {traits: runsCallback}, Once: {traits: runsCallback},
	Spawn: {traits: keeps}, OnStop: {traits: keeps}, OnSignal: {traits: keeps}, Provide: {traits: keeps}, AtomicStore: {traits: keeps},
	WithCancel: {traits: derives}, WithDeadline: {traits: derives}, WithValue: {traits: derives}, Detach: {traits: derives}, ContextValue: {traits: derives},

	Call: {"call", errorMatters}, Invoke: {"invoke", errorMatters}, Use: {"use", 0},
	Lend: {"lend", 0}, Escape: {"escape", 0}, Replace: {"replace", 0}, AwaitStop: {"await stop", standsAlone},
	Signal: {"signal", standsAlone}, Stop: {"stop", standsAlone}, Receive: {"receive", standsAlone}, Quit: {"quit", standsAlone},
}

// String names a verb that can be an effect.
func (v Verb) String() string { return verbs[v].name }

// IsOnResource reports whether the verb is one of a driver's.
func (v Verb) IsOnResource() bool { return verbs[v].traits&onResource != 0 }

// Ends reports whether the verb is the end of its resource.
func (v Verb) Ends() bool { return verbs[v].traits&ends != 0 }

// ReachesServer reports whether the verb needs a free connection and a live context.
func (v Verb) ReachesServer() bool { return verbs[v].traits&reachesServer != 0 }

// NeedsObject reports whether the verb means nothing unless its object is known.
func (v Verb) NeedsObject() bool { return verbs[v].traits&standsAlone == 0 }

// ErrorMatters reports whether a rule asks what became of the verb's error.
func (v Verb) ErrorMatters() bool { return verbs[v].traits&errorMatters != 0 }

// OnlyBorrows reports whether nothing has the verb's arguments once it returns.
func (v Verb) OnlyBorrows() bool { return verbs[v].traits&borrows != 0 }

// Derives reports whether the verb's results may refer to its arguments, and nothing else does.
func (v Verb) Derives() bool { return verbs[v].traits&derives != 0 }

// KeepsArguments reports whether the verb needs its arguments after it returns.
func (v Verb) KeepsArguments() bool { return verbs[v].traits&keeps != 0 }

// RunsCallback reports whether the verb is done with its callback when it returns.
func (v Verb) RunsCallback() bool { return verbs[v].traits&runsCallback != 0 }

// HandsOver reports whether the verb gives its object to code that is not followed.
func (v Verb) HandsOver() bool { return v == Lend || v == Escape }
