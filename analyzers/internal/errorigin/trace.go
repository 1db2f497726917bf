package errorigin

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A manner is how much of an error is left in the one being traced.
type manner uint8

const (
	same manner = iota
	wrapped
	quoted // only its text
)

type step struct {
	value  ssa.Value
	manner manner
}

// A trace walks back from errors to where they come from.
type trace struct {
	*solver
	// root is the function being summarised. Without one, parameters are followed to the package's own calls.
	root    *ssa.Function
	pending []step
	seen    map[step]bool
	found   flow
	earlier map[ssa.Value]Origin // finished traces, so that a run of tests is not traced again and again
}

func (s *solver) newTrace() *trace { return &trace{solver: s, seen: map[step]bool{}} }

func (t *trace) push(v ssa.Value, m manner) {
	if next := (step{ssautil.Unwrap(v), m}); !t.seen[next] {
		t.seen[next] = true
		t.pending = append(t.pending, next)
	}
}

func (t *trace) results(fn *ssa.Function, m manner) {
	for result := range ssautil.Returned(fn, fn.Signature.Results().Len()-1) {
		t.push(result, m)
	}
}

func (t *trace) add(origin Origin, m manner) {
	switch {
	case m == quoted && origin.Has(Pgx|Text):
		t.found.Origin |= Text | origin&(Other|Unknown)
	case m == quoted && origin != 0:
		t.found.Origin |= Other
	case m == wrapped && origin.Has(Pgx|SQL):
		t.found.Origin |= origin | Wrapped
	default:
		t.found.Origin |= origin
	}
}

func (t *trace) run() flow {
	for ; len(t.pending) > 0; t.pending = t.pending[1:] {
		t.visit(t.pending[0].value, t.pending[0].manner)
	}
	return t.found
}

// visit takes an error, or a func value that stands for the error it returns.
func (t *trace) visit(v ssa.Value, m manner) {
	if origin, ok := t.earlier[v]; ok {
		t.add(origin, m)
		return
	}
	if elements, ok := ssautil.Variadic(v); ok {
		elements = slices.DeleteFunc(elements, func(e ssa.Value) bool { return !types.Implements(ssautil.Unwrap(e).Type(), errorInterface) })
		for _, element := range elements {
			t.push(element, m)
		}
		if len(elements) == 0 {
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
	case *ssa.Phi:
		for i, edge := range v.Edges {
			if !isNilOnEdge(edge, v.Block().Preds[i], v.Block()) {
				t.push(edge, m)
			}
		}
	case *ssa.Parameter:
		t.parameter(v, m)
	case *ssa.Function, *ssa.MakeClosure:
		t.callback(ssautil.FuncOf(v), m)
	case *ssa.UnOp:
		t.load(v, m)
	case *ssa.Alloc:
		t.construct(v, m)
	default:
		t.add(Unknown, m)
	}
}

// isNilOnEdge reports whether err was found to be nil on the way from one block to the next.
func isNilOnEdge(err ssa.Value, from, to *ssa.BasicBlock) bool {
	if err.Referrers() == nil {
		return false
	}
	for _, use := range *err.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		branch, ok := test.Block().Instrs[len(test.Block().Instrs)-1].(*ssa.If)
		if tested, _ := ssautil.NilTest(test, true); !ok || tested != err || branch.Cond != test {
			continue
		}
		whenNil := test.Block().Succs[0]
		if test.Op == token.NEQ {
			whenNil = test.Block().Succs[1]
		}
		if test.Block() == from && whenNil == to || len(whenNil.Preds) == 1 && whenNil.Dominates(from) {
			return true
		}
	}
	return false
}

func (t *trace) parameter(param *ssa.Parameter, m manner) {
	fn := param.Parent()
	i := slices.Index(fn.Params, param)
	switch obj := ssautil.Declared(fn); {
	case fn == t.root && m == quoted:
	case fn == t.root && i < 64:
		t.found.Params |= 1 << i
	case t.root != nil || obj == nil:
		t.add(Unknown|Passed, m)
	default:
		t.add(Passed, m)
		if !t.seesAllCalls(obj) {
			t.add(Unknown, m)
		}
		for _, call := range t.callers[obj] {
			t.push(ssautil.Args(call)[i], m)
		}
	}
}

