package pgxapi

import (
	"go/types"
	"slices"
	"strings"
)

// A Verb is what a call does.
type Verb uint8

// What calls do to pgx's resources.
const (
	Inspect     Verb = iota + 1 // looks at the resource and leaves it as it is
	View                        // returns another face of the resource, only borrowed
	ParseConfig                 // returns a config that constructors accept
	CopyConfig                  // returns a config like its receiver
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
	Err                         // reports why rows ended
	Collect                     // reads rows to the end, closes them and reports their error
	Commit                      // ends a transaction and stores its work
	Rollback                    // ends a transaction and drops its work
	Close                       // ends any other resource
	Hijack                      // takes a connection out of its pool

	lastPgxVerb
)

// Ends reports whether the verb is the end of its resource.
func (v Verb) Ends() bool {
	return v == Commit || v == Rollback || v == Close || v == Hijack || v == Collect
}

// ReachesServer reports whether the verb needs a free connection and a live context.
func (v Verb) ReachesServer() bool {
	switch v {
	case Acquire, Begin, RunTx, RunConn, Statement, Ping, Listen:
		return true
	}
	return false
}

// An Op is one row of the table.
type Op struct {
	Name    string
	Verb    Verb
	On      Kind // of a method's receiver; 0 for a function, or behind the user's own interface
	Obtains Kind // what the caller must end, if anything
	Version Version
	SQL     bool // the first string parameter is SQL, and the variadic one its arguments
	Writes  bool // it changes data, with no SQL to say so
}

var methods = []Op{
	{On: Pool, Name: "Acquire", Verb: Acquire, Obtains: PoolConn},
	{On: Pool, Name: "AcquireAllIdle", Verb: Acquire},
	{On: Pool, Name: "AcquireFunc", Verb: RunConn},
	{On: Pool | Conn | Rows | Batch, Name: "Close", Verb: Close},
	{On: PoolConn, Name: "Release", Verb: Close},
	{On: PoolConn, Name: "Hijack", Verb: Hijack, Obtains: Conn},
	{On: PoolConn | Tx, Name: "Conn", Verb: View},
	{On: Conn, Name: "PgConn", Verb: View},
	{On: Pool | Conn | PoolConn, Name: "Ping", Verb: Ping},
	{On: Conn, Name: "WaitForNotification", Verb: Listen},
	{On: Querier, Name: "Begin", Verb: Begin, Obtains: Tx},
	{On: Querier, Name: "BeginTx", Verb: Begin, Obtains: Tx},
	{On: Querier, Name: "BeginFunc", Verb: RunTx},
	{On: Querier, Name: "BeginTxFunc", Verb: RunTx},
	{On: Querier, Name: "Exec", Verb: Statement, SQL: true},
	{On: Querier, Name: "Query", Verb: Statement, SQL: true, Obtains: Rows},
	{On: Querier, Name: "QueryRow", Verb: Statement, SQL: true, Obtains: Row},
	{On: Querier, Name: "QueryFunc", Verb: Statement, SQL: true},
	{On: Querier, Name: "SendBatch", Verb: Statement, Obtains: Batch},
	{On: Querier, Name: "CopyFrom", Verb: Statement, Writes: true},
	{On: Conn | Tx, Name: "Prepare", Verb: Statement},
	{On: Conn, Name: "Deallocate", Verb: Statement},
	{On: Conn, Name: "DeallocateAll", Verb: Statement},
	{On: Conn, Name: "LoadType", Verb: Statement},
	{On: Conn, Name: "LoadTypes", Verb: Statement},
	{On: Tx, Name: "Commit", Verb: Commit},
	{On: Tx, Name: "Rollback", Verb: Rollback},
	{On: Rows, Name: "Next", Verb: Next},
	{On: Rows | Row, Name: "Scan", Verb: Scan},
	{On: Rows, Name: "Values", Verb: Scan},
	{On: Rows, Name: "Err", Verb: Err},
	{On: Batch, Name: "Exec", Verb: ReadResult},
	{On: Batch, Name: "Query", Verb: ReadResult, Obtains: Rows},
	{On: Batch, Name: "QueryRow", Verb: ReadResult},
	{On: Batch, Name: "QueryFunc", Verb: ReadResult},
	{On: Batch, Name: "Tx", Verb: BatchTx},
}

