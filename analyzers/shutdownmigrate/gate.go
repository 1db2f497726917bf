package shutdownmigrate

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// isGated reports whether the end of a migration is told to something that the server may have been given.
// Its handlers, or a readiness probe, may then keep requests away until that time.
func isGated(f *lifetime.Decl, migration, server step) bool {
	for _, end := range []ssa.Instruction{migration.Instr, migration.site} {
		for instr := range ssautil.Instructions[ssa.Instruction](end.Parent()) {
			flag, sets := flagSetBy(f, instr)
			if sets && instr != end && ssautil.Reaches(end, instr) && !isAtShutdown(f, instr) && mayBeKnownTo(server.site, flag) {
				return true
			}
		}
	}
	return false
}

func isAtShutdown(f *lifetime.Decl, instr ssa.Instruction) bool {
	return f.Effects(instr.Parent()).Any(func(e effects.Effect) bool { return awaitsStop(e) && ssautil.Dominates(e.Instr, instr) })
}

// flagSetBy returns what an instruction may set as a flag: a bool, an atomic value, a channel that it closes,
// or the receiver of a setter. It is nil for a setter that is no method.
func flagSetBy(f *lifetime.Decl, instr ssa.Instruction) (flag ssa.Value, sets bool) {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr, isBoolConstant(instr.Val)
	case *ssa.Call:
		args, callee := list.Of[ssa.Value](ssautil.Args(instr)), ssautil.Callee(instr)
		if builtin, ok := instr.Call.Value.(*ssa.Builtin); ok {
			return model.Pick(args, model.First), builtin.Name() == "close"
		}
		if callee == nil {
			return nil, false
		}
		if _, writes := effects.AtomicAccess(instr); writes {
			return args[0], true
		}
		if callee.Signature().Recv() != nil {
			flag, args = args[0], args[1:]
		}
		return flag, callee.Signature().Results().Len() == 0 && args.All(isBoolConstant) && !model.Logs(callee) &&
			f.OwnEffects(instr).All(func(e effects.Effect) bool {
				return e.Verb == model.Signal || e.Verb == model.Use || e.Verb == model.Invoke || e.Verb.HandsOver()
			})
	}
	return nil, false
}

func isBoolConstant(v ssa.Value) bool {
	_, isConstant := v.(*ssa.Const)
	return isConstant && ssautil.IsBool(v.Type())
}

// mayBeKnownTo reports whether a flag is global, or lies in something that is in use by the time a server starts.
func mayBeKnownTo(start ssa.Instruction, flag ssa.Value) bool {
	if flag == nil {
		return true
	}
	switch holder := ssautil.Binding(flag).(type) {
	case *ssa.Global:
		return true
	case *ssa.FieldAddr:
		return mayBeKnownTo(start, holder.X)
	case *ssa.UnOp:
		return mayBeKnownTo(start, holder.X)
	default:
		uses := holder.Referrers()
		return uses != nil && slices.ContainsFunc(*uses, func(use ssa.Instruction) bool {
			store, isStore := use.(*ssa.Store)
			return (!isStore || store.Addr != holder) && (use == start || ssautil.Reaches(use, start))
		})
	}
}
