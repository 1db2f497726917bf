package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

const sqlx = "github.com/jmoiron/sqlx"

// standardTypes returns those of a name: sqlx has its own around each of database/sql's.
func standardTypes(name string) []Name { return []Name{{"sql", name}, {"sqlx", name}} }

// The owners of rows. sqlx's functions take a querier where its methods have their receiver.
const (
	function = "."
	queriers = "DB Conn Tx " + function
	prepared = "Stmt NamedStmt"
)

// standard lists what database/sql and sqlx do. A row also stands for each name's twin that takes a context, as ExecContext.
var standard = []struct {
	owners, names string
	op            Op
	exchange      Exchange
}{
	{function, "Open MustOpen", Op{Verb: Create, Obtains: DB}, Exchange{}},
	{function, "Connect MustConnect", Op{Verb: Create, Obtains: DB, Eager: true}, Exchange{}},
	{function, "OpenDB", Op{Verb: View}, Exchange{}},
	{function, "NewDb", Op{Verb: Inspect, Wraps: true}, Exchange{}},
	{"DB Tx " + prepared, "Unsafe", Op{Verb: Inspect, Wraps: true}, Exchange{}},
	{"DB Conn Rows", "Close", Op{Verb: Close}, Exchange{}},
	{"DB Conn", "Ping", Op{Verb: Ping}, Exchange{}},
	{"DB", "Conn Connx", Op{Verb: Acquire, Obtains: DBConn}, Exchange{}},
	{"Conn", "Raw", Op{Verb: Statement, Callback: Last}, Exchange{}},
	{"DB Conn", "Begin Beginx MustBegin BeginTx BeginTxx MustBeginTx", Op{Verb: Begin, Obtains: DBTx}, Exchange{}},
	{"Tx", "Commit", Op{Verb: Commit}, Exchange{}},
	{"Tx", "Rollback", Op{Verb: Rollback}, Exchange{}},

	{queriers, "Exec MustExec", Op{Verb: Statement}, Exchange{SQL: Second, Args: Last}},
	{queriers, "Query Queryx", Op{Verb: Statement, Obtains: DBRows}, Exchange{SQL: Second, Args: Last, Returns: true}},
	{queriers, "QueryRow QueryRowx", Op{Verb: Statement, Obtains: DBRow}, Exchange{SQL: Second, Args: Last, Returns: true}},
	{queriers, "Get", Op{Verb: Statement, OneRow: true}, Exchange{SQL: Third, Args: Last, Into: Second, Mapping: SqlxOne}},
	{queriers, "Select", Op{Verb: Statement}, Exchange{SQL: Third, Args: Last, Into: Second, Mapping: SqlxAll}},
	{queriers, "NamedExec", Op{Verb: Statement}, Exchange{SQL: Second, Named: Last}},
	{queriers, "NamedQuery", Op{Verb: Statement, Obtains: DBRows}, Exchange{SQL: Second, Named: Last, Returns: true}},
	{function, "LoadFile", Op{Verb: Statement}, Exchange{}},

	// A prepared statement holds no connection. It works on whatever it was prepared on, or is bound to.
	{queriers, "Prepare Preparex", Op{Verb: Statement, Handle: true}, Exchange{SQL: Second, Returns: true}},
	{queriers, "PrepareNamed", Op{Verb: Statement, Handle: true}, Exchange{SQL: Second, Named: Second, Returns: true}},
	{"Tx", "Stmt Stmtx NamedStmt", Op{Verb: View, Handle: true}, Exchange{}},
	{prepared, "Exec MustExec", Op{Verb: Statement}, Exchange{}},
	{prepared, "Query Queryx", Op{Verb: Statement, Obtains: DBRows}, Exchange{}},
	{prepared, "QueryRow QueryRowx", Op{Verb: Statement, Obtains: DBRow}, Exchange{}},
	{prepared, "Get", Op{Verb: Statement, OneRow: true}, Exchange{Rows: First, Into: Second, Mapping: SqlxOne}},
	{prepared, "Select", Op{Verb: Statement}, Exchange{Rows: First, Into: Second, Mapping: SqlxAll}},

	{"Rows", "Next", Op{Verb: Next}, Exchange{}},
	{"Rows Row", "Err", Op{Verb: Err}, Exchange{}},
	{"Rows", "Scan", Op{Verb: Decode}, ScanExchange},
	{"Rows", "StructScan", Op{Verb: Decode}, Exchange{Rows: First, Into: Second, Mapping: SqlxOne}},
	{"Rows " + function, "MapScan SliceScan", Op{Verb: Decode}, Exchange{}},
	{"Row", "Scan", Op{Verb: Scan, OneRow: true}, ScanExchange},
	{"Row", "StructScan", Op{Verb: Scan, OneRow: true}, Exchange{Rows: First, Into: Second, Mapping: SqlxOne}},
	{"Row", "MapScan SliceScan", Op{Verb: Scan, OneRow: true}, Exchange{}},
	{function, "StructScan", Op{Verb: Collect}, Exchange{Rows: First, Into: Second, Mapping: SqlxAll}},
}

