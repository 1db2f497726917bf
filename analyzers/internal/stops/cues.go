package stops

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// fields are the uses of a package's own unexported fields and globals that hold a channel, a func or a context.
type fields struct {
	calls  *calls.Package
	byName map[string]*field
}

type field struct {
	stored []ssa.Value
	uses   []use // of what is read from it
	lost   bool  // its address is taken
}

func newFields(graph *calls.Package) *fields {
	f := &fields{calls: graph, byName: map[string]*field{}}
	if graph.Damaged {
		return f
	}
	var operands []*ssa.Value
	for _, fn := range graph.Funcs {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if part, ok := instr.(*ssa.Field); ok && mayBeCue(ssautil.VariableOf(part), fn) {
				f.at(part).uses = append(f.at(part).uses, usesOf(part)...)
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if _, isPart := (*operand).(*ssa.Field); *operand != nil && !isPart && mayBeCue(ssautil.VariableOf(*operand), fn) {
					f.at(*operand).note(instr, *operand)
				}
			}
		}
	}
	return f
}

func mayBeCue(variable *types.Var, in *ssa.Function) bool {
	if variable == nil || variable.Exported() || in.Pkg == nil || variable.Pkg() != in.Pkg.Pkg {
		return false
	}
	_, isChan := variable.Type().Underlying().(*types.Chan)
	return isChan || ssautil.IsFunc(variable.Type()) || model.IsContext(variable.Type())
}

func (f *fields) at(addr ssa.Value) *field {
	name := fieldName(addr)
	if f.byName[name] == nil {
		f.byName[name] = new(field)
	}
	return f.byName[name]
}

func (f *field) note(instr ssa.Instruction, addr ssa.Value) {
	if store, ok := instr.(*ssa.Store); ok && store.Addr == addr {
		if !ssautil.IsNil(store.Val) {
			f.stored = append(f.stored, store.Val)
		}
	} else if load, ok := instr.(*ssa.UnOp); ok {
		f.uses = append(f.uses, usesOf(load)...)
	} else {
		f.lost = true
	}
}

// resolve reduces the cues of a Runs to parameters, and to channels and cancel funcs of which all
// that tells them is in sight. It reports false if something else may end the event.
func (f *fields) resolve(e *Event) bool {
	var resolved []Cue
	for pending, steps := slices.Clone(e.Until), 0; len(pending) > 0; pending, steps = pending[1:], steps+1 {
		cue := pending[0]
		switch v := cue.Value(); {
		case cue.IsZero() || cue.Derived || steps > maxEvents:
			return false
		case cue.Confined || cue.IsParameter():
			resolved = append(resolved, cue)
		case v != nil && model.IsContext(v.Type()):
			ends, known := endsOf(v)
			if !known {
				return false
			}
			pending = append(pending, ends...)
		case v != nil:
			if _, known := f.tellers(cue, usesOf(v)); !known || !isFresh(v) {
				return false
			}
			resolved = append(resolved, cue)
		default:
			ends, known := f.inField(cue)
			if !known {
				return false
			}
			pending = append(pending, ends...)
		}
	}
	e.Until = resolved
	return true
}

// endsOf returns the cancel funcs of a context, and the context from elsewhere that it derives from.
func endsOf(ctx ssa.Value) (ends []Cue, known bool) {
	chain := chainOf(ctx)
	for _, link := range chain {
		call, _ := ssautil.Producer(link)
		switch verb := contexts.VerbOf(link); {
		case verb == model.WithCancel && !model.Subscribes(ssautil.Callee(call)):
			if cancel := ssautil.Result(call, 1); cancel != nil {
				ends = append(ends, Cue{Ref: refOf(cancel)})
			}
		case verb == model.WithValue, verb == model.Background, verb == model.Detach:
		case refOf(link).IsParameter() || refOf(link).Path != "":
			ends = append(ends, Cue{Ref: refOf(link)})
		default:
			return nil, false
		}
	}
	return ends, len(chain) > 0
}

// inField returns what stands for a cue in a field: itself if one place tells it, nothing if none does, and a context's cancel funcs.
func (f *fields) inField(cue Cue) (ends []Cue, known bool) {
	held := f.byName[cue.Field()]
	if held == nil || held.lost || len(held.stored) != 1 {
		return nil, false
	}
	made := origin.Sole(held.stored[0])
	if made != nil && model.IsContext(made.Type()) {
		ends, known = endsOf(made)
		for i, end := range ends {
			known = known && end.Path != "" && end.Field() != cue.Field()
			ends[i].Ref = Ref{root: cue.root, Path: strings.TrimSuffix(cue.Path, cue.Field()) + end.Field()}
		}
		return ends, known
	}
	if made == nil || !isFresh(made) || homeOf(made) == nil {
		return nil, false
	}
	uses := slices.DeleteFunc(usesOf(made), func(u use) bool {
		store, ok := u.Instruction.(*ssa.Store)
		return ok && store.Addr == homeOf(made)
	})
	tellers, known := f.tellers(cue, append(uses, held.uses...))
	if cue.Confined = true; tellers > 0 {
		ends = []Cue{cue}
	}
	return ends, known && tellers <= 1
}

// isFresh reports whether a value is a channel or a cancel func that its function makes.
func isFresh(v ssa.Value) bool {
	_, isChan := v.(*ssa.MakeChan)
	return isChan || contexts.VerbOf(v) == model.WithCancel
}

// tellers counts the uses that tell a cue, and reports whether no other hands it on to what may.
func (f *fields) tellers(cue Cue, uses []use) (count int, known bool) {
	for _, u := range uses {
		tells, sends := false, false
		switch instr := u.Instruction.(type) {
		case *ssa.BinOp:
		case *ssa.UnOp:
			if instr.Op != token.ARROW {
				return 0, false
			}
		case *ssa.Send:
			sends = true
		case *ssa.Select:
			sends = slices.ContainsFunc(instr.States, func(state *ssa.SelectState) bool { return state.Chan == u.value && state.Dir == types.SendOnly })
		case ssa.CallInstruction:
			builtin, isBuiltin := instr.Common().Value.(*ssa.Builtin)
			if tells = instr.Common().Value == u.value || isBuiltin && builtin.Name() == "close"; !tells && !isBuiltin && !f.onlyReceives(instr, u.value) {
				return 0, false
			}
		default:
			if !isReceiveOnly(u.value) {
				return 0, false
			}
		}
		if tells || sends && !cue.OnlyClose {
			count++
		}
	}
	return count, true
}

func isReceiveOnly(v ssa.Value) bool {
	channel, ok := v.Type().Underlying().(*types.Chan)
	return ok && channel.Dir() == types.RecvOnly
}

// onlyReceives reports whether a callee does nothing but receive from a channel that it is given.
func (f *fields) onlyReceives(call ssa.CallInstruction, channel ssa.Value) bool {
	if isReceiveOnly(channel) {
		return true
	}
	callee := f.calls.Resolve(call)
	i := slices.Index(callee.Args, channel)
	return callee.Body != nil && i >= 0 && i < len(callee.Body.Params) && !slices.ContainsFunc(usesOf(callee.Body.Params[i]), func(u use) bool {
		if choice, ok := u.Instruction.(*ssa.Select); ok {
			return slices.ContainsFunc(choice.States, func(state *ssa.SelectState) bool { return state.Dir == types.SendOnly })
		}
		_, receives := u.Instruction.(*ssa.UnOp)
		return !receives
	})
}
