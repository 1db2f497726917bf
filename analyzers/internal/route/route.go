// Package route records the calls between a function and what happens in its callees, for the steps of a finding.
//
// A route goes into facts, so it has no positions: it names each call by its function, its callee and its
// number among that function's like calls. Where the calls are written goes into the module view.
package route

import (
	"encoding/binary"
	"go/token"
	"go/types"
	"hash/fnv"
	"iter"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Route is a chain of calls, outermost first. Routes are joined with +.
type Route string

const idSize = 8

// First returns the route as far as its first call.
func (r Route) First() Route { return r[:min(len(r), idSize)] }

// Calls yields the calls in turn.
func (r Route) Calls() iter.Seq[moduleview.CallID] {
	return func(yield func(moduleview.CallID) bool) {
		for ; r != ""; r = r[idSize:] {
			if !yield(moduleview.CallID(binary.BigEndian.Uint64([]byte(r[:idSize])))) {
				return
			}
		}
	}
}

// A Recorder has the calls that are on the routes of one package. A nil one records nothing.
type Recorder struct {
	fset    *token.FileSet
	numbers map[ssa.Instruction]int
	hops    map[ssa.Instruction]Route
	calls   map[moduleview.CallID]ssa.CallInstruction
	order   []moduleview.CallID
}

// NewRecorder returns a recorder with no calls.
func NewRecorder(fset *token.FileSet) *Recorder {
	return &Recorder{fset: fset, numbers: map[ssa.Instruction]int{}, hops: map[ssa.Instruction]Route{}, calls: map[moduleview.CallID]ssa.CallInstruction{}}
}

// Through returns the route that begins with an instruction, if that is a call.
func (r *Recorder) Through(instr ssa.Instruction, rest Route) Route {
	call, ok := instr.(ssa.CallInstruction)
	if r == nil || !ok || !call.Common().Pos().IsValid() {
		return rest
	}
	if r.hops[call] == "" {
		sum := fnv.New64a()
		sum.Write([]byte(call.Parent().String() + " " + bareCallee(call) + strconv.Itoa(r.number(call))))
		id := moduleview.CallID(sum.Sum64())
		r.hops[call], r.calls[id], r.order = Route(sum.Sum(nil)), call, append(r.order, id)
	}
	return r.hops[call] + rest
}

func (r *Recorder) number(call ssa.CallInstruction) int {
	if r.numbers[call] == 0 {
		counts := map[string]int{}
		for other := range ssautil.Instructions[ssa.CallInstruction](call.Parent()) {
			name := bareCallee(other)
			counts[name]++
			r.numbers[other] = counts[name]
		}
	}
	return r.numbers[call]
}

func bareCallee(call ssa.CallInstruction) string {
	if callee := ssautil.Callee(call); callee != nil {
		return callee.Name()
	}
	return ""
}

// Find returns a call of this package, or nil.
func (r *Recorder) Find(id moduleview.CallID) ssa.CallInstruction {
	if r == nil {
		return nil
	}
	return r.calls[id]
}

// Calls describes the calls so far, for other packages.
func (r *Recorder) Calls() (calls []moduleview.Call) {
	if r == nil {
		return nil
	}
	for _, id := range r.order {
		call := Describe(r.calls[id])
		call.ID, call.At = id, r.fset.PositionFor(r.calls[id].Common().Pos(), false)
		calls = append(calls, call)
	}
	return calls
}

// Describe names a call's function and its callee.
func Describe(call ssa.CallInstruction) moduleview.Call {
	decl := call.Parent()
	for decl.Parent() != nil {
		decl = decl.Parent()
	}
	described := moduleview.Call{Caller: decl.Name(), Callee: "a func value", Dynamic: call.Common().IsInvoke()}
	if declared := ssautil.Declared(decl); declared != nil {
		described.Caller = shortName(declared)
	}
	if callee := ssautil.Callee(call); callee != nil {
		described.Callee = shortName(callee)
	}
	return described
}

// shortName returns "store.Open" or "store.Orders.Save".
func shortName(fn *types.Func) string {
	name := fn.Name()
	if recv := fn.Signature().Recv(); recv != nil && ssautil.TypeName(recv.Type()) != nil {
		name = ssautil.TypeName(recv.Type()).Name() + "." + name
	}
	if fn.Pkg() != nil {
		name = fn.Pkg().Name() + "." + name
	}
	return name
}
