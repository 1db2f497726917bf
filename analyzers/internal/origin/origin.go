// Package origin is the one backward solver for immutable values: errors, strings, contexts and arguments.
//
// The algorithm is demand-driven reachability over SSA's use-def edges, as in IFDS. A node is a value
// and a state from the client's finite set, such as "wrapped" for an error. The solver steps over
// copies itself: conversions that keep a value, joins, and local variables, captured ones too. Any
// other value is a source, which it yields. The body of the client's loop is the transfer function:
// it records what the source means, and names the operands to go on with.
//
// The contract: a trace yields every source that may reach a followed value, once for each state,
// nearest first. So it ends, on loops too, after at most values × states steps.
//
// The approximations:
//   - Paths are merged. The one condition that counts is a test for nil, which closes the edge of a join.
//   - A variable that may be unset gives its zero value. One whose address is used gives the load as a source too.
//   - The heap is not modelled: a load from a field, element or global is a source.
//   - Parameters and calls are sources. A client crosses them with the summaries of package calls.
package origin

import (
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Trace is one question to the solver, with states of type S. The zero Trace follows nothing yet.
type Trace[S comparable] struct {
	// IsSolved, if set, names the values that the client has an answer for. They count as sources.
	IsSolved func(ssa.Value) bool

	work ssautil.Worklist[node[S]]
}

type node[S comparable] struct {
	value ssa.Value
	state S
}

// From starts a trace that needs no states.
func From(values ...ssa.Value) *Trace[struct{}] {
	t := new(Trace[struct{}])
	t.Follow(values...)
	return t
}

// Follow asks for the sources of values too, in the zero state.
func (t *Trace[S]) Follow(values ...ssa.Value) {
	var zero S
	t.FollowIn(zero, values...)
}

// FollowIn asks for the sources of values too, in a state.
func (t *Trace[S]) FollowIn(state S, values ...ssa.Value) {
	for _, v := range values {
		t.work.Push(node[S]{ssautil.Unwrap(v), state})
	}
}

// Sources yields the sources of all that is followed, before the loop or in it.
func (t *Trace[S]) Sources() iter.Seq2[ssa.Value, S] {
	return func(yield func(ssa.Value, S) bool) {
		for n := range t.work.Drain() {
			if (t.IsSolved != nil && t.IsSolved(n.value) || t.step(n)) && !yield(n.value, n.state) {
				return
			}
		}
	}
}

// step follows what a value is a copy of, and reports whether it is a source itself.
func (t *Trace[S]) step(n node[S]) bool {
	copied, isSource := ssautil.CopiedFrom(n.value)
	for i, v := range copied {
		if phi, ok := n.value.(*ssa.Phi); !ok || !isNilOnEdge(v, phi.Block().Preds[i], phi.Block()) {
			t.FollowIn(n.state, v)
		}
	}
	return isSource
}

// isNilOnEdge reports whether v was found to be nil on the way from one block to the next:
//
//	if err != nil { err = errFailed }
//	return err
func isNilOnEdge(v ssa.Value, from, to *ssa.BasicBlock) bool {
	if v.Referrers() == nil {
		return false
	}
	for _, use := range *v.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		branch, ok := test.Block().Instrs[len(test.Block().Instrs)-1].(*ssa.If)
		if tested, _ := ssautil.NilTest(test, true); !ok || tested != v || branch.Cond != test {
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

// Sole returns the source of v if it has just one; or nil.
func Sole(v ssa.Value) (sole ssa.Value) {
	v = ssautil.Unwrap(v)
	if _, joins := v.(*ssa.Phi); !joins && ssautil.Cell(ssautil.Loaded(v)) == nil { // most values need no trace
		return v
	}
	for source := range From(v).Sources() {
		if sole != nil {
			return nil
		}
		sole = source
	}
	return sole
}

// Forwarded returns which of fn's parameters v is on every path, a receiver being the first; or -1.
// A slice does not count if its elements are looked at, and so perhaps replaced.
func Forwarded(fn *ssa.Function, v ssa.Value) int {
	i := ssautil.ParamIndex(fn, v)
	if i >= 0 && slices.ContainsFunc(*fn.Params[i].Referrers(), isIndexing) {
		return -1
	}
	return i
}

func isIndexing(use ssa.Instruction) bool {
	_, ok := use.(*ssa.IndexAddr)
	return ok
}

// Unwrapped returns the value of sqlx's that v is read from, as for a promoted method; or else v.
func Unwrapped(v ssa.Value) ssa.Value {
	if field, ok := ssautil.Loaded(v).(*ssa.FieldAddr); ok && model.IsWrapped(ssautil.Field(field)) {
		return Unwrapped(field.X)
	}
	return v
}

// Preparation returns the call that has made a prepared statement in its own function, and that call's result; or nil.
func Preparation(statement ssa.Value) (*ssa.Call, ssa.Value) {
	if statement == nil || !model.IsPrepared(statement.Type()) {
		return nil, nil
	}
	result := Sole(Unwrapped(statement))
	if call, _ := ssautil.Producer(result); call != nil && model.Lookup(ssautil.Callee(call)).Prepares() {
		return call, result
	}
	return nil, nil
}
