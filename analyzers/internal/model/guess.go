package model

import (
	"go/types"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// This file holds all that is assumed from a name which is in no table.

// halts goes by name, since every logger and test framework has its own Fatal.
// It also takes zerolog's Fatal(), which halts only at the end of its chain.
func halts(fn *types.Func) bool {
	name := fn.Name()
	switch name {
	case "FailNow", "SkipNow", "Skip", "Skipf":
		return fn.Pkg().Path() == "testing" || name == "FailNow"
	}
	for _, stem := range []string{"Fatal", "Panic"} {
		if suffix, ok := strings.CutPrefix(name, stem); ok {
			switch suffix {
			case "", "f", "ln", "w", "Context", "Ctx", "Depth":
				return fn.Signature().Results().Len() == 0 || strings.Contains(fn.Pkg().Path(), "zerolog")
			}
		}
	}
	return false
}

// Logs reports whether fn prints or logs its arguments, and does nothing else with them.
func Logs(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil {
		return false
	}
	switch fn.Pkg().Name() {
	case "log", "slog", "zap", "zerolog", "logrus", "logr", "klog", "glog", "logger", "logging":
		return true
	case "fmt":
		return strings.HasPrefix(fn.Name(), "Print") || strings.HasPrefix(fn.Name(), "Fprint")
	}
	recv := receiverName(fn)
	return strings.HasSuffix(recv, "Logger") || recv == "logger"
}

// lookupObtainer takes a method such as BeginStateTransaction for Begin, if it returns just what that does.
func lookupObtainer(fn *types.Func) (Op, bool) {
	results := fn.Signature().Results()
	if results.Len() != 2 || !ssautil.IsError(results.At(1).Type()) {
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

// sendsRequest takes an interface's Do(*http.Request) for that of an http.Client.
func sendsRequest(fn *types.Func) bool {
	sig := fn.Signature()
	return fn.Name() == "Do" && sig.Params().Len() == 1 && ssautil.IsType(sig.Params().At(0).Type(), "net/http", "Request") &&
		sig.Recv() != nil && types.IsInterface(sig.Recv().Type())
}

// SoundsLikeStop reports whether a method that is not followed may stop and await goroutines.
func SoundsLikeStop(name string) bool {
	return strings.Contains(name, "Stop") || strings.Contains(name, "Shutdown") || strings.Contains(name, "Wait")
}

// Stops is [SoundsLikeStop] for a library's function.
func Stops(fn *types.Func) bool {
	return SoundsLikeStop(fn.Name()) && fn.Pkg().Path() != "time" && fn.Pkg().Path() != "os/signal"
}

// Registers reports whether a call's first argument goes on to use the others, as a gRPC server does its services.
func Registers(name string) bool { return strings.HasPrefix(name, "Register") }

// ExpectsError reports whether fn is a test's assertion that an error is there.
func ExpectsError(fn *types.Func) bool {
	return fn.Pkg() != nil && (fn.Pkg().Name() == "assert" || fn.Pkg().Name() == "require") &&
		(strings.HasPrefix(fn.Name(), "Error") || strings.HasPrefix(fn.Name(), "EqualError"))
}

// IsInert reports whether a library's function keeps nothing that it is given.
func IsInert(fn *types.Func) bool {
	if fn.Pkg() == nil {
		return true
	}
	switch fn.Pkg().Name() {
	case "fmt", "errors", "strings", "json", "reflect", "assert", "require", "sql":
		return !strings.HasPrefix(fn.Name(), "Eventually")
	}
	return false
}

// MayEnd reports whether a method has the shape of Close, Stop or Commit, or the name of one of a resource's.
func MayEnd(method *types.Func) bool {
	return IsEndShaped(method.Signature()) || IsMethodName(method.Name())
}

// MayBeCalledBack reports whether a library that takes an interface calls this method of it in a way that matters.
func MayBeCalledBack(method *types.Func) bool { return MayEnd(method) || method.Name() == "ServeHTTP" }

// IsEndShaped reports whether a function takes nothing but a context or an error, and returns at most an error.
func IsEndShaped(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if !IsContext(param.Type()) && !ssautil.IsError(ssautil.Elem(param.Type())) {
			return false
		}
	}
	return sig.Results().Len() == 0 || sig.Results().Len() == 1 && ssautil.ErrorIndex(sig) == 0
}

// TellsIfClosed reports whether a method says that its receiver has been ended.
func TellsIfClosed(fn *types.Func) bool { return fn != nil && fn.Name() == "IsClosed" }

// IsPing reports whether a method of this name checks that a database answers.
func IsPing(name string) bool { return name == "Ping" }

// MakesError reports whether a function that returns an error never returns nil.
func MakesError(fn *types.Func) bool {
	return fn != nil && (fn.Name() == "New" || fn.Name() == "Errorf")
}

// IsSentinel reports whether a package-level error of this name is never nil.
func IsSentinel(name string) bool { return name != "err" }

// RunsOnce reports whether a method is called once in a program's life: Run, or a migration.
func RunsOnce(method string) bool {
	name := strings.ToLower(method)
	return name == "run" || name == "start" || name == "serve" || strings.Contains(name, "migrat")
}
