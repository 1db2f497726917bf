package calls

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Callee is what a call runs. One with neither Func nor Body is unknown code.
type Callee struct {
	Func  *types.Func   // nil for a literal; an interface's method where the dynamic type is not known
	Body  *ssa.Function // if it is this package's, and is read
	Args  []ssa.Value   // a receiver first, that of a method value too
	Op    model.Op      // its row, if it is the driver's
	Mixed bool          // Op is that of some of the values in an interface; others run other code
}

// Resolve returns what a call runs.
func (p *Package) Resolve(call ssa.CallInstruction) Callee {
	common := call.Common()
	if !common.IsInvoke() {
		callee := p.ResolveValue(common.Value)
		callee.Args = slices.Concat(callee.Args, common.Args)
		return callee
	}
	if method := dynamicMethod(common); method != nil {
		return p.declared(method, ssautil.Args(call))
	}
	callee := p.declared(common.Method.Origin(), ssautil.Args(call))
	if held := p.drivers[types.Unalias(common.Value.Type())]; callee.Op.Verb == 0 && held.kinds != 0 {
		callee.Op, callee.Mixed = model.Method(held.kinds, common.Method.Name()), held.mixed
		callee.Op.Version = held.version
	}
	return callee
}

// ResolveValue returns what calling a func value runs. Args has only the receiver of a method value.
func (p *Package) ResolveValue(v ssa.Value) Callee {
	v = origin.Sole(v)
	fn := ssautil.FuncOf(v)
	if fn == nil || ssautil.Declared(fn) == nil {
		return Callee{Body: fn}
	}
	if bound, ok := v.(*ssa.MakeClosure); ok {
		return p.declared(ssautil.Declared(fn), bound.Bindings)
	}
	return p.declared(ssautil.Declared(fn), nil)
}

func (p *Package) declared(fn *types.Func, args []ssa.Value) Callee {
	op, _ := model.Driver(fn)
	return Callee{Func: fn, Body: p.bodies[fn], Args: args, Op: op}
}

// dynamicMethod returns the method that an interface call runs, if the function itself fills the interface.
func dynamicMethod(call *ssa.CallCommon) *types.Func {
	held := origin.Sole(call.Value)
	if held == nil || types.Identical(held.Type(), call.Value.Type()) {
		return nil
	}
	return ssautil.Method(held.Type(), call.Method.Pkg(), call.Method.Name())
}

// driverValues are the driver's resources that a package puts into one interface.
type driverValues struct {
	kinds   model.Kind
	version model.Version
	mixed   bool // it puts other values there too
}

func (p *Package) noteDriverValue(v ssa.Value) {
	from := ssautil.Unwrap(v)
	if from == v {
		return
	}
	if to, ok := v.Type().Underlying().(*types.Interface); !ok || to.Empty() {
		return
	}
	held := p.drivers[types.Unalias(v.Type())]
	if kind := model.DriverKind(from.Type()); kind != 0 {
		_, version := model.NameOfType(from.Type())
		held = driverValues{held.kinds | kind, version, held.mixed || held.version != 0 && held.version != version}
	} else {
		held.mixed = true
	}
	p.drivers[types.Unalias(v.Type())] = held
}
