package errtests

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A trace is the transfer function for errors. Its state is the passage from a value to the one that it started at.
type trace struct {
	*summariser
	origin.Trace[passage]

	// root is the function being summarised. Without one, parameters are followed to their callers.
	root   *ssa.Function
	solved map[ssa.Value]flows // by earlier traces, so that a run of tests is not traced again and again
	found  flows
	sites  []ssa.Instruction // at which an error is put in another
}

const (
	// maxSites bounds the sites that a trace tells apart, since each is a state of its own.
	maxSites = 32
	// maxWay bounds the calls that are kept behind one.
	maxWay = 16
)

func (t *trace) run() flows {
	t.IsSolved = func(v ssa.Value) bool { return t.solved[v] != nil }
	for source, r := range t.Sources() {
		t.visit(source, r)
	}
	return union(t.found)
}

func (t *trace) results(fn *ssa.Function, r passage) {
	t.FollowIn(r, slices.Collect(ssautil.Returned(fn, fn.Signature.Results().Len()-1))...)
}

func (t *trace) add(r passage, arising ...flow) {
	t.found = append(t.found, flows(arising).along(r)...)
}

// follow goes on with values whose errors take one more step before r.
func (t *trace) follow(step, r passage, values ...ssa.Value) {
	for _, whole := range step.then(r) {
		t.FollowIn(whole, values...)
	}
}

// stepAt returns the step by which an instruction's function puts an error in another.
func (t *trace) stepAt(instr ssa.Instruction, m Manner) passage {
	fn := ssautil.DeclarationOf(instr.Parent())
	step := passage{Manner: m}
	if declared := ssautil.Declared(fn); declared != nil {
		step.By = model.Label(declared)
	}
	if len(t.sites) < maxSites && !slices.Contains(t.sites, instr) {
		t.sites = append(t.sites, instr)
	}
	if slices.Contains(t.sites, instr) {
		step.At = t.routes.To(instr)
	}
	return step
}

// visit takes an error, a list of them, or a func value that stands for the error it returns.
func (t *trace) visit(v ssa.Value, r passage) {
	if t.IsSolved(v) {
		t.add(r, t.solved[v]...)
		return
	}
	if elements, ok := ssautil.Variadic(v); ok {
		elements = slices.DeleteFunc(elements, func(e ssa.Value) bool { return !holdsError(e) })
		if t.FollowIn(r, elements...); len(elements) == 0 {
			t.add(r, flow{Origin: Made})
		}
		return
	}
	t.causes(v, r)
	if bare := t.bare(v); bare != 0 {
		t.add(r, flow{Origin: bare})
	}
	if call, i := ssautil.Producer(v); call != nil && !isCallback(v.Type()) && i == errorResult(call.Call.Signature()) {
		t.call(call, r)
		return
	}
	switch v := v.(type) {
	case *ssa.Const:
		t.constant(v, r)
	case *ssa.Parameter:
		t.parameter(v, r)
	case *ssa.Function, *ssa.MakeClosure:
		t.callback(t.calls.ResolveValue(v), r)
	case *ssa.Alloc:
		t.construct(v, r)
	default:
		t.load(v, r)
	}
}

func (t *trace) constant(v *ssa.Const, r passage) {
	switch {
	case isError(v), isCallback(v.Type()):
	case v.IsNil(): // Errorf's empty list, for one
		t.add(r, flow{Origin: Made})
	case holdsError(v):
		t.methods(v.Type(), nil, r)
	default: // it is converted to an error, of a type that the trace has stepped over
		t.add(r, flow{Origin: Unknown})
	}
}

func (t *trace) load(v ssa.Value, r passage) {
	global, isGlobal := ssautil.Loaded(v).(*ssa.Global)
	literal, isLocal := ssautil.Loaded(v).(*ssa.Alloc)
	switch {
	case isGlobal && (isError(v) || !hasMethod(v.Type(), "Unwrap", "Is", "As") && !t.calls.ReachesDamage):
		t.add(r, t.ofVariable(global.Object()).Flows...)
	case isLocal && ssautil.IsStruct(v.Type()):
		t.causes(literal, r)
		t.construct(literal, r)
	case t.isHeld(v):
		t.add(r, flow{Origin: Unknown | held})
	default:
		t.add(r, flow{Origin: Unknown})
	}
}

