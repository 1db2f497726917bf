// Package model says what libraries do, as data: pgx, database/sql, and the few others whose bodies are never read.
//
// A resource is a row of kind.go, and a function or method one of driver.go, standard.go or library.go.
// A row gives a verb (verb.go) and the roles of the arguments (op.go). What libraries do with errors and strings is in
// values.go, and with configs in config.go. What is assumed from a name alone is in guess.go.
package model

import (
	"go/types"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Version is the API through which a program reaches its database: a major version of pgx, or the standard one.
type Version uint8

// The APIs.
const (
	Std Version = 1 // database/sql and sqlx, with whatever [SQLDriver] behind them
	V4  Version = 4
	V5  Version = 5
)

// modules lists the driver's modules. A package below one is known by the rest of its path.
var modules = []struct {
	path, name string
	version    Version
}{
	{"github.com/jackc/pgx/v5", "pgx", V5},
	{"github.com/jackc/pgx/v4", "pgx", V4},
	{"github.com/jackc/pgconn", "pgconn", V4},
	{"github.com/jackc/pgtype", "pgtype", V4},
}

// Package returns the short name ("pgx", "pgxpool", "pgconn", ...) and the
// version of a package that belongs to a driver's API, or "" for any other.
func Package(path string) (string, Version) {
	switch path {
	case "database/sql":
		return "sql", Std
	case sqlx:
		return "sqlx", Std
	}
	for _, module := range modules {
		switch rest, ok := strings.CutPrefix(path, module.path); {
		case !ok:
		case rest == "":
			return module.name, module.version
		case rest[0] == '/':
			return rest[1:], module.version
		}
	}
	return "", 0
}

// A Name identifies a declaration in either version, as in {"pgxpool", "Config"}.
type Name struct{ Package, Name string }

// NameOf returns the name and version of a driver's package-level object, or zeros.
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

// NameOfType is [NameOf] for the type that t is or points to.
func NameOfType(t types.Type) (Name, Version) {
	if obj := ssautil.TypeName(t); obj != nil {
		return NameOf(obj)
	}
	return Name{}, 0
}

// Label returns a function's name as a message shows it, as in "http.Client.Do".
func Label(fn *types.Func) string {
	if recv := receiverName(fn); recv != "" {
		return fn.Pkg().Name() + "." + recv + "." + fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}

func receiverName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		if name := ssautil.TypeName(recv.Type()); name != nil {
			return name.Name()
		}
	}
	return ""
}