func (t *trace) load(load *ssa.UnOp, m manner) {
	switch addr := ssautil.Loaded(load).(type) {
	case *ssa.Global:
		t.add(t.flowOfVariable(addr.Object()).Origin, m)
		return
	case *ssa.Alloc:
		if _, isStruct := load.Type().Underlying().(*types.Struct); isStruct {
			t.construct(addr, m)
			return
		}
	}
	for _, source := range ssautil.Sources(load) {
		if source == load {
			t.add(Unknown, m)
		} else {
			t.push(source, m)
		}
	}
}

// construct takes a literal of one of the user's error types.
func (t *trace) construct(literal *ssa.Alloc, m manner) {
	if _, version := model.NameOfType(literal.Type()); version != 0 || hasMethod(literal.Type(), "Is") || hasMethod(literal.Type(), "As") {
		t.add(Unknown, m)
	}
	t.add(Other, m)
	inner := quoted
	if hasMethod(literal.Type(), "Unwrap") {
		inner = wrapped
	}
	for _, field := range ssautil.StoredIn(literal) {
		if isError(field) {
			t.push(field, max(m, inner))
		}
	}
}

// callback takes a function that is called with arguments out of sight.
func (t *trace) callback(fn *ssa.Function, m manner) {
	obj := ssautil.Declared(fn)
	if obj == nil {
		t.results(fn, m)
		return
	}
	f := t.flowOfCallee(obj)
	if f.Params != 0 {
		f.Origin |= Unknown
	}
	t.add(f.Origin, m)
}

func (t *trace) call(call *ssa.Call, m manner) {
	args, callee := ssautil.Args(call), ssautil.Callee(call)
	var f flow
	switch op, mixed := t.calls.Op(call); {
	case callee == nil:
		t.push(call.Call.Value, m)
		f.Params = 1<<len(args) - 1
		args = slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool { return !isError(arg) })
	case concreteMethod(call) != nil:
		f = t.flowOfCallee(concreteMethod(call))
	case op.Verb != 0:
		if f = flowOfOp(op, callee); mixed {
			f.Origin |= Unknown
		}
	default:
		f = t.flowOfCallee(callee)
	}
	t.add(f.Origin, m)
	if callee != nil && callee.Name() == "Errorf" && len(args) > 1 {
		if format, known := ssautil.String(args[len(args)-2]); known && !wrapVerb.MatchString(format) {
			m = quoted
		}
	}
	for i, arg := range args {
		switch {
		case f.Params&(1<<i) == 0:
		case isCallback(arg.Type()):
			t.push(arg, m)
		default:
			t.push(arg, max(m, wrapped))
		}
	}
}

var wrapVerb = regexp.MustCompile(`%(\[\d+\])?w`)

// concreteMethod returns the method that an interface call runs, if the function itself fills the interface.
func concreteMethod(call *ssa.Call) *types.Func {
	if !call.Call.IsInvoke() {
		return nil
	}
	sources := ssautil.Sources(call.Call.Value)
	if len(sources) != 1 || types.Identical(sources[0].Type(), call.Call.Value.Type()) {
		return nil
	}
	return methodOf(sources[0].Type(), call.Call.Method.Pkg(), call.Call.Method.Name())
}

// flowOfVariable is flowOf, and also knows the sentinels.
func (s *solver) flowOfVariable(variable types.Object) flow {
	name, version := model.NameOf(variable)
	switch path := variable.Pkg().Path(); {
	case name.Name == "ErrNoRows":
		return flow{Origin: ofVersion(version) & anyRow, Alias: noRowsOf(version)}
	case path == "database/sql" && variable.Name() == "ErrNoRows":
		return flow{Origin: SQLRow, Alias: SQLNoRows}
	case path == "context" && variable.Name() == "Canceled":
		return flow{Origin: Other, Alias: Canceled}
	case path == "context" && variable.Name() == "DeadlineExceeded":
		return flow{Origin: Other, Alias: DeadlineExceeded}
	}
	return s.flowOf(variable)
}

// seesAllCalls reports whether fn is only ever called by name, and only in this package.
func (s *solver) seesAllCalls(fn *types.Func) bool {
	if s.mentions == nil {
		s.mentions = map[string]int{}
		for id, obj := range s.pass.TypesInfo.Uses {
			if _, ok := obj.(*types.Func); ok && !obj.Exported() {
				s.mentions[id.Name]++ // by name, so that calls through an interface count
			}
		}
	}
	return len(s.callers[fn]) > 0 && s.mentions[fn.Name()] == len(s.callers[fn])
}
