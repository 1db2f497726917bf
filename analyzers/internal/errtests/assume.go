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
		return from(Made)
	case fn.Pkg() == nil:
		return from(Unknown)
	case model.Unwraps(fn):
		return from(Unknown | Unwrapped)
	case model.Library(fn).Transfer == model.WrapsError:
		return summary{Flows: carriers(fn, holdsErrors).along(passage{Manner: Wrapped})}
	}
	given := carriers(fn, holdsErrors)
	found := union(carriers(fn, isCallback), given, given.along(passage{Manner: Wrapped}))
	switch {
	case model.WorkOf(fn) == 0 && carriers(fn, isOpaque) != nil, ssautil.IsAbstract(fn) && model.WorkOf(fn) != model.Computing && !model.IsContext(fn.Signature().Recv().Type()):
		return summary{Flows: union(found, from(Unknown).Flows)}
	case found != nil:
		return summary{Flows: found}
	case model.MakesError(fn), model.WorkOf(fn) == model.Computing:
		return from(Made)
	}
	return from(Other)
}

// carriers returns a flow from each of fn's parameters of some sort.
func carriers(fn *types.Func, matches func(types.Type) bool) (found flows) {
	for i, param := range ssautil.Params(fn.Signature()) {
		if matches(param.Type()) {
			found = append(found, flow{Param: i + 1})
		}
	}
	return found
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
