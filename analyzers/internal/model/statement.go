package model

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// An Exchange is the part that a function has in sending a statement or reading its rows. The zero value is none.
type Exchange struct {
	SQL     Arg    // the statement's text
	Args    Arg    // the list of its arguments; without one they are not known
	Options Option // that may come before them
	Named   Arg    // the struct or map of its arguments, if its markers are sqlx's :name
	Table   Arg    // with Columns, what it copies into
	Columns Arg
	Returns bool // its first result gives the rows

	Rows    Arg // that it reads, unless they are its own statement's
	Dests   Arg // the list of Scan's destinations
	Into    Arg // the one destination of a Mapping; without one, that is the first type argument
	Mapping Mapping
	Reader  Arg // a func that it gives the rows to
}

// A Mapping is how columns find their destinations.
type Mapping uint8

// The mappings.
const (
	InTurn     Mapping = iota // one destination for each column
	Single                    // one column into a value
	ByPosition                // into a struct's fields in turn
	ByName                    // into a struct's fields, each of which needs a column
	ByNameLax                 // the same, but a field may have none
	ScanyOne                  // scany's: by name into a struct, or one column into anything else
	ScanyAll                  // the same, into a slice
	SqlxOne                   // sqlx's: like scany's, but a field with no tag has its name in lower case
	SqlxAll                   // the same, into a slice
)

// An Option is a leading argument that tells the driver how to send a statement. They combine as a set.
type Option uint8

// The options.
const (
	ModeOption Option = 1 << iota
	FormatsOption
	RewriterOption
	anyOption = ModeOption | FormatsOption | RewriterOption
)

var options = map[Name]Option{
	{"pgx", "QueryExecMode"}: ModeOption, {"pgx", "QuerySimpleProtocol"}: ModeOption,
	{"pgx", "QueryResultFormats"}: FormatsOption, {"pgx", "QueryResultFormatsByOID"}: FormatsOption,
}

// OptionOf returns the option that an argument of type t is, or 0.
func OptionOf(t types.Type) Option {
	name, _ := NameOfType(t)
	if options[name] == 0 && ssautil.Method(t, nil, "RewriteQuery") != nil {
		return RewriterOption
	}
	return options[name]
}

// IsNamedArgs reports whether t is the driver's map of arguments by name, and whether that refuses a name with no marker.
func IsNamedArgs(t types.Type) (named, strict bool) {
	name, _ := NameOfType(t)
	strict = name == Name{"pgx", "StrictNamedArgs"}
	return strict || name == Name{"pgx", "NamedArgs"}, strict
}

// methodExchanges are those of a pool, a connection or a transaction.
var methodExchanges = map[string]Exchange{
	"Exec":      {SQL: Third, Args: Last, Options: ModeOption | RewriterOption},
	"Query":     {SQL: Third, Args: Last, Options: anyOption, Returns: true},
	"QueryRow":  {SQL: Third, Args: Last, Options: anyOption, Returns: true},
	"QueryFunc": {SQL: Third, Args: Fourth, Options: anyOption, Dests: Fifth},
	"Prepare":   {SQL: Fourth},
	"CopyFrom":  {Table: Third, Columns: Fourth},
}

const pgxscan = "github.com/georgysavva/scany/pgxscan"

// exchanges has the driver's packages by their short names, and others by their paths.
var exchanges = map[Name]Exchange{
	{"pgx", "Batch.Queue"}:          {SQL: Second, Args: Last, Options: RewriterOption, Returns: true},
	{"pgx", "QueuedQuery.Query"}:    {Rows: First, Reader: Last},
	{"pgx", "QueuedQuery.QueryRow"}: {Rows: First, Reader: Last},
	{"pgconn", "PgConn.Exec"}:       {SQL: Third},
	{"pgconn", "PgConn.ExecParams"}: {SQL: Third},
	{"pgconn", "PgConn.Prepare"}:    {SQL: Fourth},
	{"pgconn", "PgConn.CopyTo"}:     {SQL: Last},
	{"pgconn", "PgConn.CopyFrom"}:   {SQL: Last},

	{"pgx", "AppendRows"}:                 {Rows: Second, Reader: Last},
	{"pgx", "CollectRows"}:                {Rows: First, Reader: Last},
	{"pgx", "CollectOneRow"}:              {Rows: First, Reader: Last},
	{"pgx", "CollectExactlyOneRow"}:       {Rows: First, Reader: Last},
	{"pgx", "ForEachRow"}:                 {Rows: First, Dests: Second},
	{"pgx", "RowTo"}:                      {Rows: First, Mapping: Single},
	{"pgx", "RowToAddrOf"}:                {Rows: First, Mapping: Single},
	{"pgx", "RowToStructByPos"}:           {Rows: First, Mapping: ByPosition},
	{"pgx", "RowToAddrOfStructByPos"}:     {Rows: First, Mapping: ByPosition},
	{"pgx", "RowToStructByName"}:          {Rows: First, Mapping: ByName},
	{"pgx", "RowToAddrOfStructByName"}:    {Rows: First, Mapping: ByName},
	{"pgx", "RowToStructByNameLax"}:       {Rows: First, Mapping: ByNameLax},
	{"pgx", "RowToAddrOfStructByNameLax"}: {Rows: First, Mapping: ByNameLax},

	{pgxscan, "Select"}:  {SQL: Fourth, Args: Last, Options: anyOption, Into: Third, Mapping: ScanyAll},
	{pgxscan, "Get"}:     {SQL: Fourth, Args: Last, Options: anyOption, Into: Third, Mapping: ScanyOne},
	{pgxscan, "ScanAll"}: {Rows: Second, Into: First, Mapping: ScanyAll},
	{pgxscan, "ScanOne"}: {Rows: Second, Into: First, Mapping: ScanyOne},
	{pgxscan, "ScanRow"}: {Rows: Second, Into: First, Mapping: ScanyOne},
}

// ScanExchange is that of a row's Scan method.
var ScanExchange = Exchange{Rows: First, Dests: Last}

// ExchangeOf returns a function's part, and the driver's version. op is its row, if it is the driver's. fn may be nil.
func ExchangeOf(fn *types.Func, op Op) (Exchange, Version) {
	if op.Version == Std || op.exchange != (Exchange{}) {
		return op.exchange, op.Version
	}
	if fn != nil && fn.Pkg() != nil {
		name := Name{withoutMajor(fn.Pkg().Path()), fn.Name()}
		if short, version := Package(fn.Pkg().Path()); version != 0 {
			name.Package = short
		} else if name.Package == pgxscan {
			op.Version = scanyVersion(fn.Pkg())
		}
		if recv := receiverName(fn); recv != "" {
			name.Name = recv + "." + name.Name
		}
		if exchange, ok := exchanges[name]; ok {
			return exchange, op.Version
		}
	}
	switch {
	case op.Verb == Scan && op.Name == "Scan":
		return ScanExchange, op.Version
	case op.Verb == ReadResult && op.Name == "QueryFunc":
		return Exchange{Rows: First, Dests: Second}, op.Version
	case op.Verb == Statement && (op.SQL != 0 || op.On != 0):
		return methodExchanges[op.Name], op.Version
	}
	return Exchange{}, 0
}

// scanyVersion returns the driver's: scany's first major version is for pgx v4.
func scanyVersion(pkg *types.Package) Version {
	if withoutMajor(pkg.Path()) == pkg.Path() {
		return V4
	}
	return V5
}
