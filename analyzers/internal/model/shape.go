package model

import (
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// MayEnd reports whether a method has the shape of Close, Stop or Commit, or the name of one of a resource's.
func MayEnd(method *types.Func) bool {
	return IsEndShaped(method.Signature()) || IsMethodName(method.Name())
}

// MayWrapResource reports whether an interface has a method that a resource has. Any iterator has
// Next, any stream Close and any context Err, so of those it takes two.
func MayWrapResource(methods *types.Interface) bool {
	common := 0
	for method := range methods.Methods() {
		if name := method.Name(); name == "Next" || name == "Close" || name == "Err" {
			common++
		} else if IsMethodName(name) {
			return true
		}
	}
	return common > 1
}

// IsEndShaped reports whether a function takes nothing but a context or an error, and returns at most an error.
func IsEndShaped(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if !IsContext(param.Type()) && !ssautil.IsError(ssautil.Elem(param.Type())) {
			return false
		}
	}
	return sig.Results().Len() == 0 || sig.Results().Len() == 1 && ssautil.ErrorIndex(sig) == 0
}
