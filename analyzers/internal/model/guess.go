package model

// This file holds every guess from a name. A body that is read outranks it. Each guess shows
// the code that calls for it, and a case in testdata fails without it.

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// guessOp stands in for the row of a function that has none.
func guessOp(fn *types.Func) Op {
	switch {
	case sendsRequest(fn):
		return Op{Verb: Block, Guessed: true}
	case halts(fn):
		return Op{Verb: Halt, Guessed: true}
	}
	return Op{}
}

// halts knows every logger's and test framework's Fatal, and zerolog's, which halts at the end of its chain:
//
//	if err != nil { log.Fatalf("begin: %v", err) }
func halts(fn *types.Func) bool {
	suffix, isFatal := strings.CutPrefix(fn.Name(), "Fatal")
	if !isFatal {
		suffix, isFatal = strings.CutPrefix(fn.Name(), "Panic")
	}
	return fn.Name() == "FailNow" || isFatal && slices.Contains([]string{"", "f", "ln", "w", "Context", "Ctx", "Depth"}, suffix) &&
		(fn.Signature().Results().Len() == 0 || strings.Contains(fn.Pkg().Path(), "zerolog"))
}

// sendsRequest takes an interface's Do for that of an http.Client:
//
//	type Doer interface{ Do(*http.Request) (*http.Response, error) }
func sendsRequest(fn *types.Func) bool {
	sig := fn.Signature()
	return fn.Name() == "Do" && sig.Params().Len() == 1 && ssautil.IsType(sig.Params().At(0).Type(), "net/http", "Request") && ssautil.IsAbstract(fn)
}

// guessObtainer takes an interface's method for Begin or Acquire, if it returns just what that does:
//
//	type Store interface{ BeginStateTransaction(context.Context) (pgx.Tx, error) }
func guessObtainer(fn *types.Func) (Op, bool) {
	results := fn.Signature().Results()
	if results.Len() != 2 || !ssautil.IsError(results.At(1).Type()) {
		return Op{}, false
	}
	kind := DriverKind(results.At(0).Type())
	for _, name := range []string{"Begin", "Acquire"} {
		if op := Method(kind.Like(AnyPool), name); strings.HasPrefix(fn.Name(), name) && kind != 0 && kind == op.Obtains {
			op.On, op.Name, op.Guessed = 0, fn.Name(), true
			_, op.Version = NameOfType(results.At(0).Type())
			return op, true
		}
	}
	return Op{}, false
}

var logLevel = regexp.MustCompile(`^(Trace|Debug|Info|Warn|Warning|Error|Print|Log)(f|ln|w|Context|Ctx)?$`)

// Logs reports whether fn prints its arguments. Beyond [Prints], it knows a logger by its package or by its levels:
//
//	type Reporter interface{ Info(string, ...any); Error(string, ...any) }
func Logs(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil {
		return false
	}
	switch fn.Pkg().Name() {
	case "log", "logr", "glog", "logger", "logging":
		return true
	case "fmt":
		return strings.HasPrefix(fn.Name(), "Print") || strings.HasPrefix(fn.Name(), "Fprint")
	}
	recv := fn.Signature().Recv()
	return Prints(fn) || recv != nil && (strings.HasPrefix(fn.Name(), "With") || logLevel.MatchString(fn.Name())) &&
		slices.ContainsFunc([]string{"Info", "Infof", "Printf"}, func(level string) bool { return ssautil.Method(recv.Type(), nil, level) != nil })
}

// LogsAsError reports whether fn logs at the level that raises alerts:
//
//	slog.Error("pool closed")
func LogsAsError(fn *types.Func) bool { return Logs(fn) && strings.HasPrefix(fn.Name(), "Error") }

// SoundsLikeStop reports whether a method that is not followed may stop and await goroutines:
//
//	supervisor.StopAll(); pool.Close()
func SoundsLikeStop(name string) bool {
	return strings.Contains(name, "Stop") || strings.Contains(name, "Shutdown") || strings.Contains(name, "Wait")
}

// Stops is [SoundsLikeStop] for a library's function.
func Stops(fn *types.Func) bool {
	return SoundsLikeStop(fn.Name()) && fn.Pkg().Path() != "time" && fn.Pkg().Path() != "os/signal"
}

// OnlyWatches reports whether a server in a field of this name needs no database:
//
//	a.pool.Close(); a.metrics.Shutdown(ctx)
func OnlyWatches(field string) bool {
	return slices.ContainsFunc([]string{"metric", "pprof", "debug", "health", "probe"}, func(word string) bool {
		return strings.Contains(strings.ToLower(field), word)
	})
}

// IsStopHook reports whether a func in a field of this name runs at shutdown:
//
//	lifecycle.Append(fx.Hook{OnStop: closePool})
func IsStopHook(field string) bool { return field == "OnStop" }

// Registers reports whether a call's first argument goes on to use the others:
//
//	pb.RegisterOrdersServer(server, orders)
func Registers(name string) bool { return strings.HasPrefix(name, "Register") }

