// Package contexts traces a context.Context to what it was derived from.
package contexts

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Lineage is what one function shows of a context's ancestry, on all paths together.
type Lineage struct {
	Ancestors []ssa.Value // the context itself and all it derives from, back to a WithoutCancel
	Roots     []ssa.Value // the ancestors that derive from nothing visible
	Cancels   []*ssa.Call // the calls that gave it a cancel func
	Deadlines []*ssa.Call // those of Cancels that set a deadline
	Opaque    bool        // some function that is not in the table derived it
}

// Of returns the lineage of a context.
func Of(ctx ssa.Value) Lineage {
	var l Lineage
	trace := origin.From(ctx)
	for v := range trace.Sources() {
		l.Ancestors = append(l.Ancestors, v)
		call, _ := ssautil.Producer(v)
		parent := Argument(call)
		if parent == nil || VerbOf(v) == model.Detach {
			l.Roots = append(l.Roots, v)
			continue
		}
		switch VerbOf(v) {
		case model.WithDeadline:
			l.Deadlines = append(l.Deadlines, call)
			l.Cancels = append(l.Cancels, call)
		case model.WithCancel:
			l.Cancels = append(l.Cancels, call)
		case model.WithValue:
		default:
			l.Opaque = true
		}
		trace.Follow(parent)
	}
	return l
}

// VerbOf returns what the library call that produced v does, or 0.
func VerbOf(v ssa.Value) model.Verb {
	if call, _ := ssautil.Producer(v); call != nil {
		return model.Library(ssautil.Callee(call)).Verb
	}
	return 0
}

// Argument returns the first context that a call is given, or nil.
func Argument(call *ssa.Call) ssa.Value {
	if call == nil {
		return nil
	}
	return Among(call.Call.Args)
}

// Among returns the first context of values, or nil.
func Among[V ssa.Value](values []V) ssa.Value {
	for _, v := range values {
		if model.IsContext(v.Type()) {
			return v
		}
	}
	return nil
}

// RootedIn reports whether, on every path, the context provably starts at a call with one of the verbs.
func (l Lineage) RootedIn(verbs ...model.Verb) bool {
	return !l.Opaque && len(l.Roots) > 0 &&
		!slices.ContainsFunc(l.Roots, func(root ssa.Value) bool { return !slices.Contains(verbs, VerbOf(root)) })
}

// Unbounded reports whether the context provably has no deadline.
func (l Lineage) Unbounded() bool { return l.RootedIn(model.Background) && len(l.Deadlines) == 0 }

// IsOfRequest reports whether a context is that of an HTTP request.
func IsOfRequest(ctx ssa.Value) bool {
	call, _ := ssautil.Producer(ctx)
	return call != nil && model.RequestUseOf(ssautil.Callee(call)) == model.GivesContext
}

// DoneOf returns the context whose Done channel v is, or nil.
func DoneOf(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok && call.Call.IsInvoke() && model.IsContext(call.Call.Value.Type()) && model.Library(call.Call.Method).Transfer == model.DoneChannel {
		return call.Call.Value
	}
	return nil
}

// SearchedFor returns the context in which v is looked up, or whose lookup v tells the outcome of; nil if there is none.
// A helper that cannot fail and is given nothing else is taken for such a lookup:
//
//	tx, ok := txFrom(ctx)
func SearchedFor(v ssa.Value) ssa.Value {
	if part, ok := v.(*ssa.Extract); ok {
		v = part.Tuple
	}
	if assertion, ok := v.(*ssa.TypeAssert); ok {
		v = assertion.X
	}
	call, ok := v.(*ssa.Call)
	switch {
	case !ok:
	case VerbOf(call) == model.ContextValue:
		return call.Call.Value
	case call.Call.Signature().Params().Len() == 1 && ssautil.ErrorIndex(call.Call.Signature()) < 0:
		return Argument(call)
	}
	return nil
}
