package escape

import (
	"cmp"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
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
		if fn := code.FuncOf(v); fn == nil || fn.Parent() == nil { // a literal's returns have been seen
			w.deriveResults(call, allResults)
		}
	}
	for i, arg := range code.Args(call) {
		if arg != v {
			continue
		}
		use := w.useBy(call, i)
		if use.Hold == Unknown && isFunc(v) {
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
			w.derive(code.Result(call, i))
		}
	}
}

// useBy returns what a call does with its i'th argument.
func (w *walk) useBy(call ssa.CallInstruction, i int) Use {
	common, callee := call.Common(), code.Callee(call)
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		if builtin.Name() == "copy" && i == 1 {
			w.store(common.Args[0], call)
		}
		return Use{Hold: Borrowed, Results: allResults}
	}
	if callee == nil {
		literal := code.FuncOf(common.Value)
		if literal == nil || literal.Parent() == nil {
			return useByUnknown(code.Args(call)[i])
		}
		w.derive(literal.Params[i])
		return Use{Hold: Borrowed}
	}
	if use, known := useByLibrary(callee); known {
		return use
	}
	if op, ok := pgxapi.Lookup(callee); ok {
		return w.useByPgx(call, op, i)
	}
	if common.IsInvoke() && i == 0 && pgxapi.Method(pgxapi.Rows, callee.Name()).Verb != pgxapi.Inspect {
		return Use{Hold: Borrowed} // rows behind the user's own Scanner
	}
	if use := w.useOf(callee, i); use != (Use{}) {
		return use
	}
	return useByUnknown(code.Args(call)[i])
}

// useByUnknown knows only that an iterator may not keep the body of its loop.
func useByUnknown(arg ssa.Value) Use {
	if fn := code.FuncOf(code.Unwrap(arg)); fn != nil && code.IsLoopBody(fn) {
		return Use{Hold: Borrowed}
	}
	return Use{}
}

func useByLibrary(callee *types.Func) (use Use, known bool) {
	switch pgxapi.Library(callee) {
	case pgxapi.WithCancel, pgxapi.WithDeadline, pgxapi.WithValue, pgxapi.Detach, pgxapi.ContextValue:
		return Use{Hold: Borrowed, Results: allResults}, true
	case pgxapi.Halt, pgxapi.Drain, pgxapi.Ping, pgxapi.Migrate, pgxapi.Collect, pgxapi.Lock:
		return Use{Hold: Borrowed}, true
	case pgxapi.Spawn, pgxapi.OnSignal, pgxapi.OnStop, pgxapi.Provide, pgxapi.AtomicStore:
		return Use{Hold: Kept}, true
	}
	if recv := callee.Signature().Recv(); recv != nil && pgxapi.IsType(recv.Type(), "context", "Context") || pgxapi.Logs(callee) {
		return Use{Hold: Borrowed, Results: allResults}, true
	}
	return Use{Hold: Borrowed}, callee.Pkg() != nil && callee.Pkg().Path() == "fmt"
}

func (w *walk) useByPgx(call ssa.CallInstruction, op pgxapi.Op, i int) Use {
	args := code.Args(call)
	use := Use{Hold: Borrowed}
	switch op.Verb {
	case pgxapi.Inspect, pgxapi.View, pgxapi.BatchTx, pgxapi.Queue:
		use.Results = allResults
	}
	switch {
	case isFunc(args[i]) && use.Results != 0:
		return Use{Hold: Kept} // a batch's callback
	case pgxapi.IsContext(args[i].Type()):
		// A context bounds the wait for a connection or a transaction, not its life.
		if op.Obtains != 0 && !op.Obtains.Is(pgxapi.Session) {
			use.Results = 1
		}
		return use
	case op.Obtains != 0:
		use.Results = 1
	case (op.Verb == pgxapi.RunTx || op.Verb == pgxapi.RunConn) && !isFunc(args[i]):
		if literal := code.FuncOf(code.Unwrap(args[len(args)-1])); literal != nil && literal.Parent() != nil {
			w.derive(literal.Params[0])
		} else {
			use.Hold = Unknown
		}
	}
	use.Residue = residueOf(op, call)
	return use
}

// residueOf returns what one of pgx's calls leaves behind on the server.
func residueOf(op pgxapi.Op, call ssa.CallInstruction) sqltext.Residue {
	switch args := code.Args(call); {
	case op.Verb == pgxapi.Hijack: // the session has a past
		return sqltext.Unread
	case op.Verb != pgxapi.Statement || op.Writes:
	case op.SQL && len(args) > 2:
		if sql, constant := code.String(args[2]); constant {
			return sqltext.ResidueOf(sql)
		}
		return sqltext.Unread
	case op.Obtains == pgxapi.Batch:
		return sqltext.Unread
	}
	return 0
}

func isFunc(v ssa.Value) bool {
	_, ok := v.Type().Underlying().(*types.Signature)
	return ok
}
