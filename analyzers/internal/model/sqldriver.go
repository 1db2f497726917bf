package model

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// An SQLDriver is a set of the drivers that may be behind database/sql. It is empty if none is known.
type SQLDriver uint8

// The drivers.
const (
	PgxDriver SQLDriver = 1 << iota
	PqDriver
	OtherDriver // of another database
)

// IsPostgres reports whether the database is known to be PostgreSQL.
func (d SQLDriver) IsPostgres() bool { return d != 0 && d&OtherDriver == 0 }

var driverPackages = map[string]SQLDriver{
	"github.com/jackc/pgx/stdlib": PgxDriver, "github.com/lib/pq": PqDriver,

	"github.com/go-sql-driver/mysql": OtherDriver, "github.com/mattn/go-sqlite3": OtherDriver, "modernc.org/sqlite": OtherDriver,
	"github.com/glebarez/go-sqlite": OtherDriver, "github.com/ncruces/go-sqlite3/driver": OtherDriver, "github.com/tursodatabase/libsql-client-go/libsql": OtherDriver,
	"github.com/microsoft/go-mssqldb": OtherDriver, "github.com/denisenkom/go-mssqldb": OtherDriver, "github.com/ClickHouse/clickhouse-go": OtherDriver,
	"github.com/sijms/go-ora": OtherDriver, "github.com/godror/godror": OtherDriver, "github.com/snowflakedb/gosnowflake": OtherDriver,
	"github.com/marcboeker/go-duckdb": OtherDriver, "github.com/duckdb/duckdb-go": OtherDriver, "github.com/trinodb/trino-go-client/trino": OtherDriver,
}

// DriverIn returns the one that importing a package registers, or 0.
func DriverIn(path string) SQLDriver { return driverPackages[withoutMajor(path)] }

// DriverNamed returns the one that Open finds under a name. Any other name that does not speak of PostgreSQL is another database's.
func DriverNamed(name string) SQLDriver {
	switch {
	case name == "postgres":
		return PqDriver
	case name == "pgx" || strings.HasPrefix(name, "pgx/"):
		return PgxDriver
	case strings.Contains(name, "postgres") || strings.Contains(name, "pg") || strings.Contains(name, "pq"):
		return PgxDriver | PqDriver
	}
	return OtherDriver
}

// DriverOpenedBy returns the one whose own function makes a DB or a connector, or 0.
func DriverOpenedBy(fn *types.Func) SQLDriver {
	if fn.Pkg() == nil || !strings.HasPrefix(fn.Name(), "OpenDB") && !strings.HasSuffix(fn.Name(), "Connector") {
		return 0
	}
	return DriverIn(fn.Pkg().Path())
}

// LimitsConnections reports whether fn sets how many connections a DB may have.
func LimitsConnections(fn *types.Func) bool {
	name, version := NameOf(fn)
	return version == Std && name.Name == "SetMaxOpenConns"
}

// DriverNameIn returns the argument that names the driver in a call which opens or wraps a DB, or nil.
func DriverNameIn(call *ssa.Call) ssa.Value {
	op, _ := Driver(ssautil.Callee(call))
	if op.Version != Std || op.Verb != Create && !op.Wraps {
		return nil
	}
	for _, arg := range call.Call.Args {
		if ssautil.IsString(arg.Type()) {
			return arg
		}
	}
	return nil
}

// SqlxKnows reports whether sqlx writes PostgreSQL's markers for a driver's name.
func SqlxKnows(name string) bool {
	return slices.Contains([]string{"postgres", "pgx", "pq-timeouts", "cloudsqlpostgres", "nrpostgres"}, name)
}

// bindsByDriver reports whether one of sqlx's functions writes the markers that go with the driver's name.
func bindsByDriver(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	return ok && (standardOp(cmp.Or(receiverName(fn), function), fn.Name()).exchange.Named != 0 || fn.Name() == "Rebind" && fn.Signature().Recv() != nil)
}

// IsOldPq reports whether a package is lib/pq before 1.11, which brought Config. Later ones send a slice as an array.
func IsOldPq(pkg *types.Package) bool {
	return DriverIn(pkg.Path()) == PqDriver && pkg.Scope().Lookup("Array") != nil && pkg.Scope().Lookup("Config") == nil
}

// A Shape is that of an argument which database/sql cannot convert by itself. The zero Shape is any other.
type Shape uint8

// The shapes.
const (
	SliceShape  Shape = iota + 1
	ObjectShape       // a struct or a map
)

// ShapeOf returns that of an argument of type t.
func ShapeOf(t types.Type) Shape {
	if _, version := NameOfType(t); version != 0 || IsTime(t) || slices.ContainsFunc(converters, func(name string) bool { return ssautil.Method(t, nil, name) != nil }) {
		return 0
	}
	switch u := ssautil.Elem(t).Underlying().(type) {
	case *types.Struct, *types.Map:
		return ObjectShape
	case *types.Slice:
		if !types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) {
			return SliceShape
		}
	}
	return 0
}

// converters are the methods by which a value makes itself fit to send.
var converters = []string{"Value", "BinaryValue", "Decompose"}
