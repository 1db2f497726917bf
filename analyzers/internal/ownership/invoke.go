package ownership

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// invoke calls a method on each thing that the receiver may be. declared is nil on a callee's behalf.
func (f *Function) invoke(at invocation, name string, declared *types.Func) {
	if f.calling++; f.calling > maxDispatch {
		f.calling--
		return
	}
	defer func() { f.calling-- }()

	op, isPgx := pgxapi.Lookup(declared)
	if isPgx && !pgxapi.IsMethodName(name) && f.pkg.summaryFor(f.Decl, declared) != nil {
		isPgx = false // its name only resembles pgx's, and its one implementation says more
	}
	var resources, unknown Set
	receivers := at.arg(0)
	if len(receivers) > 1 {
		at.how |= Ambiguous
	}
	for _, p := range receivers {
		switch {
		case p.kind != 0 && p.kind != pgxapi.Cancel:
			resources = append(resources, p)
		case !f.callBoxed(at, p, name):
			unknown = append(unknown, p)
		}
	}
	if isPgx && len(resources) == 0 && (len(unknown) > 0 || len(receivers) == 0) {
		f.callPgx(at.withReceiver(unknown), op, declared)
		return
	}
	if len(resources) > 0 {
		if kind := kindOf(resources); kind != 0 || !isPgx {
			op = pgxapi.Method(resources[0].kind, name)
		}
		if isPgx {
			resources, unknown = resources.union(unknown), nil
		}
		f.callPgx(at.withReceiver(resources), op, declared)
	}
	if len(unknown) > 0 || len(receivers) == 0 {
		f.invokeUnknown(at.withReceiver(unknown), name, declared)
	}
}

func (f *Function) invokeUnknown(at invocation, name string, declared *types.Func) {
	if declared != nil && (pgxapi.Logs(declared) || pgxapi.IsContext(declared.Signature().Recv().Type())) {
		return
	}
	receiver := at.arg(0)
	if declared == nil || mayEnd(declared) || receiver.Any(func(p *Place) bool { return p.root == p && p.origin == parameter }) {
		f.emit(at.effect(Invoke, name, receiver))
	} else {
		f.emit(Effect{Action: Action{Verb: Use, How: at.how}, On: receiver, Instr: at.instr})
	}
	f.lend(at, at.args[1:])
	if strings.HasPrefix(name, "Register") {
		f.register(at)
	}
	f.lend(at, []Set{receiver.local()})
	if summary := f.pkg.summaryFor(f.Decl, declared); summary != nil {
		f.apply(at, summary) // of the interface's only implementation
	} else {
		f.unknownResults(at)
	}
}

// mayEnd reports whether a method has the shape of Close, Stop or Commit, or the name of one of pgx's.
func mayEnd(method *types.Func) bool {
	return IsEndShaped(method.Signature()) || pgxapi.IsMethodName(method.Name())
}

// IsEndShaped reports whether a function takes nothing but a context or an error, and returns at most an error.
func IsEndShaped(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if !pgxapi.IsContext(param.Type()) && !pgxapi.IsError(code.Elem(param.Type())) {
			return false
		}
	}
	return sig.Results().Len() == 0 || sig.Results().Len() == 1 && code.ErrorIndex(sig) == 0
}

func isInvoke(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	return ok && call.Common().IsInvoke()
}
