package model

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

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
