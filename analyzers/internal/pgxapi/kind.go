// Package pgxapi is the table of what obtains, uses and ends what: in pgx, and
// in the few other libraries whose bodies are never analysed.
package pgxapi

import (
	"go/types"
	"strings"
)

// A Kind is a sort of resource that must be ended. Kinds combine as a set.
type Kind uint16

// The kinds of resource.
const (
	Pool     Kind = 1 << iota
	Conn          // *pgx.Conn
	PoolConn      // *pgxpool.Conn
	Tx
	Rows
	Row
	Batch // pgx.BatchResults
	Cancel

	// Session is anything bound to one connection.
	Session = Conn | PoolConn | Tx
	// Querier is anything that runs statements.
	Querier = Pool | Session
)

// Is reports whether k is one of kinds.
func (k Kind) Is(kinds Kind) bool { return k&kinds != 0 }

var nouns = map[Kind]string{
	Pool: "pool", Conn: "connection", PoolConn: "connection", Tx: "transaction",
	Rows: "rows", Row: "row", Batch: "batch", Cancel: "cancel func",
}

// String returns the noun that messages use.
func (k Kind) String() string { return nouns[k] }

// A Version is a major version of pgx.
type Version uint8

// The supported major versions.
const (
	V4 Version = 4
	V5 Version = 5
)

// Package returns the short name ("pgx", "pgxpool", "pgconn", ...) and the
// version of a package that belongs to pgx, or "" for any other.
func Package(path string) (string, Version) {
	rest, ok := strings.CutPrefix(path, "github.com/jackc/")
	switch {
	case !ok:
		return "", 0
	case rest == "pgconn" || rest == "pgtype":
		return rest, V4
	case rest == "pgx/v4":
		return "pgx", V4
	case rest == "pgx/v5":
		return "pgx", V5
	}
	if name, ok := strings.CutPrefix(rest, "pgx/v5/"); ok {
		return name, V5
	}
	if name, ok := strings.CutPrefix(rest, "pgx/v4/"); ok {
		return name, V4
	}
	return "", 0
}

// A Name identifies a pgx declaration in either version, as in {"pgxpool", "Config"}.
type Name struct{ Package, Name string }

// NameOf returns the name and version of a package-level pgx object, or zeros.
func NameOf(obj types.Object) (Name, Version) {
	if obj == nil || obj.Pkg() == nil {
		return Name{}, 0
	}
	pkg, version := Package(obj.Pkg().Path())
	if version == 0 {
		return Name{}, 0
	}
	return Name{pkg, obj.Name()}, version
}

// TypeName returns the declaration of the named type that t is or points to, or nil.
func TypeName(t types.Type) *types.TypeName {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// NameOfType is [NameOf] for the type that t is or points to.
func NameOfType(t types.Type) (Name, Version) {
	if obj := TypeName(t); obj != nil {
		return NameOf(obj)
	}
	return Name{}, 0
}

// IsType reports whether t is, or points to, the named type of the package at path.
func IsType(t types.Type, path, name string) bool {
	obj := TypeName(t)
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == path
}

// IsContext reports whether t is context.Context or a type that wraps one.
func IsContext(t types.Type) bool {
	obj := TypeName(t)
	if obj == nil {
		return false
	}
	if IsType(t, "context", "Context") {
		return true
	}
	if fields, ok := obj.Type().Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() && IsType(field.Type(), "context", "Context") {
				return true
			}
		}
	}
	return false
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the error interface.
func IsError(t types.Type) bool { return types.Unalias(t) == errorType }

var kinds = map[Name]Kind{
	{"pgxpool", "Pool"}:       Pool,
	{"pgxpool", "Conn"}:       PoolConn,
	{"pgxpool", "Tx"}:         Tx,
	{"pgx", "Conn"}:           Conn,
	{"pgx", "Tx"}:             Tx,
	{"pgx", "Rows"}:           Rows,
	{"pgx", "CollectableRow"}: Rows,
	{"pgx", "Row"}:            Row,
	{"pgx", "BatchResults"}:   Batch,
}

// KindOf returns the kind of pgx resource that t is or points to, or 0.
func KindOf(t types.Type) Kind {
	name, version := NameOfType(t)
	if version == 0 {
		return 0
	}
	return kinds[name]
}

// ResourceKind is [KindOf], and also knows the cancel funcs.
func ResourceKind(t types.Type) Kind {
	if IsType(t, "context", "CancelFunc") || IsType(t, "context", "CancelCauseFunc") {
		return Cancel
	}
	return KindOf(t)
}
