package settings

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/dsn"
)

// gives says what a function's first result or a variable may be. It holds no value, since facts are stored.
type gives struct {
	Wrong  bool  // as in [Site]
	Params []int // that it returns
	Unsure bool  // of a variable, as in [doubts]
}

func (*gives) AFact() {}
func (g *gives) String() string {
	return fmt.Sprint("gives arguments ", g.Params, ", wrong ", g.Wrong, ", unsure ", g.Unsure)
}

// A supply is where a trace ends.
type supply struct {
	wrong     bool
	from      types.Object
	params    []*ssa.Parameter
	variables []*types.Var
}

func (f *finder) trace(values ...ssa.Value) (found supply) {
	trace := origin.From(values...)
	trace.IsSolved = func(v ssa.Value) bool { return f.screened[v] }
	for v := range trace.Sources() {
		if f.screened[v] {
			continue
		}
		switch v := v.(type) {
		case *ssa.Const:
			found.wrong = found.wrong || f.isWrong(v.Value)
		case *ssa.Parameter:
			found.params = append(found.params, v)
		case *ssa.Convert:
			// 32 bits of nanoseconds are two seconds.
			if from, ok := v.X.Type().Underlying().(*types.Basic); ok && from.Kind() == types.Int32 && model.IsDuration(v.Type()) {
				found.wrong = true
			} else if isPlain(v.X) {
				trace.Follow(v.X)
			}
		default:
			if variable := read(v); variable != nil {
				found.variables = append(found.variables, variable)
			} else {
				trace.Follow(f.operands(v, &found)...)
			}
		}
	}
	return found
}

// operands returns what a call's result, or the target of a flag's pointer, may be a copy of.
func (f *finder) operands(v ssa.Value, found *supply) (operands []ssa.Value) {
	if cell := ssautil.Cell(ssautil.Loaded(v)); cell != nil {
		for _, use := range ssautil.AccessesOf(cell).Others {
			if call, ok := use.(*ssa.Call); ok {
				if op := model.Library(ssautil.Callee(call)); op.Transfer == model.DefinesFlag {
					operands = append(operands, model.Pick(call.Call.Args, op.Value))
				}
			}
		}
		return operands
	}
	if pointer := ssautil.Loaded(v); pointer != nil {
		return []ssa.Value{pointer}
	}
	call, i := ssautil.Producer(v)
	if call == nil || i != 0 {
		return nil
	}
	callee := f.calls.Resolve(call)
	switch op := model.Library(callee.Func); op.Transfer {
	case model.Chooses:
		return ssautil.Spread(callee.Args)
	case model.EscapesText, model.KeepsText:
		return []ssa.Value{model.Pick(callee.Args, op.Object)}
	case model.DefinesFlag:
		return []ssa.Value{model.Pick(callee.Args, op.Value)}
	case model.ReadsNumber:
		found.wrong = true
		return nil
	}
	helper := f.summaries.OfCallee(callee)
	if helper.Wrong {
		if found.wrong = true; callee.Func != nil {
			found.from = callee.Func
		}
	}
	for _, i := range helper.Params {
		operands = append(operands, model.Pick(callee.Args, model.Arg(i+1)))
	}
	return slices.DeleteFunc(operands, func(arg ssa.Value) bool { return arg == nil })
}

func (f *finder) ofBody(fn *ssa.Function) (summary gives) {
	found := f.trace(slices.Collect(ssautil.Returned(fn, 0))...)
	for _, param := range found.params {
		if param.Parent() == fn {
			summary.Params = append(summary.Params, slices.Index(fn.Params, param))
		}
	}
	// A function with a key returns a constant for some keys only.
	isKeyed := slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return isPlain(param) })
	summary.Wrong = (!isKeyed || !is(fn.Signature.Results().At(0).Type(), types.IsString)) && f.anyWrong(found)
	return summary
}

func (f *finder) ofVariable(obj types.Object) gives {
	variable, ok := obj.(*types.Var)
	if !ok || !f.holdsOneSetting(variable) {
		return gives{}
	}
	if f.isUnsure(variable) {
		return gives{Unsure: true}
	}
	return gives{Wrong: f.hasWrongDefault(variable) ||
		slices.ContainsFunc(f.writes[variable], func(write Handover) bool { return f.anyWrong(f.trace(write.Value)) })}
}

func (f *finder) anyWrong(found supply) bool {
	return found.wrong || slices.ContainsFunc(found.variables, func(variable *types.Var) bool {
		return variable.Pkg() == f.pass.Pkg && f.summaries.Of(variable).Wrong
	})
}

// exportGives keeps to strings and durations, since most integers are small.
func (f *finder) exportGives() {
	export := func(obj types.Object, t types.Type) {
		if obj.Pkg() == f.pass.Pkg && (is(t, types.IsString) || model.IsDuration(t)) {
			f.summaries.Export(obj)
		}
	}
	for _, variable := range f.written {
		export(variable, variable.Type())
	}
	for variable := range f.unsure {
		if f.writes[variable] == nil && f.defaults[variable] == nil && (variable.IsField() || variable.Parent() == f.pass.Pkg.Scope()) {
			export(variable, variable.Type())
		}
	}
	for _, decl := range f.calls.Decls {
		if fn, results := ssautil.Declared(decl), decl.Signature.Results(); fn != nil && results.Len() > 0 {
			export(fn, results.At(0).Type())
		}
	}
}

func (f *finder) hasWrongDefault(field *types.Var) bool {
	return slices.ContainsFunc(f.defaults[field], func(text string) bool {
		if is(field.Type(), types.IsString) {
			return dsn.IsPassword(text)
		}
		number, _ := strconv.ParseInt(text, 10, 64)
		return f.isWrong(constant.MakeInt64(number))
	})
}

// isWrong takes a string for a password and a number for a duration. 1 is a way to say "at once".
func (f *finder) isWrong(value constant.Value) bool {
	switch value := constant.Val(value).(type) {
	case string:
		return dsn.IsPassword(value)
	case int64:
		return value > 1 && value < int64(time.Millisecond) && value%f.finestUnit() != 0
	}
	return false
}

// finestUnit returns the smallest unit of time that the package names, or a millisecond. SSA has only a constant's value.
func (f *finder) finestUnit() int64 {
	if f.unit == 0 {
		f.unit = int64(time.Millisecond)
		for _, obj := range f.pass.TypesInfo.Uses {
			if unit, ok := obj.(*types.Const); ok && model.IsDuration(unit.Type()) && unit.Pkg() == ssautil.TypeName(unit.Type()).Pkg() {
				length, _ := constant.Int64Val(unit.Val())
				f.unit = min(f.unit, length)
			}
		}
	}
	return f.unit
}
