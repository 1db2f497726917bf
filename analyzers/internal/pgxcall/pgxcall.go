// Package pgxcall recognises the calls that are pgx's under another name: methods
// of the user's interfaces that hold pgx values, and wrappers that forward their arguments.
package pgxcall

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer finds the interfaces and wrappers through which a package calls pgx.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintcall",
	Doc:        "find the interfaces and wrappers through which a package calls pgx",
	Requires:   []*analysis.Analyzer{bodies.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Variadic)},
}

// A Package knows the calls of one package.
type Package struct {
	incomplete.Log

	held     map[types.Type]content
	variadic map[*types.Func]Variadic // of every variadic callee; zero if it does not end in pgx
}

// content is what a package puts into one of its interfaces.
type content struct {
	kind    model.Kind
	version model.Version
	mixed   bool // other values too
}

// Variadic describes a function whose variadic arguments end up, unchanged, in pgx.
type Variadic struct {
	Scan    bool // they are Scan's destinations, not a statement's arguments
	SQL     int  // the statement's position in [ssautil.Args]
	Version model.Version
}

// AFact marks Variadic as a fact.
func (*Variadic) AFact() {}

func (v *Variadic) String() string { return fmt.Sprintf("forwards %+v", *v) }

func run(pass *analysis.Pass) (any, error) {
	pkg := &Package{held: map[types.Type]content{}, variadic: map[*types.Func]Variadic{}}
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	if !built.ReachesPgx {
		return pkg, nil
	}
	for _, fn := range built.Funcs {
		pkg.Guard(fn.Pos(), func() { pkg.noteConversions(fn) })
	}
	for _, fn := range built.Funcs {
		pkg.Guard(fn.Pos(), func() {
			for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
				pkg.learn(pass, call.Common().StaticCallee())
			}
			if pkg.learn(pass, fn); pkg.variadic[ssautil.Declared(fn)].Version != 0 {
				fact := pkg.variadic[ssautil.Declared(fn)]
				pass.ExportObjectFact(ssautil.Declared(fn), &fact)
			}
		})
	}
	return pkg, nil
}

func (p *Package) noteConversions(fn *ssa.Function) {
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		v, ok := instr.(ssa.Value)
		if !ok || ssautil.Unwrap(v) == v {
			continue
		}
		to, ok := v.Type().Underlying().(*types.Interface)
		if !ok || to.Empty() {
			continue
		}
		from, held := ssautil.Unwrap(v).Type(), p.held[types.Unalias(v.Type())]
		if kind := model.KindOf(from); kind != 0 {
			_, version := model.NameOfType(from)
			held = content{held.kind | kind, version, held.mixed || held.version != 0 && held.version != version}
		} else {
			held.mixed = true
		}
		p.held[types.Unalias(v.Type())] = held
	}
}

// Op is [model.Lookup], and also knows the interfaces that the package puts
// pgx values into. mixed means that it puts other values there too.
func (p *Package) Op(call ssa.CallInstruction) (op model.Op, mixed bool) {
	op, ok := model.Driver(ssautil.Callee(call))
	if common := call.Common(); !ok && common.IsInvoke() {
		if held := p.held[types.Unalias(common.Value.Type())]; held.kind != 0 {
			op = model.Method(held.kind, common.Method.Name())
			op.Version = held.version
			return op, held.mixed
		}
		return model.Op{}, false
	}
	return op, false
}

// variadicOf reports whether the last of a call's [ssautil.Args] ends up in pgx, and how.
func (p *Package) variadicOf(call ssa.CallInstruction) (Variadic, bool) {
	if !call.Common().Signature().Variadic() {
		return Variadic{}, false
	}
	switch op, _ := p.Op(call); {
	case op.Verb == model.Scan:
		return Variadic{Scan: true, Version: op.Version}, true
	case op.SQL != 0:
		sql := slices.IndexFunc(ssautil.Args(call), func(arg ssa.Value) bool { return types.Identical(arg.Type(), types.Typ[types.String]) })
		return Variadic{SQL: sql, Version: op.Version}, sql >= 0
	}
	variadic := p.variadic[ssautil.Callee(call)]
	return variadic, variadic.Version != 0
}

// learn works out, once, whether fn is a wrapper.
func (p *Package) learn(pass *analysis.Pass, fn *ssa.Function) {
	if fn == nil || !fn.Signature.Variadic() || ssautil.Declared(fn) == nil {
		return
	}
	obj := ssautil.Declared(fn)
	if _, known := p.variadic[obj]; known {
		return
	}
	var found Variadic
	p.variadic[obj] = found // recursion ends here
	if obj.Pkg() != pass.Pkg {
		pass.ImportObjectFact(obj, &found)
	} else if fn = fn.Prog.FuncValue(obj); fn != nil && fn.Blocks != nil {
		for _, member := range ssautil.Family(fn) {
			for call := range ssautil.Instructions[ssa.CallInstruction](member) {
				p.learn(pass, call.Common().StaticCallee())
				if inner, ok := p.forwards(fn, call); ok {
					found = inner
				}
			}
		}
	}
	p.variadic[obj] = found
}

// forwards reports whether call gives pgx fn's own variadic arguments, and its own SQL.
func (p *Package) forwards(fn *ssa.Function, call ssa.CallInstruction) (Variadic, bool) {
	inner, ok := p.variadicOf(call)
	args := ssautil.Args(call)
	if !ok || ssautil.ParamIndex(fn, args[len(args)-1]) != len(fn.Params)-1 || isRewritten(fn.Params[len(fn.Params)-1]) {
		return Variadic{}, false
	}
	if !inner.Scan {
		inner.SQL = ssautil.ParamIndex(fn, args[inner.SQL])
	}
	return inner, inner.SQL >= 0
}

// isRewritten reports whether a slice's elements are looked at, and so perhaps replaced.
func isRewritten(slice ssa.Value) bool {
	return slices.ContainsFunc(*slice.Referrers(), func(use ssa.Instruction) bool {
		_, indexed := use.(*ssa.IndexAddr)
		return indexed
	})
}
