package escape

import (
	"cmp"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

const allResults = math.MaxUint64

// call follows a derived value into a call that has it as an operand.
func (w *walk) call(v ssa.Value, call ssa.CallInstruction) {
	switch call := call.(type) {
	case *ssa.Go:
		w.keep(call)
	case *ssa.Defer:
		if call.Parent() == w.owner && !slices.Contains(w.Deferred, call) {
			w.Deferred = append(w.Deferred, call)
		}
	}
	if common := call.Common(); common.Value == v && !common.IsInvoke() {
		if fn := ssautil.FuncOf(v); fn == nil || fn.Parent() == nil { // a literal's returns have been seen
			w.deriveResults(call, allResults)
		}
	}
	for i, arg := range ssautil.Args(call) {
		if arg != v {
			continue
		}
		use := w.useBy(call, i)
		if use.Hold == Unknown && ssautil.IsFunc(v.Type()) {
			use.Hold = Kept // most callbacks that are handed over run later
		}
		w.apply(call, use)
		w.deriveResults(call, use.Results)
	}
}

func (w *walk) apply(at ssa.Instruction, use Use) {
	w.Residue |= use.Residue
	switch {
	case use.Hold == Kept:
		w.keep(at)
	case use.Hold == Unknown && !slices.Contains(w.Lent, at):
		w.Lent = append(w.Lent, at)
	}
}

func (w *walk) deriveResults(call ssa.CallInstruction, results uint64) {
	if results != 0 && w.leaks[call] {
		w.LeftOpen = cmp.Or[ssa.Instruction](w.LeftOpen, call)
	}
	for i := range call.Common().Signature().Results().Len() {
		if results&(1<<min(i, 63)) != 0 {
			w.derive(ssautil.Result(call, i))
		}
	}
}

// useBy returns what a call does with its i'th argument.
func (w *walk) useBy(call ssa.CallInstruction, i int) Use {
	common, callee := call.Common(), ssautil.Callee(call)
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		if builtin.Name() == "copy" && i == 1 {
			w.store(common.Args[0], call)
		}
		return Use{Hold: Borrowed, Results: allResults}
	}
	if callee == nil {
		literal := ssautil.FuncOf(common.Value)
		if literal == nil || literal.Parent() == nil {
			return useByUnknown(ssautil.Args(call)[i])
		}
		w.derive(literal.Params[i])
		return Use{Hold: Borrowed}
	}
	if use, known := w.useByLibrary(call, callee, i); known {
		return use
	}
	if op, ok := model.Driver(callee); ok {
		return w.useByPgx(call, op, i)
	}
	if common.IsInvoke() && i == 0 && model.Method(model.Rows, callee.Name()).Verb != model.Inspect {
		return Use{Hold: Borrowed} // rows behind the user's own Scanner
	}
	if use := w.useOf(callee, i); use != (Use{}) {
		return use
	}
	return useByUnknown(ssautil.Args(call)[i])
}

// useByUnknown knows only that an iterator may not keep the body of its loop.
func useByUnknown(arg ssa.Value) Use {
	if fn := ssautil.FuncOf(ssautil.Unwrap(arg)); fn != nil && ssautil.IsLoopBody(fn) {
		return Use{Hold: Borrowed}
	}
	return Use{}
}

func (w *walk) useByLibrary(call ssa.CallInstruction, callee *types.Func, i int) (use Use, known bool) {
	switch op := model.Library(callee); {
	case op.Verb.RunsCallback():
		return Use{Hold: w.holdByRunner(call, op, i), Results: allResults}, true
	case op.Verb.KeepsArguments():
		return Use{Hold: Kept}, true
	case op.Verb.Derives():
		return Use{Hold: Borrowed, Results: allResults}, true
	case op.Verb.OnlyBorrows():
		return Use{Hold: Borrowed}, true
	}
	if recv := callee.Signature().Recv(); recv != nil && ssautil.IsType(recv.Type(), "context", "Context") || model.Prints(callee) {
		return Use{Hold: Borrowed, Results: allResults}, true
	}
	return Use{Hold: Borrowed}, model.IsFmt(callee.Pkg())
}

func (w *walk) useByPgx(call ssa.CallInstruction, op model.Op, i int) Use {
	args := ssautil.Args(call)
	use := Use{Hold: Borrowed}
	if op.Verb.Derives() || op.Handle {
		use.Results = allResults
	}
	switch {
	case ssautil.IsFunc(args[i].Type()) && use.Results != 0:
		return Use{Hold: Kept} // a batch's callback
	case model.IsContext(args[i].Type()):
		// A context bounds the wait for a connection or for pgx's transaction, not its life.
		if op.Obtains != 0 && (!op.Obtains.Is(model.Session) || op.Obtains.Has(model.BoundByContext)) {
			use.Results = 1
		}
		return use
	case op.Obtains != 0:
		use.Results = 1
	case op.Verb.RunsCallback():
		use.Hold = w.holdByRunner(call, op, i)
	}
	if op.Verb == model.Decode && i == 0 {
		w.lendBuffers(call)
	}
	use.Residue = ResidueOf(op, call)
	return use
}

// lendBuffers derives the destinations of a scan that then point into the memory of the rows.
func (w *walk) lendBuffers(scan ssa.CallInstruction) {
	for _, dest := range ssautil.Spread(ssautil.Args(scan)[1:]) {
		if dest = ssautil.Unwrap(dest); model.BorrowsBuffer(dest.Type()) {
			w.store(dest, scan)
		}
	}
}

// holdByRunner follows the i'th argument of a call that runs a callback before it returns. The callback may be given it.
func (w *walk) holdByRunner(call ssa.CallInstruction, op model.Op, i int) Hold {
	args := ssautil.Args(call)
	callback := model.Pick(args, op.Callback)
	if args[i] == callback {
		return Borrowed
	}
	literal := ssautil.FuncOf(ssautil.Unwrap(callback))
	if literal == nil || literal.Parent() == nil {
		return Unknown
	}
	for _, param := range literal.Params {
		w.derive(param)
	}
	return Borrowed
}
