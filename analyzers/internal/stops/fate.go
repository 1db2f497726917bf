package stops

import (
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Fate is what a function does when its server returns ErrServerClosed.
type Fate uint8

// The fates.
const (
	Handled  Fate = iota // or not known
	Returned             // as it is, with no wait for the drain
	Wrapped              // the same, inside another error
	Fatal                // it ends the process
)

func (f Fate) isReturned() bool { return f == Returned || f == Wrapped }

// unreturned is the fate in a function whose result goes nowhere.
func (f Fate) unreturned() Fate {
	if f.isReturned() {
		return Handled
	}
	return f
}

// IsDrained reports whether the declaration, or a callee, drains a server while it serves.
func (d Decl) IsDrained(server Site) bool {
	return server.Drained || d.Sites.Any(func(s Site) bool { return s.Verb == Drains && s.On.Is(server.On) && (s.Apart || server.Apart) })
}

// followErrors works out what a function does with each ErrServerClosed that its calls return.
func (r *reader) followErrors(sites list.Of[Site]) {
	waits := map[ssa.Instruction]bool{}
	waitsAtReturn := false
	for _, s := range sites {
		if !s.Apart && (s.Verb == Waits || s.Verb == Drains || s.Verb == Awaits) {
			waits[s.outer], waitsAtReturn = true, waitsAtReturn || s.IsDeferred()
		}
	}
	for i, s := range sites {
		if !s.Fate.isReturned() {
			continue
		}
		sites[i].Fate = Handled
		if call, ok := s.outer.(*ssa.Call); ok {
			if err := ssautil.ErrorResult(call); err != nil {
				p := closedPath{reader: r, waits: waits, carriers: map[ssa.Value]Fate{err: s.Fate}}
				if sites[i].Fate, sites[i].Exit = p.follow(call); waitsAtReturn {
					sites[i].Fate = sites[i].Fate.unreturned()
				}
			}
		}
	}
}

// A closedPath is the one path that a function takes after a call has returned ErrServerClosed.
// It is given up at a wait, and at a branch on anything else.
type closedPath struct {
	*reader

	waits    map[ssa.Instruction]bool
	carriers map[ssa.Value]Fate // the values that are the error or wrap it, and the variables that hold one
}

func (p closedPath) follow(call *ssa.Call) (Fate, ssa.Instruction) {
	block, seen := call.Block(), map[*ssa.BasicBlock]bool{}
	for instrs := block.Instrs[slices.Index(block.Instrs, ssa.Instruction(call))+1:]; !seen[block]; instrs = block.Instrs {
		seen[block] = true
		for _, instr := range instrs {
			if p.halts(instr) {
				return Fatal, instr
			}
			if p.waits[instr] || p.mayWait(instr) {
				return Handled, nil
			}
			p.step(instr)
		}
		next := 0
		switch last := block.Instrs[len(block.Instrs)-1].(type) {
		case *ssa.Return:
			return p.carriers[model.Pick(last.Results, model.Last)], nil
		case *ssa.If:
			holds, known := p.truth(last.Cond)
			if !known {
				return Handled, nil
			} else if !holds {
				next = 1
			}
		case *ssa.Panic:
			return Handled, nil
		}
		for phi := range phis(block.Succs[next]) {
			p.carriers[phi] = p.carriers[phi.Edges[slices.Index(block.Succs[next].Preds, block)]]
		}
		block = block.Succs[next]
	}
	return Handled, nil
}

func phis(block *ssa.BasicBlock) iter.Seq[*ssa.Phi] {
	return func(yield func(*ssa.Phi) bool) {
		for _, instr := range block.Instrs {
			if phi, ok := instr.(*ssa.Phi); !ok || !yield(phi) {
				return
			}
		}
	}
}

// halts takes a panic for the end of the process unless a deferred literal may recover from it.
func (r *reader) halts(instr ssa.Instruction) bool {
	if _, panics := instr.(*ssa.Panic); panics {
		return !slices.ContainsFunc(instr.Parent().AnonFuncs, ssautil.IsDeferred)
	}
	_, isCall := instr.(*ssa.Call)
	f := r.bodies[instr.Parent()]
	return isCall && f != nil && f.Site(instr) != nil && f.Site(instr).Halts
}

func (p closedPath) mayWait(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Select, *ssa.Send:
		return true
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Call:
		callee := ssautil.Callee(instr)
		return model.Library(callee).Verb == model.Block || callee != nil && callee.Pkg() != nil && model.Stops(callee) && p.calls.Body(callee) == nil
	}
	return false
}

func (p closedPath) step(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		p.carriers[ssautil.Binding(instr.Addr)] = p.carriers[instr.Val]
	case *ssa.UnOp:
		p.carriers[instr] = p.carriers[ssautil.Binding(instr.X)]
	case *ssa.Call:
		op := model.Library(ssautil.Callee(instr))
		if (op.Transfer == model.NewError || op.Transfer == model.WrapsError) &&
			slices.ContainsFunc(ssautil.Spread(instr.Call.Args), func(arg ssa.Value) bool { return p.carriers[ssautil.Unwrap(arg)] != Handled }) {
			p.carriers[instr] = Wrapped
		}
	}
}

func (p closedPath) truth(cond ssa.Value) (holds, known bool) {
	if tested, isNil := ssautil.NilTest(cond, true); tested != nil {
		return !isNil, p.carriers[tested] != Handled
	}
	switch cond := cond.(type) {
	case *ssa.BinOp:
		err, sentinel := cond.X, cond.Y
		if p.carriers[err] == Handled {
			err, sentinel = sentinel, err
		}
		isClosed, isSentinel := sentinelOf(sentinel)
		return (isClosed && p.carriers[err] == Returned) == (cond.Op == token.EQL), isSentinel && p.carriers[err] != Handled
	case *ssa.Call:
		if op := model.ErrorsFunc(ssautil.Callee(cond)); op.Transfer == model.FindsSentinel {
			isClosed, isSentinel := sentinelOf(model.Pick(cond.Call.Args, op.Key))
			return isClosed, isSentinel && p.carriers[model.Pick(cond.Call.Args, op.Object)] != Handled
		}
	}
	return false, false
}

// sentinelOf reports whether a value is ErrServerClosed, and whether it is any error of the standard library's. The user's own may be a copy.
func sentinelOf(v ssa.Value) (isClosed, isSentinel bool) {
	global, ok := ssautil.Loaded(v).(*ssa.Global)
	if !ok || global.Object() == nil || !model.IsStandardPath(global.Object().Pkg().Path()) {
		return false, false
	}
	return model.IsServerClosed(ssautil.VariableOf(global)), true
}
