package paths

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isTracked reports whether a path remembers what a variable of type t was set to.
func isTracked(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsBoolean|types.IsInteger|types.IsString) != 0
	case *types.Interface, *types.Pointer, *types.Signature:
		return true
	}
	return false
}

// track applies what an instruction does to variables.
func (w *Walker) track(instr ssa.Instruction, s State) State {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		if isTracked(instr.Type().Underlying().(*types.Pointer).Elem()) {
			s.known = s.known.with(w.index.cell(instr), w.index.zero)
		}
	case *ssa.Store:
		if cell := w.index.cell(instr.Addr); cell != nil && isTracked(instr.Val.Type()) {
			equals, _ := s.known.resolve(w.index.byValue[instr.Val])
			s.known = s.known.with(cell, equals)
		}
	case *ssa.UnOp:
		return w.load(instr, s)
	case *ssa.Call:
		return w.wrap(instr, s)
	}
	return s
}

func (w *Walker) load(load *ssa.UnOp, s State) State {
	value := w.index.byValue[load]
	cell := w.index.cell(ssautil.Loaded(load))
	if cell == nil || value.of != ssa.Value(load) || !isTracked(load.Type()) {
		return s
	}
	if i, found := s.known.find(cell); found {
		s.known = s.known.with(value, s.known[i].equals)
	} else {
		s.known = s.known.with(value, nil).with(cell, value)
	}
	return s
}

// wrap takes a call that turns an error into an error, as errors.Join does, to keep it.
func (w *Walker) wrap(call *ssa.Call, s State) State {
	if !ssautil.IsError(call.Type()) {
		return s
	}
	if slices.ContainsFunc(ssautil.Spread(call.Call.Args), func(arg ssa.Value) bool {
		return ssautil.IsError(ssautil.Unwrap(arg).Type()) && w.Truth(s, arg) == NonZero
	}) {
		s, _ = w.Assume(s, call, NonZero)
	}
	return s
}

// step runs one instruction that is no branch, and adds the states that follow it to next.
func (w *Walker) step(next []State, instr ssa.Instruction, s State) []State {
	var passed []*term
	if call, ok := instr.(ssa.CallInstruction); ok {
		passed = w.index.targets[call]
	}
	if s = w.track(instr, s); !w.Matters(instr) {
		return append(next, s.forget(passed))
	}
	after := w.Step(instr, s)
	for i := range after {
		after[i] = after[i].forget(passed)
	}
	if len(after) > 1 {
		return w.joinAll(next, after)
	}
	return append(next, after...)
}

// targetsOf returns the variables that an instruction sets, or whose address it passes to a call.
func (x *Index) targetsOf(instr ssa.Instruction) []*term {
	var addresses []ssa.Value
	switch instr := instr.(type) {
	case *ssa.Store:
		addresses = []ssa.Value{instr.Addr}
	case ssa.CallInstruction:
		addresses = ssautil.Spread(instr.Common().Args)
	}
	var cells []*term
	for _, addr := range addresses {
		if cell := x.cell(ssautil.Unwrap(addr)); cell != nil {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (s State) forget(cells []*term) State {
	for _, cell := range cells {
		s.known = s.known.with(cell, nil)
	}
	return s
}

// Forget forgets the variables that a function literal may assign, for it may run at any time.
func (w *Walker) Forget(literal *ssa.Function, s State) State {
	return s.forget(w.index.layouts[literal].assigns)
}

// Assigns reports whether a function literal may assign a variable from outside it.
func (w *Walker) Assigns(literal *ssa.Function) bool {
	return len(w.index.layouts[literal].assigns) > 0
}

// Truth returns what a path knows of v.
func (w *Walker) Truth(s State, v ssa.Value) Truth {
	if t := w.index.byValue[v]; t != nil {
		return w.truth(s, t)
	}
	return Unknown
}

// Assume adds to what a path knows of v, and reports false if it knows otherwise.
func (w *Walker) Assume(s State, v ssa.Value, truth Truth) (State, bool) {
	if t := w.index.byValue[v]; t != nil && truth != Unknown {
		return w.assume(s, t, truth)
	}
	return s, true
}

// AssumeTarget is Assume for the variable that addr points to.
func (w *Walker) AssumeTarget(s State, addr ssa.Value, truth Truth) (State, bool) {
	if cell := w.index.cell(addr); cell != nil {
		return w.assume(s, cell, truth)
	}
	return s, true
}

// TargetOnEntry returns what a path has learnt of the variable that a parameter pointed to at the call.
func (w *Walker) TargetOnEntry(s State, param *ssa.Parameter) Truth {
	return w.truth(s, w.index.byShape[shape{op: opEntry, of: param}])
}

// Value returns the value that v is a copy of on this path, or nil if that is a zero.
func (w *Walker) Value(s State, v ssa.Value) ssa.Value {
	switch t, truth := s.known.resolve(w.index.byValue[v]); {
	case truth == Zero:
		return nil
	case t.value != nil && t != w.index.byValue[v]:
		return t.value
	}
	return v
}

// ReturnedAs returns what a path knows of a result as the return statement set it, before deferred calls.
func (w *Walker) ReturnedAs(exit Exit, i int) Truth {
	result := exit.Return.Results[i]
	if load, ok := result.(*ssa.UnOp); ok && load.Block() == exit.Return.Block() && ssautil.FollowsDefers(load) {
		if cell := w.index.cell(load.X); cell != nil {
			return w.truth(exit.Before, cell)
		}
	}
	return w.Truth(exit.Before, result)
}

// Enter walks a function literal and returns the states in which it returns.
// If call calls it directly, arguments and results are carried across; otherwise call is nil.
// The body of a range-over-func loop runs any number of times. It reports false for a literal that is already running.
func (w *Walker) Enter(literal *ssa.Function, call ssa.CallInstruction, s State) ([]State, bool) {
	if slices.Contains(w.active, literal) {
		return nil, false
	}
	if !ssautil.IsLoopBody(literal) {
		return w.enterOnce(literal, call, s, nil), true
	}
	looping := []State{s}
	var left []State
	for pending := []State{s}; len(pending) > 0 && !w.GaveUp(); pending = pending[1:] {
		left = w.joinAll(left, w.enterOnce(literal, nil, pending[0], func(again State) {
			var fresh bool
			if looping, again, fresh = w.join(looping, again); fresh {
				pending = append(pending, again)
			}
		}))
	}
	return slices.Concat(looping, left), true
}

// enterOnce hands the states in which a loop body goes on to again.
func (w *Walker) enterOnce(literal *ssa.Function, call ssa.CallInstruction, s State, again func(State)) []State {
	outer := s.defers
	s.defers = w.empty
	if call != nil {
		for i, param := range literal.Params {
			equals, _ := s.known.resolve(w.index.byValue[call.Common().Args[i]])
			s.known = s.known.with(w.index.byValue[param], equals)
		}
	}
	var states []State
	for _, exit := range w.run(literal, s) {
		after := exit.After
		after.defers = outer
		for i, result := range exit.Return.Results {
			if call != nil {
				after, _ = w.Assume(after, ssautil.Result(call, i), w.Truth(exit.After, result))
			}
		}
		after.known = after.known.without(w.index, func(t *term) bool { return t.owner == literal })
		if again != nil && w.Truth(exit.After, exit.Return.Results[0]) != Zero {
			again(after)
		} else {
			states, _, _ = w.join(states, after)
		}
	}
	return states
}
