package ownership

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// invoke calls a method on each thing that the receiver may be. declared is nil on a callee's behalf.
func (f *Function) invoke(at invocation, name string, declared *types.Func) {
	if f.calling++; f.calling > maxDispatch {
		f.calling--
		return
	}
	defer func() { f.calling-- }()

	op, isPgx := model.Driver(declared)
	if isPgx && !model.IsMethodName(name) && f.pkg.summaryFor(f.Decl, declared) != nil {
		isPgx = false // its name only resembles pgx's, and its one implementation says more
	}
	var resources, unknown Set
	receivers := at.arg(0)
	if len(receivers) > 1 {
		at.how |= Ambiguous
	}
	for _, p := range receivers {
		switch {
		case p.kind != 0 && p.kind != model.Cancel:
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
			op = model.Method(resources[0].kind, name)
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
	if declared != nil && (model.Logs(declared) || model.IsContext(declared.Signature().Recv().Type())) {
		return
	}
	receiver := at.arg(0)
	if declared == nil || model.MayEnd(declared) || receiver.Any(func(p *Place) bool { return p.root == p && p.origin == parameter }) {
		f.emit(at.effect(model.Invoke, name, receiver))
	} else {
		f.emit(Effect{Action: Action{Verb: model.Use, How: at.how}, On: receiver, Instr: at.instr})
	}
	f.lend(at, at.args[1:])
	if model.Registers(name) {
		f.register(at)
	}
	f.lend(at, []Set{receiver.local()})
	if summary := f.pkg.summaryFor(f.Decl, declared); summary != nil {
		f.apply(at, summary) // of the interface's only implementation
	} else {
		f.unknownResults(at)
	}
}

func isInvoke(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	return ok && call.Common().IsInvoke()
}
