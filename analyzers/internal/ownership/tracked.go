package ownership

import (
	"go/types"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// isTracked reports whether a value of type t could be a resource or hold one.
func (p *Package) isTracked(t types.Type) bool {
	if _, basic := t.(*types.Basic); basic {
		return false
	}
	tracked, known := p.tracked[t]
	if !known {
		p.tracked[t] = true // a recursive type
		tracked = p.mayHold(t)
		p.tracked[t] = tracked
	}
	return tracked
}

func (p *Package) mayHold(t types.Type) bool {
	if name := pgxapi.TypeName(t); pgxapi.IsError(t) || name != nil && name.Pkg() != nil && isPlainData(name.Pkg().Path()) {
		return false
	}
	if pgxapi.IsType(t, "sync", "WaitGroup") || pgxapi.IsType(t, "sync/atomic", "Pointer") {
		return true
	}
	if tuple, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return p.isTracked(v.Type()) })
	}
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature:
		return true
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool { return p.isTracked(v.Type()) })
	case interface{ Elem() types.Type }:
		return p.isTracked(t.Elem())
	}
	return false
}

// isPlainData reports whether a package's types hold no resource, whatever their fields suggest.
func isPlainData(path string) bool {
	return path == "time" || path == "reflect" || path == "regexp" || path == "os" || path == "testing" ||
		strings.HasPrefix(path, "google.golang.org/protobuf/") || strings.HasSuffix(path, "/pgtype")
}