// functions also holds the methods of types that are not resources, as "Type.Method".
var functions = map[Name]Op{
	{"pgxpool", "New"}:                {Verb: Create, Obtains: Pool},
	{"pgxpool", "New2"}:               {Verb: Create, Obtains: Pool},
	{"pgxpool", "NewWithConfig"}:      {Verb: Create, Obtains: Pool},
	{"pgxpool", "Connect"}:            {Verb: Create, Obtains: Pool},
	{"pgxpool", "ConnectConfig"}:      {Verb: Create, Obtains: Pool},
	{"pgxpool", "ParseConfig"}:        {Verb: ParseConfig},
	{"pgxpool", "Config.Copy"}:        {Verb: CopyConfig},
	{"pgx", "Connect"}:                {Verb: Create, Obtains: Conn},
	{"pgx", "Connect2"}:               {Verb: Create, Obtains: Conn},
	{"pgx", "ConnectConfig"}:          {Verb: Create, Obtains: Conn},
	{"pgx", "ConnectWithOptions"}:     {Verb: Create, Obtains: Conn},
	{"pgx", "ParseConfig"}:            {Verb: ParseConfig},
	{"pgx", "ParseConfigWithOptions"}: {Verb: ParseConfig},
	{"pgx", "BeginFunc"}:              {Verb: RunTx},
	{"pgx", "BeginTxFunc"}:            {Verb: RunTx},
	{"pgx", "AppendRows"}:             {Verb: Collect},
	{"pgx", "CollectRows"}:            {Verb: Collect},
	{"pgx", "CollectOneRow"}:          {Verb: Collect},
	{"pgx", "CollectExactlyOneRow"}:   {Verb: Collect},
	{"pgx", "ForEachRow"}:             {Verb: Collect},
	{"stdlib", "OpenDBFromPool"}:      {Verb: View},
	{"pgconn", "PgConn.Close"}:        {Verb: Close},
	{"pgx", "Batch.Queue"}:            {Verb: Queue, SQL: true},
	{"pgx", "Batch.BeginTx"}:          {Verb: QueueBegin},
}

var methodsByName = func() map[string][]Op {
	byName := map[string][]Op{}
	for _, op := range methods {
		byName[op.Name] = append(byName[op.Name], op)
	}
	return byName
}()

// IsMethodName reports whether some resource has a method of this name in the table.
func IsMethodName(name string) bool { return methodsByName[name] != nil }

// Method returns what the named method does to a resource of the given kind.
func Method(on Kind, name string) Op {
	for _, op := range methodsByName[name] {
		if on.Is(op.On) {
			op.On = on
			return op
		}
	}
	return Op{Name: name, On: on, Verb: Inspect}
}

// Lookup returns the row for a function or method of pgx, or for a method of
// the user's own interface that has a pgx method's name and a pgx type in its
// signature. What pgx declares and the table omits only inspects.
func Lookup(fn *types.Func) (Op, bool) {
	if fn == nil {
		return Op{}, false
	}
	name, version := NameOf(fn)
	recv := fn.Signature().Recv()
	if version == 0 {
		if recv != nil && types.IsInterface(recv.Type()) {
			return lookupInterfaceMethod(fn)
		}
		return Op{}, false
	}
	if recv != nil {
		if kind := KindOf(recv.Type()); kind != 0 {
			op := Method(kind, fn.Name())
			op.Version = version
			return op, true
		}
		if types.IsInterface(recv.Type()) {
			return Op{}, false
		}
		name.Name = TypeName(recv.Type()).Name() + "." + name.Name
	}
	op, ok := functions[name]
	if !ok {
		op.Verb = Inspect
		if strings.HasPrefix(name.Name, "RowTo") {
			op.Verb = Scan
		}
	}
	op.Name, op.Version = fn.Name(), version
	return op, true
}

func lookupInterfaceMethod(fn *types.Func) (Op, bool) {
	if !IsMethodName(fn.Name()) {
		return lookupObtainer(fn)
	}
	sig := fn.Signature()
	var version Version
	for _, v := range slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())) {
		_, mentioned := NameOfType(v.Type())
		version = max(version, mentioned)
	}
	if version == 0 {
		return Op{}, false
	}
	on := Querier
	if sig.Params().Len() == 0 {
		on = Batch
	}
	op := Method(on, fn.Name())
	if op.Obtains != 0 && (sig.Results().Len() == 0 || KindOf(sig.Results().At(0).Type()) != op.Obtains) {
		op.Obtains = 0
	}
	// A look-alike such as Exec(ctx, tx, job) takes no SQL and is not pgx's Exec.
	if op.SQL && !takesSQL(sig) {
		return Op{}, false
	}
	op.On, op.Version = 0, version
	return op, op.Verb.ReachesServer() || op.Verb == ReadResult
}

// lookupObtainer takes a method such as BeginStateTransaction for Begin, if it returns just what that does.
func lookupObtainer(fn *types.Func) (Op, bool) {
	results := fn.Signature().Results()
	if results.Len() != 2 || !IsError(results.At(1).Type()) {
		return Op{}, false
	}
	for _, name := range []string{"Begin", "Acquire"} {
		if op := Method(Pool, name); strings.HasPrefix(fn.Name(), name) && KindOf(results.At(0).Type()) == op.Obtains {
			op.On, op.Name = 0, fn.Name()
			_, op.Version = NameOfType(results.At(0).Type())
			return op, true
		}
	}
	return Op{}, false
}

func takesSQL(sig *types.Signature) bool {
	params := sig.Params()
	return params.Len() >= 2 && types.Identical(params.At(1).Type(), types.Typ[types.String])
}