const contextTwin = "Context"

var standardOps = func() map[Name]Op {
	ops := map[Name]Op{}
	for _, row := range standard {
		for owner := range strings.FieldsSeq(row.owners) {
			for name := range strings.FieldsSeq(row.names) {
				op := row.op
				op.Name, op.Version, op.Object, op.exchange = name, Std, First, row.exchange
				if op.exchange.Args != 0 {
					op.exchange.Options = anyOption // pgx's driver passes them on
				}
				if !op.Handle {
					op.SQL = op.exchange.SQL
				}
				ops[Name{owner, name}], ops[Name{owner, name + contextTwin}] = op, op.withContext(owner == function)
			}
		}
	}
	return ops
}()

// withContext returns the row of the twin, whose context comes first but for a receiver.
func (op Op) withContext(isFunction bool) Op {
	op.Name += contextTwin
	for _, role := range []*Arg{&op.Object, &op.SQL, &op.exchange.SQL, &op.exchange.Into, &op.exchange.Named} {
		if *role > First || *role == First && isFunction {
			*role++
		}
	}
	return op
}

// standardOp returns the row of a method of the named type, or of a [function].
func standardOp(owner, name string) Op {
	op, ok := standardOps[Name{owner, name}]
	if !ok {
		op = Op{Name: name, Verb: Inspect, Object: First, Version: Std}
	}
	op.On = kindsByType[Name{"sql", owner}]
	return op
}

// standardMethod returns what a method does to one of the kinds.
func standardMethod(on Kind, name string) (op Op) {
	for rest := on; rest != 0 && (op.Verb == 0 || op.Verb == Inspect); rest &^= rest.First() {
		op = standardOp(resources[rest.First()].types[0].Name, name)
	}
	op.On, op.OneRow = on, op.OneRow || on.Is(DBRow) && standardOp("Row", name).OneRow // a helper may scan rows and a row alike
	return op
}

// standardLookAlike returns the row of an interface's method that has the name and the shape of a querier's.
func standardLookAlike(fn *types.Func) Op {
	params, name := fn.Signature().Params(), fn.Name()
	if params.Len() > 0 && IsContext(params.At(0).Type()) && !strings.HasSuffix(name, contextTwin) {
		name += contextTwin
	}
	op := standardMethod(DB|DBTx, name)
	if at := int(op.exchange.SQL) - 2; at >= 0 && (at >= params.Len() || !ssautil.IsString(params.At(at).Type())) {
		return Op{}
	}
	op.Name = fn.Name()
	return op
}

// IsWrapped reports whether a field of one of sqlx's types holds the very resource that its struct stands for.
func IsWrapped(field *types.Var) bool {
	name, version := NameOf(field)
	_, held := NameOfType(field.Type())
	return version == Std && held == Std && name.Package == "sqlx"
}

// IsPrepared reports whether t is a prepared statement.
func IsPrepared(t types.Type) bool {
	name, version := NameOfType(t)
	return version == Std && strings.HasSuffix(name.Name, "Stmt")
}

// Prepares reports whether the row's result is a prepared statement of its own text.
func (op Op) Prepares() bool { return op.Handle && op.exchange.SQL != 0 }

// OnlyPrepares reports whether a method of one of database/sql's queriers runs nothing yet.
func OnlyPrepares(on Kind, method string) bool {
	return on.Is(Standard) && standardOp("DB", method).Prepares()
}

// ReadsRows reports whether a method of one of database/sql's queriers keeps its connection busy with rows.
func ReadsRows(method string) bool {
	op := standardOp("Tx", method)
	return op.Obtains != 0 || op.exchange.Into != 0
}

// ForeignQuery returns the row of a library's function that gives its caller rows, as a builder's Query does; or none.
func ForeignQuery(fn *types.Func) Op {
	if results := fn.Signature().Results(); results.Len() == 2 && DriverKind(results.At(0).Type()) == DBRows && ssautil.ErrorIndex(fn.Signature()) == 1 {
		return Op{Name: fn.Name(), Verb: Statement, Obtains: DBRows, Version: Std}
	}
	return Op{}
}

// BorrowsBuffer reports whether a destination is, or has a field that is, good only while its rows are open.
func BorrowsBuffer(dest types.Type) bool {
	isRaw := func(t types.Type) bool { return ssautil.IsType(t, "database/sql", "RawBytes") }
	fields, ok := ssautil.Elem(dest).Underlying().(*types.Struct)
	return isRaw(dest) || ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return isRaw(field.Type()) })
}
