package model

import (
	"cmp"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// methods are those of the resources. Each works on its receiver.
var methods = []Op{
	{On: Pool, Name: "Acquire", Verb: Acquire, Obtains: PoolConn},
	{On: Pool, Name: "AcquireAllIdle", Verb: Acquire, Obtains: PoolConn, Several: true},
	{On: Pool, Name: "AcquireFunc", Verb: RunConn, Lends: PoolConn, Callback: Last},
	{On: Batch, Name: "Close", Verb: Close, OneRow: true}, // it runs the queued callbacks
	{On: Pool | Conn | Rows, Name: "Close", Verb: Close},
	{On: PoolConn, Name: "Release", Verb: Close},
	{On: PoolConn, Name: "Hijack", Verb: Hijack, Obtains: Conn},
	{On: PoolConn | Tx, Name: "Conn", Verb: View},
	{On: Conn, Name: "PgConn", Verb: View},
	{On: Tx, Name: "LargeObjects", Verb: View, Handle: true},
	{On: Pool | Conn | PoolConn, Name: "Ping", Verb: Ping},
	{On: Conn, Name: "WaitForNotification", Verb: Listen},
	{On: Querier, Name: "Begin", Verb: Begin, Obtains: Tx},
	{On: Querier, Name: "BeginTx", Verb: Begin, Obtains: Tx},
	{On: Querier, Name: "BeginFunc", Verb: RunTx, Lends: Tx, Callback: Last},
	{On: Querier, Name: "BeginTxFunc", Verb: RunTx, Lends: Tx, Callback: Last},
	{On: Querier, Name: "Exec", Verb: Statement, SQL: Third},
	{On: Querier, Name: "Query", Verb: Statement, SQL: Third, Obtains: Rows},
	{On: Querier, Name: "QueryRow", Verb: Statement, SQL: Third, Obtains: Row},
	{On: Querier, Name: "QueryFunc", Verb: Statement, SQL: Third, Callback: Last},
	{On: Querier, Name: "SendBatch", Verb: Statement, Obtains: Batch, Batch: Third},
	{On: Querier, Name: "CopyFrom", Verb: Statement, Writes: true},
	{On: Conn | Tx, Name: "Prepare", Verb: Statement},
	{On: Conn, Name: "Deallocate", Verb: Statement},
	{On: Conn, Name: "DeallocateAll", Verb: Statement},
	{On: Conn, Name: "LoadType", Verb: Statement},
	{On: Conn, Name: "LoadTypes", Verb: Statement},
	{On: Tx, Name: "Commit", Verb: Commit},
	{On: Tx, Name: "Rollback", Verb: Rollback},
	{On: Rows, Name: "Next", Verb: Next},
	{On: Row, Name: "Scan", Verb: Scan, OneRow: true},
	{On: Rows, Name: "Scan", Verb: Scan},
	{On: Rows, Name: "Values", Verb: Scan},
	{On: Rows, Name: "Err", Verb: Err},
	{On: Batch, Name: "Exec", Verb: ReadResult},
	{On: Batch, Name: "Query", Verb: ReadResult, Obtains: Rows},
	{On: Batch, Name: "QueryRow", Verb: ReadResult},
	{On: Batch, Name: "QueryFunc", Verb: ReadResult, Callback: Last},
	{On: Batch, Name: "Tx", Verb: BatchTx},
}

// functions also holds the methods of types that are not resources, as "Type.Method".
var functions = map[Name]Op{
	{"pgxpool", "New"}:                {Verb: Create, Obtains: Pool, Config: Second},
	{"pgxpool", "New2"}:               {Verb: Create, Obtains: Pool, Config: Second},
	{"pgxpool", "NewWithConfig"}:      {Verb: Create, Obtains: Pool, Config: Second},
	{"pgxpool", "Connect"}:            {Verb: Create, Obtains: Pool, Config: Second, Eager: true},
	{"pgxpool", "ConnectConfig"}:      {Verb: Create, Obtains: Pool, Config: Second, Eager: true},
	{"pgxpool", "ParseConfig"}:        {Verb: ParseConfig},
	{"pgxpool", "Config.Copy"}:        {Verb: CopyConfig, Object: First},
	{"pgx", "Connect"}:                {Verb: Create, Obtains: Conn},
	{"pgx", "Connect2"}:               {Verb: Create, Obtains: Conn},
	{"pgx", "ConnectConfig"}:          {Verb: Create, Obtains: Conn},
	{"pgx", "ConnectWithOptions"}:     {Verb: Create, Obtains: Conn},
	{"pgx", "ParseConfig"}:            {Verb: ParseConfig},
	{"pgx", "ParseConfigWithOptions"}: {Verb: ParseConfig},
	{"pgx", "BeginFunc"}:              {Verb: RunTx, Lends: Tx, Object: Second, Callback: Last},
	{"pgx", "BeginTxFunc"}:            {Verb: RunTx, Lends: Tx, Object: Second, Callback: Last},
	{"pgx", "AppendRows"}:             {Verb: Collect, Object: Second, Callback: Last},
	{"pgx", "CollectRows"}:            {Verb: Collect, Object: First, Callback: Last},
	{"pgx", "CollectOneRow"}:          {Verb: Collect, Object: First, Callback: Last, OneRow: true},
	{"pgx", "CollectExactlyOneRow"}:   {Verb: Collect, Object: First, Callback: Last, OneRow: true},
	{"pgx", "ForEachRow"}:             {Verb: Collect, Object: First, Callback: Last},
	{"stdlib", "OpenDB"}:              {Verb: Create, Obtains: DB},
	{"stdlib", "OpenDB2"}:             {Verb: Create, Obtains: DB},
	{"stdlib", "OpenDBFromPool"}:      {Verb: View, Object: First},
	{"stdlib", "GetPoolConnector"}:    {Verb: View, Object: First},
	{"pgx", "Batch.Queue"}:            {Verb: Queue, Object: First, SQL: Second},
	{"pgx", "Batch.BeginTx"}:          {Verb: QueueBegin, Object: First},

	{"pgx", "RowTo"}:       {Verb: Scan, Object: First},
	{"pgx", "RowToAddrOf"}: {Verb: Scan, Object: First},
	{"pgx", "RowToMap"}:    {Verb: Scan, Object: First},
	// These match the columns with the fields first, and may fail before they call Scan.
	{"pgx", "RowToStructByPos"}:           {Verb: Decode, Object: First},
	{"pgx", "RowToStructByName"}:          {Verb: Decode, Object: First},
	{"pgx", "RowToStructByNameLax"}:       {Verb: Decode, Object: First},
	{"pgx", "RowToAddrOfStructByPos"}:     {Verb: Decode, Object: First},
	{"pgx", "RowToAddrOfStructByName"}:    {Verb: Decode, Object: First},
	{"pgx", "RowToAddrOfStructByNameLax"}: {Verb: Decode, Object: First},

	{"pgconn", "PgConn.Close"}:               {Verb: Close, Object: First},
	{"pgconn", "PgConn.Ping"}:                {Verb: Ping, Object: First},
	{"pgconn", "PgConn.WaitForNotification"}: {Verb: Listen, Object: First},
	{"pgconn", "PgConn.Exec"}:                {Verb: Statement, Object: First, SQL: Third, Handle: true},
	{"pgconn", "PgConn.ExecParams"}:          {Verb: Statement, Object: First, SQL: Third, Handle: true},
	{"pgconn", "PgConn.ExecPrepared"}:        {Verb: Statement, Object: First, Handle: true},
	{"pgconn", "PgConn.ExecStatement"}:       {Verb: Statement, Object: First, Handle: true},
	{"pgconn", "PgConn.ExecBatch"}:           {Verb: Statement, Object: First, Handle: true},
	{"pgconn", "PgConn.StartPipeline"}:       {Verb: Statement, Object: First, Handle: true},
	{"pgconn", "PgConn.Prepare"}:             {Verb: Statement, Object: First},
	{"pgconn", "PgConn.Deallocate"}:          {Verb: Statement, Object: First},
	{"pgconn", "PgConn.CopyTo"}:              {Verb: Statement, Object: First},
	{"pgconn", "PgConn.CopyFrom"}:            {Verb: Statement, Object: First, Writes: true},

	{"pgx", "LargeObjects.Open"}:    {Verb: Statement, Object: First, Handle: true},
	{"pgx", "LargeObjects.Create"}:  {Verb: Statement, Object: First, Writes: true},
	{"pgx", "LargeObjects.Unlink"}:  {Verb: Statement, Object: First, Writes: true},
	{"pgx", "LargeObject.Write"}:    {Verb: Statement, Object: First, Writes: true},
	{"pgx", "LargeObject.Truncate"}: {Verb: Statement, Object: First, Writes: true},
	{"pgx", "LargeObject.Read"}:     {Verb: Statement, Object: First},
	{"pgx", "LargeObject.Seek"}:     {Verb: Statement, Object: First},
	{"pgx", "LargeObject.Tell"}:     {Verb: Statement, Object: First},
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
	if on != 0 && on&^Standard == 0 {
		return standardMethod(on, name)
	}
	for _, op := range methodsByName[name] {
		if on.Is(op.On) {
			op.On, op.Object = on, First
			return op
		}
	}
	for _, owner := range resources[on].types {
		if op, ok := libraryOps[name][member{owner.Package, owner.Name}]; ok {
			op.On = on
			return op
		}
	}
	return Op{Name: name, On: on, Verb: Inspect, Object: First}
}

// Driver returns the row for a function or method of a driver's API, or for a method of
// the user's own interface that has such a method's name and one of that API's types in its
// signature. What the API declares and the table omits only inspects.
func Driver(fn *types.Func) (Op, bool) {
	if fn == nil {
		return Op{}, false
	}
	name, version := NameOf(fn)
	recv := fn.Signature().Recv()
	switch {
	case (version == 0 || version == Std) && ssautil.IsAbstract(fn):
		return lookupInterfaceMethod(fn)
	case version == 0:
		return Op{}, false
	case version == Std:
		return standardOp(cmp.Or(receiverName(fn), function), fn.Name()), true
	}
	if recv != nil {
		if kind := DriverKind(recv.Type()); kind != 0 {
			op := Method(kind, fn.Name())
			op.Version = version
			return op, true
		}
		if types.IsInterface(recv.Type()) {
			return Op{}, false
		}
		name.Name = ssautil.TypeName(recv.Type()).Name() + "." + name.Name
	}
	op, ok := functions[name]
	if !ok {
		op.Verb = Inspect
	}
	op.Name, op.Version = fn.Name(), version
	return op, true
}

func lookupInterfaceMethod(fn *types.Func) (Op, bool) {
	if !IsMethodName(fn.Name()) && standardOps[Name{"DB", fn.Name()}].Verb == 0 {
		return guessObtainer(fn)
	}
	sig := fn.Signature()
	var op Op
	version := mentionedVersion(sig)
	switch {
	case version == 0:
		return Op{}, false
	case version == Std:
		op = standardLookAlike(fn)
	case sig.Params().Len() == 0:
		op = Method(Batch, fn.Name())
	default:
		op = Method(Querier, fn.Name())
	}
	if op.Obtains != 0 && (sig.Results().Len() == 0 || DriverKind(sig.Results().At(0).Type()) != op.Obtains) {
		op.Obtains = 0
	}
	// A look-alike such as Exec(ctx, tx, job) takes no SQL and is not pgx's Exec.
	if op.SQL != 0 && version != Std && !takesSQL(sig) {
		return Op{}, false
	}
	op.On, op.Version = 0, version
	if !op.Verb.ReachesServer() && op.Verb != ReadResult {
		return Op{}, false
	}
	return op, true
}

// mentionedVersion returns that of the driver's types in a signature. A repository may well take one of database/sql's, so only results count.
func mentionedVersion(sig *types.Signature) (version Version) {
	for param := range sig.Params().Variables() {
		if _, mentioned := NameOfType(param.Type()); mentioned != Std {
			version = max(version, mentioned)
		}
	}
	for result := range sig.Results().Variables() {
		if name, mentioned := NameOfType(result.Type()); !strings.HasPrefix(name.Name, "Null") {
			version = max(version, mentioned)
		}
	}
	return version
}

// IsReadOnly reports whether a transaction's option has the server refuse every write.
func IsReadOnly(option ssa.Value) bool {
	name, _ := NameOfType(option.Type())
	mode, _ := ssautil.String(option)
	flag, _ := option.(*ssa.Const) // the only one of database/sql's options
	return name == Name{"pgx", "TxAccessMode"} && mode == "read only" || flag != nil && flag.Value != nil && flag.Value.String() == "true"
}

func takesSQL(sig *types.Signature) bool {
	params := sig.Params()
	return params.Len() >= 2 && types.Identical(params.At(1).Type(), types.Typ[types.String])
}

// CountsRows reports whether fn is the RowsAffected of a driver's result.
func CountsRows(fn *types.Func) bool {
	if fn == nil {
		return false
	}
	_, version := NameOf(fn)
	return version != 0 && fn.Name() == "RowsAffected"
}
