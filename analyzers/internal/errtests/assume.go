package errtests

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// assumed returns the summary of an object that has no fact, as its declaration
// suggests: a function can return a database's error only if it is given a way to one.
func assumed(obj types.Object) summary {
	fn, ok := obj.(*types.Func)
	switch {
	case !ok:
		return summary{Origin: Other}
	case fn.Pkg() == nil:
		return summary{Origin: Unknown}
	case model.Unwraps(fn):
		return summary{Origin: Unknown | Unwrapped}
	}
	found := summary{Params: carriers(fn, func(t types.Type) bool { return isCallback(t) || holdsErrors(t) })}
	if !model.IsStandard(fn.Pkg()) && carriers(fn, isOpaque) != 0 || ssautil.IsAbstract(fn) && !model.IsContext(fn.Signature().Recv().Type()) {
		found.Origin = Unknown
	} else if found.Params == 0 {
		found.Origin = Other
	}
	return found
}

// carriers marks fn's parameters of some sort, as in [summary.Params].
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
