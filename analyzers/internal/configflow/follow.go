package configflow

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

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
	*analyzer
	fn      *ssa.Function
	config  *Config
	pending []view
	copies  map[*ssa.Store]bool // that put the config itself into a variable
}

func (a *analyzer) follow(fn *ssa.Function, config *Config) *Config {
	w := &walk{a, fn, config, []view{{Value: config.Value}}, map[*ssa.Store]bool{}}
	seen := map[ssa.Value]bool{}
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		v := w.pending[0]
		if v.Value == nil || seen[v.Value] {
			continue
		}
		seen[v.Value] = true
		for _, instr := range *v.Referrers() {
			if effects := w.step(v, instr); effects != 0 {
				config.Effects |= effects
				config.Uses = append(config.Uses, Use{Instr: instr, Effects: effects, Field: v.field, OnCopy: v.copied})
			}
		}
	}
	a.configs[fn] = append(a.configs[fn], config)
	return config
}

func (w *walk) push(v view) { w.pending = append(w.pending, v) }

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
	switch {
	case isConfig(load.Type()):
		v.copied = v.copied || !isPointer
	case v.field != "RuntimeParams" && v.field != "TLSConfig":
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
	case isConfig(cell.Type()):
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

// reread holds the fields of pgxpool.Config that a running pool still looks at.
var reread = []string{"ConnConfig", "MaxConnLifetime", "MaxConnLifetimeJitter"}

func (w *walk) write(v view, store *ssa.Store) Effects {
	field, isField := store.Addr.(*ssa.FieldAddr)
	if !isField {
		if _, zero := store.Val.(*ssa.Const); zero || w.copies[store] {
			return 0
		}
		return Overwritten
	}
	effects := Tuned
	if owner, _ := model.NameOfType(field.X.Type()); owner.Package == "pgxpool" && !slices.Contains(reread, v.field) {
		effects |= TunedFixed
	}
	switch v.field {
	case "ConnConfig", "Config":
		if literal, ok := store.Val.(*ssa.Alloc); ok && len(ssautil.AccessesOf(literal).Stores) == 0 {
			effects |= GetsLiteral
		}
		effects |= SetsTimeout
	case "RuntimeParams":
		effects |= timeoutInMap(store.Val)
	case "BeforeConnect":
		if hook := w.summaryOfValue(w.fn, store.Val); hook == nil || len(hook.Params) < 2 || hook.Params[1].Has(SetsTimeout|Escapes) {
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
	if callee := ssautil.Callee(call); callee != nil {
		if op, isPgx := model.Driver(callee); isPgx && !call.Common().IsInvoke() {
			return w.callPgx(v, call, op)
		}
	}
	s, i := w.summaryOfValue(w.fn, call.Common().Value), slices.Index(ssautil.Args(call), v.Value)
	if s == nil || i < 0 || i >= len(s.Params) || !isConfig(v.Type()) {
		return Escapes
	}
	if s.Params[i].Has(Returned) {
		w.push(v.as(ssautil.Result(call, 0)))
	}
	return s.Params[i] &^ Returned
}

func (w *walk) callPgx(v view, call ssa.CallInstruction, op model.Op) Effects {
	switch {
	case op.Name == "Copy":
		v.copied = true
		w.push(v.as(ssautil.Result(call, 0)))
		return 0
	case op.Name == "ConnString": // the original text, whatever was written since
		return 0
	case op.Obtains == model.Pool:
		return MakesPool
	case op.Name == "ConnectConfig":
		return MakesConn
	case op.Name == "OpenDB" && ssautil.IsNil(call.Common().Args[1]): // an option may replace the config
		return MakesConn
	}
	return Escapes
}

const timeoutParam = "statement_timeout"

// timeoutIn looks for the parameter in the constant parts of a string.
func timeoutIn(text ssa.Value) Effects {
	seen := map[ssa.Value]bool{}
	for pending := []ssa.Value{text}; len(pending) > 0; pending = pending[1:] {
		for _, v := range ssautil.Sources(pending[0]) {
			if seen[v] {
				continue
			}
			seen[v] = true
			if constant, ok := ssautil.String(v); ok && strings.Contains(strings.ToLower(constant), timeoutParam) {
				return SetsTimeout
			}
			switch v := v.(type) {
			case *ssa.BinOp:
				pending = append(pending, v.X, v.Y)
			case *ssa.Call:
				pending = append(pending, v.Call.Args...)
			case *ssa.Slice:
				elements, _ := ssautil.Variadic(v)
				pending = append(pending, elements...)
			}
		}
	}
	return 0
}

func timeoutSetBy(update *ssa.MapUpdate) Effects {
	switch key, known := ssautil.String(update.Key); {
	case !known || strings.EqualFold(key, timeoutParam):
		return SetsTimeout
	case key == "options":
		return timeoutIn(update.Value)
	}
	return 0
}

// timeoutInMap judges a map that replaces RuntimeParams.
func timeoutInMap(params ssa.Value) Effects {
	if _, fresh := params.(*ssa.MakeMap); !fresh {
		return SetsTimeout
	}
	var effects Effects
	for _, use := range *params.Referrers() {
		switch use := use.(type) {
		case *ssa.MapUpdate:
			effects |= timeoutSetBy(use)
		case *ssa.Store:
		default:
			effects |= SetsTimeout
		}
	}
	return effects
}
