package poolglobal

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A put gives values to a package-level variable whose type shows no resource.
type put struct {
	kept
	global types.Object // nil if a callee does it
	values []ssa.Value
}

// assignments returns what an instruction puts into such variables, by itself or through a setter.
func (f *finder) assignments(instr ssa.Instruction) (puts []put) {
	target, values := assignment(instr)
	if global := globalOf(target); global != nil {
		if variable := global.Object(); variable != nil && mayHide(variable.Type()) && f.types.heldBy(variable.Type()) == 0 {
			puts = append(puts, put{kept{Path: variable.Pkg().Path(), Variable: variable.Name()}, variable, values})
		}
	} else if call, ok := instr.(*ssa.Call); ok && list.Of[ssa.Value](call.Call.Args).Any(mayCarry) {
		if fn := ssautil.Callee(call); fn != nil && fn.Signature().Recv() == nil {
			for _, k := range f.summaries.Of(fn).Keeps {
				puts = append(puts, put{kept: k, values: call.Call.Args[k.Param : k.Param+1]})
			}
		}
	}
	return puts
}

func mayCarry(v ssa.Value) bool { return mayHide(v.Type()) }

// keptBy returns the parameters that fn puts into package-level variables.
func (f *finder) keptBy(fn *ssa.Function) (keeps []kept) {
	if !slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return mayCarry(param) }) {
		return nil
	}
	for _, member := range ssautil.Family(fn) {
		for instr := range ssautil.Instructions[ssa.Instruction](member) {
			for _, put := range f.assignments(instr) {
				trace := origin.From(put.values...)
				for v := range trace.Sources() {
					put.Param = slices.IndexFunc(fn.Params, func(param *ssa.Parameter) bool { return param == v })
					if put.Param >= 0 && mayCarry(v) && !slices.Contains(keeps, put.kept) {
						keeps = append(keeps, put.kept)
					}
					trace.Follow(parts(v)...)
				}
			}
		}
	}
	return keeps
}

// assignment returns where an instruction puts which values, if it does.
func assignment(instr ssa.Instruction) (target ssa.Value, values []ssa.Value) {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr, []ssa.Value{instr.Val}
	case *ssa.MapUpdate:
		return instr.Map, []ssa.Value{instr.Value}
	case *ssa.Call:
		if fn := ssautil.Callee(instr); fn != nil && model.KeepsArguments(fn) && !instr.Call.IsInvoke() {
			return instr.Call.Args[0], instr.Call.Args[1:]
		}
	}
	return nil, nil
}

// globalOf returns the package-level variable that v is, or is a part of.
func globalOf(v ssa.Value) *ssa.Global {
	for {
		switch part := v.(type) {
		case *ssa.Global:
			return part
		case *ssa.FieldAddr:
			v = part.X
		case *ssa.IndexAddr:
			v = part.X
		case *ssa.UnOp:
			v = part.X
		default:
			return nil
		}
	}
}
