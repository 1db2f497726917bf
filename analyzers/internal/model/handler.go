package model

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// IsHandler reports whether fn serves one HTTP or gRPC request.
func IsHandler(fn *ssa.Function) bool {
	var writer, request bool
	for param := range fn.Signature.Params().Variables() {
		if isFrameworkContext(param.Type()) {
			return true
		}
		writer, request = writer || IsResponder(param.Type()), request || ssautil.IsType(param.Type(), "net/http", "Request")
	}
	return request && (writer || isEndpoint(fn.Signature)) || IsRPC(fn)
}

// isEndpoint reports whether a function that takes a request has the shape that an adapter makes a handler of.
// What gives a response or a URL is a client's.
//
//	func(*http.Request) (Answer, error)
func isEndpoint(sig *types.Signature) bool {
	if sig.Params().Len() != 1 || sig.Results().Len() != 2 || ssautil.ErrorIndex(sig) != 1 {
		return false
	}
	answer := ssautil.TypeName(sig.Results().At(0).Type())
	return answer == nil || answer.Pkg() == nil || answer.Pkg().Path() != "net/http" && answer.Pkg().Path() != "net/url"
}

// IsRPC reports whether fn overrides a method of an embedded Unimplemented…Server.
func IsRPC(fn *ssa.Function) bool {
	recv := fn.Signature.Recv()
	if recv == nil {
		return false
	}
	fields, ok := ssautil.Elem(recv.Type()).Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range fields.Fields() {
		if isServiceBase(field) {
			if method, _, _ := types.LookupFieldOrMethod(field.Type(), true, field.Pkg(), fn.Name()); method != nil {
				return true
			}
			return isUnary(fn)
		}
	}
	return false
}

// isUnary reports whether fn is an exported func(ctx, *Request) (*Response, error).
func isUnary(fn *ssa.Function) bool {
	params, results := fn.Signature.Params(), fn.Signature.Results()
	return token.IsExported(fn.Name()) && params.Len() == 2 && IsContext(params.At(0).Type()) &&
		ssautil.IsStruct(ssautil.Elem(params.At(1).Type())) && results.Len() == 2 && ssautil.ErrorIndex(fn.Signature) == 1
}

// A Server is the set of ways in which one library's Serve differs from another's.
type Server uint8

// The ways.
const (
	ReturnsEarly     Server = 1 << iota // when the drain starts, and not when it ends
	HasDefaultRoutes                    // which it serves if it is given no handler
	ReturnsClosed                       // http.ErrServerClosed, after a drain that went well too
)

// Has reports whether the server has a trait.
func (s Server) Has(trait Server) bool { return s&trait != 0 }

// IsResponder reports whether a handler answers its client through a value of type t.
func IsResponder(t types.Type) bool {
	return isFrameworkContext(t) || ssautil.IsType(t, "net/http", "ResponseWriter")
}

func isFrameworkContext(t types.Type) bool {
	name := ssautil.TypeName(t)
	if name == nil || name.Pkg() == nil {
		return false
	}
	pkg := name.Pkg().Name()
	return (pkg == "gin" || pkg == "echo") && name.Name() == "Context" || pkg == "fiber" && name.Name() == "Ctx"
}
