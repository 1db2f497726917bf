package errtests

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A manner is how much of an error is left in the one being traced.
type manner uint8

const (
	same manner = iota
	wrapped
	quoted // only its text
)

// A trace is the transfer function for errors.
type trace struct {
	*summariser
	origin.Trace[manner]

	// root is the function being summarised. Without one, parameters are followed to the package's own calls.
	root   *ssa.Function
	solved map[ssa.Value]Origin // by earlier traces, so that a run of tests is not traced again and again
	found  summary
}

func (t *trace) run() summary {
	t.IsSolved = func(v ssa.Value) bool { return t.solved[v] != 0 }
	for source, m := range t.Sources() {
		t.visit(source, m)
	}
	return t.found
}

func (t *trace) results(fn *ssa.Function, m manner) {
	t.FollowIn(m, slices.Collect(ssautil.Returned(fn, fn.Signature.Results().Len()-1))...)
}

func (t *trace) add(from Origin, m manner) {
	switch {
	case m == quoted && from.Has(Pgx|Text):
		t.found.Origin |= Text | from&(Other|Unknown)
	case m == quoted && from != 0:
		t.found.Origin |= Other
	case m == wrapped && from.Has(Pgx|SQL):
		t.found.Origin |= from | Wrapped
	default:
		t.found.Origin |= from
	}
}

// visit takes an error, a list of them, or a func value that stands for the error it returns.
func (t *trace) visit(v ssa.Value, m manner) {
	if t.IsSolved(v) {
		t.add(t.solved[v], m)
		return
	}
	if elements, ok := ssautil.Variadic(v); ok {
		elements = slices.DeleteFunc(elements, func(e ssa.Value) bool { return !types.Implements(ssautil.Unwrap(e).Type(), errorInterface) })
		if t.FollowIn(m, elements...); len(elements) == 0 {
			t.add(Other, m)
		}
		return
	}
	if call, i := ssautil.Producer(v); call != nil && !isCallback(v.Type()) && i == errorResult(call.Call.Signature()) {
		t.call(call, m)
		return
	}
	switch v := v.(type) {
	case *ssa.Const:
		if !isError(v) && !isCallback(v.Type()) { // an error of a basic type, or Errorf's empty list
			t.add(Other, m)
		}
	case *ssa.Parameter:
		t.parameter(v, m)
	case *ssa.Function, *ssa.MakeClosure:
		t.callback(t.calls.ResolveValue(v), m)
	case *ssa.Alloc:
		t.construct(v, m)
	default:
		if global, ok := ssautil.Loaded(v).(*ssa.Global); ok {
			t.add(t.ofVariable(global.Object()).Origin, m)
		} else if literal, ok := ssautil.Loaded(v).(*ssa.Alloc); ok && ssautil.IsStruct(v.Type()) {
			t.construct(literal, m)
		} else {
			t.add(Unknown, m)
		}
	}
}

func (t *trace) parameter(param *ssa.Parameter, m manner) {
	fn := param.Parent()
	switch i := slices.Index(fn.Params, param); {
	case fn == t.root && m == quoted:
	case fn == t.root && i < 64:
		t.found.Params |= 1 << i
	case t.root != nil:
		t.add(Unknown|Passed, m)
	default:
		sites, complete := t.calls.Callers(fn)
		if t.add(Passed, m); !complete {
			t.add(Unknown, m)
		}
		for _, call := range sites {
			t.FollowIn(m, call.Common().Args[i])
		}
	}
}

// construct takes a literal of one of the user's error types.
func (t *trace) construct(literal *ssa.Alloc, m manner) {
	has := func(method string) bool { return ssautil.Method(literal.Type(), nil, method) != nil }
	if _, version := model.NameOfType(literal.Type()); version != 0 || has("Is") || has("As") {
		t.add(Unknown, m)
	}
	t.add(Other, m)
	inner := quoted
	if has("Unwrap") {
		inner = wrapped
	}
	for _, field := range ssautil.StoredIn(literal) {
		if isError(field) {
			t.FollowIn(max(m, inner), field)
		}
	}
}

// callback takes a function that is called with arguments out of sight.
func (t *trace) callback(callee calls.Callee, m manner) {
	if callee.Func == nil {
		t.results(callee.Body, m)
		return
	}
	called := t.ofCallee(callee)
	if t.add(called.Origin, m); called.Params != 0 {
		t.add(Unknown, m)
	}
}

func (t *trace) call(call *ssa.Call, m manner) {
	callee := t.calls.Resolve(call)
	args := callee.Args
	if callee.Func == nil {
		t.FollowIn(m, call.Call.Value)
		t.FollowIn(max(m, wrapped), slices.DeleteFunc(args, func(arg ssa.Value) bool { return !isError(arg) })...)
		return
	}
	called := t.ofCallee(callee)
	t.add(called.Origin, m)
	if model.FormatsError(callee.Func) && len(args) > 1 {
		if format, known := ssautil.String(args[len(args)-2]); known && !wrapVerb.MatchString(format) {
			m = quoted
		}
	}
	for i, arg := range args {
		switch {
		case called.Params&(1<<i) == 0:
		case isCallback(arg.Type()):
			t.FollowIn(m, arg)
		default:
			t.FollowIn(max(m, wrapped), arg)
		}
	}
}

var wrapVerb = regexp.MustCompile(`%(\[\d+\])?w`)