// MayBeCalledBack reports whether a library that takes an interface calls this method of it in a way that matters:
//
//	mux.Handle("/orders", orders) // orders.ServeHTTP
func MayBeCalledBack(method *types.Func) bool { return MayEnd(method) || method.Name() == "ServeHTTP" }

// isServiceBase reports whether a field makes its struct a gRPC service:
//
//	type orders struct{ pb.UnimplementedOrdersServer }
func isServiceBase(field *types.Var) bool {
	return field.Embedded() && strings.HasPrefix(field.Name(), "Unimplemented") && strings.HasSuffix(field.Name(), "Server")
}

// RunsOnce reports whether a method is called once in a program's life:
//
//	func (a *App) Run(ctx context.Context) error { pool, err := pgxpool.New(ctx, a.dsn)
func RunsOnce(method string) bool {
	name := strings.ToLower(method)
	return name == "run" || name == "start" || name == "serve" || strings.Contains(name, "migrat")
}

// IsPing reports whether a method of this name checks that a database answers:
//
//	if err := db.Ping(ctx); err != nil { db.Close(); return }
func IsPing(name string) bool { return name == "Ping" }

func isAssertion(fn *types.Func) bool {
	return fn != nil && fn.Pkg() != nil && (fn.Pkg().Name() == "assert" || fn.Pkg().Name() == "require")
}

// ExpectsError reports whether fn is a test's assertion that an error is there:
//
//	_, err := pool.Begin(ctx); require.Error(t, err)
func ExpectsError(fn *types.Func) bool {
	return isAssertion(fn) && (strings.HasPrefix(fn.Name(), "Error") || strings.HasPrefix(fn.Name(), "EqualError"))
}

// ExpectsNoError reports whether fn is a test's assertion that a call has worked:
//
//	_, err = tx.Exec(ctx, sql); s.NoError(err)
func ExpectsNoError(fn *types.Func) bool { return fn != nil && fn.Name() == "NoError" }

// IsInert reports whether a library's function keeps nothing that it is given:
//
//	require.NotNil(t, tx)
func IsInert(fn *types.Func) bool {
	return fn.Pkg() == nil || isAssertion(fn) && !strings.HasPrefix(fn.Name(), "Eventually") ||
		slices.Contains([]string{"fmt", "errors", "strings", "encoding/json", "reflect"}, fn.Pkg().Path())
}

// MakesError reports whether a function that returns an error never returns nil:
//
//	return errors.New("empty cart") // the deferred "if err != nil" rolls back
func MakesError(fn *types.Func) bool {
	return fn != nil && (fn.Name() == "New" || fn.Name() == "Errorf")
}

// IsSentinel reports whether a package-level error of this name is never nil:
//
//	return ErrEmptyCart
func IsSentinel(name string) bool { return name != "err" }

// ErrorsFunc is [Library], and takes any package of errors to forward Is, As and AsType to the standard one:
//
//	if pkgerrors.Is(err, sql.ErrNoRows) {
func ErrorsFunc(fn *types.Func) Op {
	if fn != nil && fn.Pkg() != nil && strings.HasSuffix(fn.Pkg().Name(), "errors") {
		return libraryOps[fn.Name()][member{path: "errors"}]
	}
	return Library(fn)
}

// Unwraps reports whether a function that is not read peels an error:
//
//	if errors.Cause(err) == context.Canceled {
func Unwraps(fn *types.Func) bool {
	return fn.Name() == "Unwrap" || fn.Name() == "Cause" && fn.Pkg().Path() != "context"
}

// FormatsError reports whether a function takes a format before its variadic arguments, and wraps only for %w:
//
//	return status.Errorf(codes.Internal, "load: %v", err)
func FormatsError(fn *types.Func) bool { return fn.Name() == "Errorf" }

// ShowsPoolConfig takes Config for a pool's, in an interface that has pgx's statement methods too:
//
//	type DB interface{ Config() *pgxpool.Config; Begin(context.Context) (pgx.Tx, error) }
//	db.Config().MaxConns = 2
func ShowsPoolConfig(call *ssa.CallCommon) bool {
	if !call.IsInvoke() || configUses[call.Method.Name()] != ShowsConfig {
		return false
	}
	methods := call.Value.Type().Underlying().(*types.Interface).Methods()
	return slices.ContainsFunc(slices.Collect(methods), func(method *types.Func) bool {
		_, isPgx := Driver(method)
		return isPgx
	})
}

var migrationPath = regexp.MustCompile(`(?i)migrat|(^|/)v?\d+[_.-][^/]*\.go$`)

// SoundsLikeMigration reports whether a function's name, or a file's path in its module, is that of code which runs between two schemas:
//
//	// migrations/00003_split_names.go
//	tx.Exec(ctx, "UPDATE users SET first_name = split_part(name, ' ', 1)")
func SoundsLikeMigration(name string) bool { return migrationPath.MatchString(name) }
