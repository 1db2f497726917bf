package model

import (
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Transfer is what a library's function does with immutable values.
type Transfer uint8

// The transfers.
const (
	FormatsText    Transfer = iota + 1 // prints its variadic arguments, with Object as the format
	JoinsText                          // prints its variadic arguments
	KeepsText                          // returns the words of Object
	SearchesText                       // looks for Key in Object
	ComparesText                       // compares Object with Key
	NewError                           // returns an error that is never nil
	FindsSentinel                      // looks for Key in the chain of the error Object
	FindsTarget                        // the same, for the type that Key points to
	FindsResult                        // the same, for the type of its first result
	DoneChannel                        // returns the channel that its context closes
	Memoizes                           // returns a func that keeps what Callback returned
	Chooses                            // returns one of its variadic arguments
	ReadsNumber                        // returns a plain number that was written as text
	EscapesText                        // returns Object, fit for a URL
	MakesUserinfo                      // returns a URL's user, with the password Value
	PrintsURL                          // returns the text of Object, which is a URL or its user
	SetsVariable                       // sets Key to Value in the environment
	DefinesFlag                        // Value is the default of what Object, or else the result, points to
	FindsNoRows                        // looks for the driver's ErrNoRows in the chain of the error Object
	WrapsError                         // returns an error around those that it is given
	PrintsNumber                       // returns a number as text
	JoinsList                          // returns the strings of Object, with Value between them
	AppendsText                        // adds Value to the buffer Object
	AppendsFormat                      // prints its variadic arguments into the buffer Object, with Value as the format
	ReadsBuffer                        // returns the text of the buffer Object
	EmptiesBuffer                      // takes all text out of the buffer Object
	InspectsBuffer                     // leaves the text of the buffer Object as it is
	ReadsFile                          // returns the content of the file Key of the embedded files Object
	RebindsText                        // returns Object with the driver's markers for its ?
	RepeatsMarkers                     // returns Object with a ? for each element of a list
)

// A KnownError is a sentinel or a type of error that code tests for. They combine as a set.
type KnownError uint16

// The known errors.
const (
	V4NoRows KnownError = 1 << iota
	V5NoRows
	SQLNoRows
	V4PgError
	V5PgError
	Canceled
	DeadlineExceeded
	V4Sentinel // any but ErrNoRows
	V5Sentinel
	ForeignNoRows // of pgx v3 or another driver
	ForeignError  // the type in which such a driver gives the server's errors
	PqError

	Sentinel     = V4Sentinel | V5Sentinel
	OfV4         = V4NoRows | V4PgError | V4Sentinel
	OfV5         = V5NoRows | V5PgError | V5Sentinel
	Foreign      = ForeignNoRows | ForeignError | PqError
	NoRows       = V4NoRows | V5NoRows | SQLNoRows
	PgError      = V4PgError | V5PgError
	ContextError = Canceled | DeadlineExceeded
)

var knownErrors = map[Name]KnownError{
	{"github.com/jackc/pgx/v4", "ErrNoRows"}:      V4NoRows,
	{"github.com/jackc/pgx/v5", "ErrNoRows"}:      V5NoRows,
	{"database/sql", "ErrNoRows"}:                 SQLNoRows,
	{"github.com/jackc/pgconn", "PgError"}:        V4PgError,
	{"github.com/jackc/pgx/v5/pgconn", "PgError"}: V5PgError,
	{"context", "Canceled"}:                       Canceled,
	{"context", "DeadlineExceeded"}:               DeadlineExceeded,

	{"github.com/jackc/pgx/v4", "ErrTxClosed"}:         V4Sentinel,
	{"github.com/jackc/pgx/v4", "ErrTxCommitRollback"}: V4Sentinel,
	{"github.com/jackc/pgx/v5", "ErrTxClosed"}:         V5Sentinel,
	{"github.com/jackc/pgx/v5", "ErrTxCommitRollback"}: V5Sentinel,
	{"github.com/jackc/pgx/v5", "ErrTooManyRows"}:      V5Sentinel,

	{"github.com/jackc/pgx", "ErrNoRows"}:               ForeignNoRows,
	{"github.com/go-pg/pg/v10", "ErrNoRows"}:            ForeignNoRows,
	{"gorm.io/gorm", "ErrRecordNotFound"}:               ForeignNoRows,
	{"github.com/jackc/pgx", "PgError"}:                 ForeignError,
	{"github.com/lib/pq", "Error"}:                      PqError,
	{"github.com/uptrace/bun/driver/pgdriver", "Error"}: ForeignError,
	{"github.com/go-pg/pg/v10", "Error"}:                ForeignError,
	{"github.com/go-sql-driver/mysql", "MySQLError"}:    ForeignError,
	{"github.com/mattn/go-sqlite3", "Error"}:            ForeignError,
	{"modernc.org/sqlite", "Error"}:                     ForeignError,
}

// KnownErrorOf returns the error that a package-level variable or type is, or 0.
func KnownErrorOf(obj types.Object) KnownError {
	if obj.Pkg() == nil {
		return 0
	}
	return knownErrors[Name{obj.Pkg().Path(), obj.Name()}]
}

// NoRowsOf returns the sentinel that a [FindsNoRows] function looks for.
func NoRowsOf(fn *types.Func) KnownError {
	if scanyVersion(fn.Pkg()) == V4 {
		return V4NoRows
	}
	return V5NoRows
}

// IsPgError reports whether t is, or points to, the server's error.
func IsPgError(t types.Type) bool {
	name := ssautil.TypeName(t)
	return name != nil && KnownErrorOf(name).Has(PgError)
}

// Has reports whether any of errors is in the set.
func (k KnownError) Has(errors KnownError) bool { return k&errors != 0 }

// IsFmt reports whether pkg is fmt, which keeps nothing that it prints.
func IsFmt(pkg *types.Package) bool { return pkg != nil && pkg.Path() == "fmt" }

// ConvertsOnly reports whether a function of the driver converts values, with no server involved.
func ConvertsOnly(fn *types.Func) bool {
	name, _ := NameOf(fn)
	return name.Package == "pgtype"
}

// A Work is what a library does that has nothing to do with a database, and so which errors it has.
type Work uint8

// The sorts of work.
const (
	Computing Work = iota + 1 // its errors are its own
	Waiting                   // they may be a context's too
)

// works lists the libraries whose errors database code mixes with its own, each with the packages below it.
var works = map[string]Work{
	"bytes": Computing, "crypto": Computing, "errors": Computing, "fmt": Computing, "strconv": Computing, "strings": Computing, "time": Computing,
	"encoding": Computing, "golang.org/x/crypto": Computing, "github.com/google/uuid": Computing, "github.com/gofrs/uuid": Computing,
	"github.com/shopspring/decimal": Computing, "github.com/go-playground/validator": Computing, "github.com/golang-jwt": Computing,
	"bufio": Waiting, "context": Waiting, "io": Waiting, "net": Waiting, "os": Waiting, "github.com/redis": Waiting, "github.com/go-redis": Waiting,
}

// WorkOf returns the work of a library's function, or 0.
func WorkOf(fn *types.Func) Work {
	if Renders(fn) && fn.Pkg().Path() == squirrel {
		return Computing
	}
	name := fn.Pkg().Path()
	for works[name] == 0 && strings.Contains(name, "/") {
		name = path.Dir(name)
	}
	return works[name]
}

// IsOldV5 reports whether a package is of pgx v5 before 5.7.0, since when its ErrNoRows wraps database/sql's.
// Conn.LoadTypes came in that release. Hosts do not agree on module versions or unexported names, but all show methods.
func IsOldV5(imported *types.Package) bool {
	if _, version := Package(imported.Path()); version != V5 {
		return false
	}
	return slices.ContainsFunc(append([]*types.Package{imported}, imported.Imports()...), func(pkg *types.Package) bool {
		conn := pkg.Scope().Lookup("Conn")
		return conn != nil && DriverKind(conn.Type()) == Conn && ssautil.Method(types.NewPointer(conn.Type()), nil, "LoadTypes") == nil
	})
}

// scannerMethod matches a method of sql.Scanner and of each of pgx's scanner interfaces.
var scannerMethod = regexp.MustCompile(`^(Scan([A-Z]\w*)?|Decode(Text|Binary))$`)

// IsScanner reports whether a destination of type t stores a column by itself.
func IsScanner(t types.Type) bool {
	for method := range types.NewMethodSet(t).Methods() {
		if scannerMethod.MatchString(method.Obj().Name()) {
			return true
		}
	}
	return false
}

// KeepsArguments reports whether a method may put its arguments in its receiver, as those of atomic.Value and sync.Map do.
func KeepsArguments(method *types.Func) bool {
	return method.Signature().Recv() != nil && method.Pkg() != nil && (method.Pkg().Path() == "sync" || method.Pkg().Path() == "sync/atomic")
}

// IsUntypedContainer reports whether t is a library's holder for values of any type.
func IsUntypedContainer(t types.Type) bool {
	return ssautil.IsType(t, "sync/atomic", "Value") || ssautil.IsType(t, "sync", "Map")
}
