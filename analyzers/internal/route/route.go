// Package route records the calls between a function and what happens in its callees, for the steps of a finding.
//
// A route goes into facts, so it has no positions: it names each call by its function, its callee and its
// number among that function's like calls. Where the calls are written goes into the module view.
package route

import (
	"cmp"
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

// Last returns the route's n innermost calls.
func (r Route) Last(n int) Route { return r[max(0, len(r)-n*idSize):] }

// ID returns that of the route's first call; 0 if it has none.
func (r Route) ID() moduleview.CallID {
	for id := range r.Calls() {
		return id
	}
	return 0
}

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
	calls   map[moduleview.CallID]ssa.Instruction
	order   []moduleview.CallID
}

// NewRecorder returns a recorder with no calls.
func NewRecorder(fset *token.FileSet) *Recorder {
	return &Recorder{fset: fset, numbers: map[ssa.Instruction]int{}, hops: map[ssa.Instruction]Route{}, calls: map[moduleview.CallID]ssa.Instruction{}}
}

// Through returns the route that begins with an instruction, if that is a call.
func (r *Recorder) Through(instr ssa.Instruction, rest Route) Route {
	if _, ok := instr.(ssa.CallInstruction); !ok {
		return rest
	}
	return r.To(instr) + rest
}

// To returns the route of one call, or of a literal, which counts as a call of its type.
func (r *Recorder) To(instr ssa.Instruction) Route {
	if r == nil || !posOf(instr).IsValid() {
		return ""
	}
	if r.hops[instr] == "" {
		sum := fnv.New64a()
		sum.Write([]byte(instr.Parent().String() + " " + bareCallee(instr) + strconv.Itoa(r.number(instr))))
		id := moduleview.CallID(sum.Sum64())
		r.hops[instr], r.calls[id], r.order = Route(sum.Sum(nil)), instr, append(r.order, id)
	}
	return r.hops[instr]
}

func (r *Recorder) number(instr ssa.Instruction) int {
	if r.numbers[instr] == 0 {
		counts := map[string]int{}
		for other := range ssautil.Instructions[ssa.Instruction](instr.Parent()) {
			if name := bareCallee(other); name != "" {
				counts[name]++
				r.numbers[other] = counts[name]
			}
		}
	}
	return r.numbers[instr]
}

// bareCallee is "" for an instruction that cannot be on a route.
func bareCallee(instr ssa.Instruction) string {
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		if callee := ssautil.Callee(instr); callee != nil {
			return callee.Name()
		}
		return "func"
	case *ssa.Alloc:
		if name := ssautil.TypeName(instr.Type()); name != nil {
			return name.Name()
		}
	}
	return ""
}

func posOf(instr ssa.Instruction) token.Pos {
	if call, ok := instr.(ssa.CallInstruction); ok {
		return call.Common().Pos()
	}
	return instr.Pos()
}

// Instruction returns the first call of a route, or nil if that is another package's.
func (r *Recorder) Instruction(way Route) ssa.Instruction { return r.calls[way.ID()] }

// Contribute describes the calls so far, for other packages.
func (r *Recorder) Contribute(survey *moduleview.Survey) {
	if r == nil {
		return
	}
	for _, id := range r.order {
		call := Describe(r.calls[id])
		call.ID, call.At = id, r.fset.PositionFor(posOf(r.calls[id]), false)
		survey.Calls = append(survey.Calls, call)
	}
}

// Describe names a call's function and its callee.
func Describe(instr ssa.Instruction) moduleview.Call {
	decl := ssautil.DeclarationOf(instr.Parent())
	described := moduleview.Call{Caller: decl.Name(), Callee: "a func value"}
	if declared := ssautil.Declared(decl); declared != nil {
		described.Caller = shortName(declared)
	}
	if call, ok := instr.(ssa.CallInstruction); !ok {
		described.Callee = cmp.Or(bareCallee(instr), "a literal")
	} else if callee := ssautil.Callee(call); callee != nil {
		described.Callee, described.Dynamic = shortName(callee), call.Common().IsInvoke()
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
