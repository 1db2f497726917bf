package errorigin

import (
	"go/types"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// flowOfCallee is flowOf, and also knows pgx and database/sql.
func (s *solver) flowOfCallee(fn *types.Func) flow {
	if op, ok := model.Driver(fn); ok {
		return flowOfOp(op, fn)
	}
	if fn.Pkg() != nil && fn.Pkg().Path() == "database/sql" && !isAbstract(fn) {
		if recv := fn.Signature().Recv(); recv != nil && fn.Name() == "Scan" && ssautil.IsType(recv.Type(), "database/sql", "Row") {
			return flow{Origin: SQLRow}
		}
		return flow{Origin: SQLOther, Params: carriers(fn, isCallback)}
	}
	return s.flowOf(fn)
}

func flowOfOp(op model.Op, fn *types.Func) flow {
	if name, _ := model.NameOf(fn); name.Package == "pgtype" { // it converts values, with no server involved
		return flow{Origin: Other}
	}
	return flow{Origin: ofOp(op), Params: carriers(fn, isCallback)}
}

// assumed returns the flow of an object that has no fact, as its declaration
// suggests: a function can return a database's error only if it is given a way to one.
func assumed(obj types.Object) flow {
	fn, ok := obj.(*types.Func)
	switch {
	case !ok:
		return flow{Origin: Other}
	case fn.Pkg() == nil:
		return flow{Origin: Unknown}
	case fn.Name() == "Unwrap" || fn.Name() == "Cause" && fn.Pkg().Path() != "context":
		return flow{Origin: Unknown | Unwrapped}
	}
	found := flow{Params: carriers(fn, func(t types.Type) bool { return isCallback(t) || holdsErrors(t) })}
	if !isStandard(fn.Pkg()) && carriers(fn, isOpaque) != 0 || isAbstract(fn) && fn.Pkg().Path() != "context" {
		found.Origin = Unknown
	} else if found.Params == 0 {
		found.Origin = Other
	}
	return found
}

// carriers marks fn's parameters of some sort, as in [flow.Params].
func carriers(fn *types.Func, matches func(types.Type) bool) (marks uint64) {
	sig, position := fn.Signature(), 0
	if sig.Recv() != nil {
		if position++; matches(sig.Recv().Type()) {
			marks = 1
		}
	}
	for param := range sig.Params().Variables() {
		if matches(param.Type()) {
			marks |= 1 << position
		}
		position++
	}
	return marks
}

func isCallback(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	return ok && errorResult(sig) >= 0
}

// holdsErrors reports whether t is error, ...error or ...any.
func holdsErrors(t types.Type) bool {
	if list, ok := t.(*types.Slice); ok {
		elem, ok := list.Elem().Underlying().(*types.Interface)
		return ok && (elem.Empty() || elem == errorInterface)
	}
	return ssautil.IsError(t)
}

// isOpaque reports whether a value of type t may lead to a database.
func isOpaque(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok && !holdsErrors(t) {
		t = list.Elem()
	}
	_, basic := t.Underlying().(*types.Basic)
	return !basic && !holdsErrors(t) && !isCallback(t) && !model.IsContext(t)
}

// isStandard knows the standard packages whose errors database code mixes with its own.
// A path alone does not tell, since a module's name need not have a dot.
func isStandard(pkg *types.Package) bool {
	first, _, _ := strings.Cut(pkg.Path(), "/")
	switch first {
	case "bufio", "bytes", "context", "crypto", "encoding", "errors", "fmt", "io", "net", "os", "strconv", "strings", "time":
		return true
	}
	return false
}
