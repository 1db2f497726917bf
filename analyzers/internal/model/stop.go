package model

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// The numbers of the signals that stop a program. They are the same on every system.
const (
	SIGINT  = 2
	SIGTERM = 15
)

func isMember(obj types.Object, path, name string) bool {
	return obj.Pkg() != nil && obj.Name() == name && obj.Pkg().Path() == path
}

// Subscribes reports whether fn takes over the signals that are its variadic arguments, or with none all of them.
func Subscribes(fn *types.Func) bool {
	return fn != nil && (isMember(fn, "os/signal", "Notify") || Library(fn).Signals)
}

// SignalIn returns the number of the signal that a package-level variable holds, or 0.
func SignalIn(variable *types.Var) int64 {
	const sigkill = 9
	switch {
	case isMember(variable, "os", "Interrupt"):
		return SIGINT
	case isMember(variable, "os", "Kill"):
		return sigkill
	}
	return 0
}

// IsServerClosed reports whether a variable is the error of a server that has [ReturnsClosed].
func IsServerClosed(variable *types.Var) bool {
	return variable != nil && isMember(variable, "net/http", "ErrServerClosed")
}

// SetsTimer reports whether fn runs a func after some time.
func SetsTimer(fn *types.Func) bool { return fn != nil && isMember(fn, "time", "AfterFunc") }

// TellsWhyDone reports whether fn is the method of a context that returns nil until that is done.
func TellsWhyDone(fn *types.Func) bool { return fn != nil && isMember(fn, "context", "Err") }

// IsListener reports whether t is what a server accepts connections from.
func IsListener(t types.Type) bool { return ssautil.IsType(t, "net", "Listener") }
