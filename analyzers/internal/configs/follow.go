package configs

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A view is a value through which a config, or a part of it, is seen.
type view struct {
	ssa.Value
	field  string // the innermost field selected; "" for the whole
	copied bool
}

func (v view) as(value ssa.Value) view {
	v.Value = value
	return v
}

// A walk collects the uses of one config.
type walk struct {
	*summariser

	fn     *ssa.Function
	work   ssautil.Worklist[ssa.Value]
	views  map[ssa.Value]view  // the first of each value
	copies map[*ssa.Store]bool // that put the config itself into a variable
}

func (s *summariser) follow(fn *ssa.Function, config *Config) *Config {
	w := &walk{summariser: s, fn: fn, views: map[ssa.Value]view{}, copies: map[*ssa.Store]bool{}}
	w.push(view{Value: config.Value})
	for value := range w.work.Drain() {
		v := w.views[value]
		for _, instr := range *v.Referrers() {
			if effects := w.step(v, instr); effects != 0 {
				config.Effects |= effects
				config.Uses = append(config.Uses, Use{Instr: instr, Effects: effects, Field: v.field, OnCopy: v.copied})
			}
		}
	}
	s.configs[fn] = append(s.configs[fn], config)
	return config
}

func (w *walk) push(v view) {
	if _, seen := w.views[v.Value]; !seen && v.Value != nil {
		w.views[v.Value] = v
		w.work.Push(v.Value)
	}
}

// step returns what one instruction does with a view, and queues the views that it makes.
func (w *walk) step(v view, instr ssa.Instruction) Effects {
	switch instr := instr.(type) {
	case *ssa.Phi, *ssa.ChangeType:
		w.push(v.as(instr.(ssa.Value)))
	case *ssa.FieldAddr:
		w.push(view{instr, ssautil.Field(instr).Name(), v.copied})
	case *ssa.UnOp:
		return w.load(v, instr)
	case *ssa.Store:
		if instr.Addr == v.Value {
			return w.write(v, instr)
		}
		return w.keep(v, instr)
	case *ssa.MapUpdate:
		if instr.Map != v.Value {
			return Escapes
		}
		return Tuned | timeoutSetBy(instr)
	case *ssa.MakeClosure:
		if fn := ssautil.FuncOf(instr); fn.Parent() != nil {
			w.push(v.as(fn.FreeVars[slices.Index(instr.Bindings, v.Value)]))
			break
		}
		return Escapes
	case ssa.CallInstruction:
		return w.call(v, instr)
	case *ssa.Return:
		if v.field == "" && instr.Parent() == w.fn && instr.Results[0] == v.Value {
			return Returned
		}
		return Escapes
	case *ssa.BinOp: // a test for nil
	case *ssa.Field, *ssa.Lookup, *ssa.Range:
		return Read
	default:
		return Escapes
	}
	return 0
}

func (w *walk) load(v view, load *ssa.UnOp) Effects {
	_, isPointer := load.Type().Underlying().(*types.Pointer)
	switch field := model.ConfigFieldOf(v.field); {
	case model.IsConfig(load.Type()):
		v.copied = v.copied || !isPointer
	case field != model.SessionParams && field != model.SharedSetting:
		return Read
	}
	w.push(v.as(load))
	return 0
}

// keep follows a config that is stored in a local variable.
func (w *walk) keep(v view, store *ssa.Store) Effects {
	cell := ssautil.Cell(store.Addr)
	switch {
	case cell == nil:
		return Escapes
	case model.IsConfig(cell.Type()):
		w.copies[store], v.copied = true, true
		w.push(v.as(cell))
		return 0
	}
	accesses := ssautil.AccessesOf(cell)
	for _, load := range accesses.Loads {
		if stores, _ := ssautil.ReachingStores(cell, load); slices.Contains(stores, store) {
			w.push(v.as(load))
		}
	}
	if len(accesses.Others) > 0 {
		return Escapes
	}
	return 0
}

func (w *walk) write(v view, store *ssa.Store) Effects {
	field, isField := store.Addr.(*ssa.FieldAddr)
	if !isField {
		if _, zero := store.Val.(*ssa.Const); zero || w.copies[store] {
			return 0
		}
		return Overwritten
	}
	effects := Tuned
	if model.IsReadOnce(field.X.Type(), v.field) {
		effects |= TunedFixed
	}
	if model.SettingOf(v.field) == model.Maximum {
		effects |= SetsLimit
	}
	switch model.ConfigFieldOf(v.field) {
	case model.InnerConfig:
		if literal, ok := store.Val.(*ssa.Alloc); ok && len(ssautil.AccessesOf(literal).Stores) == 0 {
			effects |= GetsLiteral
		}
		effects |= SetsTimeout
	case model.SessionParams:
		effects |= timeoutInMap(store.Val)
	case model.ConnectHook:
		if hook := w.calls.ResolveValue(store.Val); w.effectsOn(hook, len(hook.Args)+1).Has(SetsTimeout | Escapes) {
			effects |= SetsTimeout
		}
	}
	return effects
}

func (w *walk) call(v view, call ssa.CallInstruction) Effects {
	if builtin, ok := call.Common().Value.(*ssa.Builtin); ok {
		if builtin.Name() == "len" {
			return Read
		}
		return Tuned
	}
	callee := w.calls.Resolve(call)
	switch use := callee.Op.ConfigUse(); {
	case use == model.CopiesConfig:
		v.copied = true
		w.push(v.as(ssautil.Result(call, 0)))
		return 0
	case use == model.IgnoresSettings:
		return 0
	case use == model.MakesPool:
		return MakesPool
	case use == model.MakesConn, use == model.MakesConnWithOption && ssautil.IsNil(model.Pick(callee.Args, model.Last)):
		return MakesConn
	case !model.IsConfig(v.Type()):
		return Escapes
	}
	effects := w.effectsOn(callee, slices.Index(callee.Args, v.Value))
	if callee.Body == nil && effects == Escapes {
		effects = w.option(call, callee, slices.Index(callee.Args, v.Value))
	}
	if effects.Has(Returned) {
		w.push(v.as(ssautil.Result(call, 0)))
	}
	return effects &^ Returned
}

// effectsOn returns what a callee does with the config that is its i'th argument.
func (w *walk) effectsOn(callee calls.Callee, i int) Effects {
	if params := w.summaries.OfCallee(callee).Params; i >= 0 && i < len(params) {
		return params[i]
	}
	return Escapes
}