func holdsError(operand ssa.Value) bool {
	return types.Implements(ssautil.Unwrap(operand).Type(), errorInterface)
}

func (t *trace) parameter(param *ssa.Parameter, r passage) {
	fn := param.Parent()
	switch i := slices.Index(fn.Params, param); {
	case fn == t.root:
		t.add(r, flow{Param: i + 1})
	case t.root != nil:
		t.add(r, flow{Origin: Unknown | Passed})
	default:
		sites, complete := t.calls.Callers(fn)
		if t.add(r, flow{Origin: Passed}); !complete || t.calls.Damaged {
			t.add(r, t.fromOtherPackages(fn, i))
		}
		for _, call := range sites {
			t.FollowIn(r, call.Common().Args[i])
		}
	}
}

// callback takes a function that is called with arguments out of sight.
func (t *trace) callback(callee calls.Callee, r passage) {
	if callee.Func == nil {
		t.results(callee.Body, r)
		return
	}
	for _, f := range t.ofCallee(callee) {
		if f.Param != 0 {
			f.Param, f.Origin = 0, Unknown
		}
		t.add(r, f)
	}
}

func (t *trace) call(call *ssa.Call, r passage) {
	callee := t.calls.Resolve(call)
	args := callee.Args
	if callee.Func == nil {
		t.FollowIn(r, call.Call.Value)
		for _, step := range (passage{}).perhapsWrapped() {
			t.follow(step, r, slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool { return !isError(arg) })...)
		}
		return
	}
	if model.MakesError(callee.Func) {
		t.quotations(call, r)
	}
	for _, f := range t.ofCallee(callee) {
		f.Origin &^= held
		if f.Passage.Manner != Same && f.Passage.By == "" {
			step := t.stepAt(call, f.Passage.Manner)
			f.Passage.By, f.Passage.At = step.By, step.At
		}
		switch {
		case f.Param == 0:
			if f.isShown() {
				f.Way = t.routes.Through(call, f.Way.Last(maxWay))
			}
			t.add(r, f)
		case f.Param > len(args):
			t.add(r, flow{Origin: Unknown})
		case f.Param < len(args) || !model.FormatsError(callee.Func) || !t.formatted(call, r):
			t.follow(f.Passage, r, args[f.Param-1])
		}
	}
}

// formatted follows the operands of an Errorf by their verbs, and reports whether it knows those.
func (t *trace) formatted(call *ssa.Call, r passage) bool {
	args := call.Call.Args
	if len(args) < 2 {
		return false
	}
	format, known := ssautil.String(args[len(args)-2])
	operands, _ := ssautil.Variadic(args[len(args)-1])
	switch verbs := origin.Verbs(format); {
	case !known:
		return false
	case !wrapVerb.MatchString(format):
		t.follow(t.stepAt(call, Quoted), r, args[len(args)-1])
	case len(verbs) != len(operands) || !slices.ContainsFunc(operands, holdsError):
		t.follow(t.stepAt(call, Wrapped), r, args[len(args)-1])
	default:
		for i, operand := range operands {
			if strings.HasSuffix(verbs[i], "w") {
				t.follow(t.stepAt(call, Wrapped), r, operand)
			} else if holdsError(operand) {
				t.follow(t.stepAt(call, Quoted), r, operand)
			}
		}
	}
	return true
}

var wrapVerb = regexp.MustCompile(`%(\[\d+\])?w`)

// quotations follows the errors whose text a new error is made of:
//
//	errors.New("load: " + err.Error())
func (t *trace) quotations(call *ssa.Call, r passage) {
	for _, arg := range ssautil.Spread(call.Call.Args) {
		if _, isConst := ssautil.Unwrap(arg).(*ssa.Const); isConst || ssautil.Unwrap(arg).Type() != types.Typ[types.String] {
			continue
		}
		for _, part := range origin.TextOf(arg) {
			if part.Hole == nil {
				continue
			}
			if holdsError(part.Hole) {
				t.follow(t.stepAt(call, Quoted), r, part.Hole)
			} else if err := errorBehind(part.Hole); err != nil {
				t.follow(t.stepAt(call, Quoted), r, err)
			}
		}
	}
}
