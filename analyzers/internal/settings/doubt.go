package settings

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// doubts holds what may not end as a setting in the form in which it is given.
type doubts struct {
	// screened holds the values whose content is tested. A guard may keep them from the driver.
	screened map[ssa.Value]bool
	// unsure holds the variables that are screened, given their unit in place, or named by code that is not read.
	unsure map[*types.Var]bool
	// tests and scalings hold where that happens to a field of the driver's config.
	tests, scalings map[*types.Var][]ssa.Instruction
	// blind is set if a body is missing, which may have named any variable.
	blind bool
}

func (f *finder) findDoubts() {
	f.doubts = doubts{
		screened: map[ssa.Value]bool{}, unsure: map[*types.Var]bool{},
		tests: map[*types.Var][]ssa.Instruction{}, scalings: map[*types.Var][]ssa.Instruction{},
	}
	var tested ssautil.Worklist[ssa.Value]
	for _, fn := range f.calls.Funcs {
		if f.files.InTest(fn.Pos()) {
			continue
		}
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			tested.Push(f.testedBy(instr)...)
			if store, ok := instr.(*ssa.Store); ok && is(store.Val.Type(), types.IsInteger) {
				f.noteScaling(store)
			}
		}
	}
	for v := range tested.Drain() {
		f.screened[v] = true
		if variable := read(v); variable != nil {
			f.unsure[variable] = true
		} else if field := ssautil.Field(ssautil.Loaded(v)); field != nil {
			f.tests[field] = append(f.tests[field], v.(ssa.Instruction))
		}
		tested.Push(f.shownBy(v)...)
	}
	f.noteUnread()
}

// testedBy returns the values that an instruction tests for more than being set.
func (f *finder) testedBy(instr ssa.Instruction) []ssa.Value {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		if is(instr.Type(), types.IsBoolean) && isScalar(instr.X) && !meansUnset(instr.X) && !meansUnset(instr.Y) {
			return []ssa.Value{instr.X, instr.Y}
		}
	case *ssa.Call:
		// This package's functions show their own tests.
		if results := instr.Call.Signature().Results(); results.Len() > 0 && is(results.At(results.Len()-1).Type(), types.IsBoolean) && f.calls.Resolve(instr).Body == nil {
			return slices.DeleteFunc(slices.Clone(instr.Call.Args), func(arg ssa.Value) bool { return !isScalar(arg) })
		}
	}
	return nil
}

// isScalar is [isPlain] without the pointers.
func isScalar(v ssa.Value) bool { return isPlain(v) && ssautil.Elem(v.Type()) == v.Type() }

// meansUnset knows the constants in tests such as s == "", n > 0 and n < 1.
func meansUnset(v ssa.Value) bool {
	known, ok := v.(*ssa.Const)
	if !ok || known.Value == nil {
		return ok
	}
	if known.Value.Kind() == constant.String {
		return constant.StringVal(known.Value) == ""
	}
	return known.Value.Kind() == constant.Int && constant.Compare(known.Value, token.LEQ, constant.MakeInt64(1))
}

// shownBy returns the values that a test of v is a test of.
func (f *finder) shownBy(v ssa.Value) (values []ssa.Value) {
	switch v := v.(type) {
	case *ssa.Convert, *ssa.ChangeType, *ssa.Slice, *ssa.Index:
		return []ssa.Value{*v.(ssa.Instruction).Operands(nil)[0]}
	case *ssa.Parameter:
		if ssautil.Declared(v.Parent()) != nil {
			callers, _ := f.calls.Callers(v.Parent())
			for _, call := range callers {
				values = append(values, model.Pick(call.Common().Args, model.Arg(slices.Index(v.Parent().Params, v)+1)))
			}
		}
		return slices.DeleteFunc(values, func(arg ssa.Value) bool { return arg == nil })
	case *ssa.Call:
		if f.calls.Resolve(v).Body == nil && len(v.Call.Args) > 0 && is(v.Call.Args[0].Type(), types.IsString) {
			return v.Call.Args[:1]
		}
	}
	values, _ = ssautil.CopiedFrom(v)
	return values
}

// noteScaling looks at a store for a place that is given its unit:
//
//	c.Idle *= time.Second
func (f *finder) noteScaling(store *ssa.Store) {
	isSame := func(v ssa.Value) bool {
		addr := ssautil.Loaded(v)
		return addr != nil && (addr == store.Addr || ssautil.Field(addr) != nil && ssautil.Field(addr) == ssautil.Field(store.Addr))
	}
	if ssautil.Cell(store.Addr) != nil || !f.multiplies(store.Val, isSame, true) {
		return
	}
	places := []ssa.Value{store.Addr}
	if _, ok := store.Addr.(*ssa.Parameter); ok {
		places = f.shownBy(store.Addr)
	}
	for _, place := range places {
		if variable := variableAt(place); variable != nil {
			f.unsure[variable] = true
		} else if field := ssautil.Field(place); field != nil {
			f.scalings[field] = append(f.scalings[field], store)
		}
	}
}

// multiplies reports whether v may be a multiple of a base, perhaps as the result of a helper.
func (f *finder) multiplies(v ssa.Value, isBase func(ssa.Value) bool, inHelpers bool) bool {
	var trace origin.Trace[bool] // whether a product has been passed
	trace.Follow(v)
	for source, scaled := range trace.Sources() {
		if scaled && isBase(source) {
			return true
		}
		switch source := source.(type) {
		case *ssa.Convert:
			trace.FollowIn(scaled, source.X)
		case *ssa.BinOp:
			if source.Op == token.MUL {
				trace.FollowIn(true, source.X, source.Y)
			}
		case *ssa.Call:
			if inHelpers {
				trace.FollowIn(true, f.scaledArguments(source)...)
			}
		}
	}
	return false
}

func (f *finder) scaledArguments(call *ssa.Call) (args []ssa.Value) {
	callee := f.calls.Resolve(call)
	if callee.Body == nil || len(callee.Args) != len(callee.Body.Params) {
		return nil
	}
	for result := range ssautil.Returned(callee.Body, 0) {
		for i, param := range callee.Body.Params {
			if isScalar(param) && f.multiplies(result, func(v ssa.Value) bool { return v == param }, false) {
				args = append(args, callee.Args[i])
			}
		}
	}
	return args
}

// noteUnread doubts the variables that a function names if it is not read.
func (f *finder) noteUnread() {
	if len(f.calls.Refused) == 0 {
		return
	}
	for _, file := range f.pass.Files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil || f.files.InTest(fn.Pos()) {
				continue
			}
			if declared, _ := f.pass.TypesInfo.Defs[fn.Name].(*types.Func); !slices.Contains(f.calls.Refused, declared) {
				continue
			}
			f.blind = f.blind || len(fn.Body.List) == 0 // the command blanks a body that has a syntax error
			for node := range ast.Preorder(fn.Body) {
				name, _ := node.(*ast.Ident)
				if variable, ok := f.pass.TypesInfo.Uses[name].(*types.Var); ok {
					f.unsure[variable.Origin()] = true
				}
			}
		}
	}
}

// isUnsure asks the package that declares a variable too.
func (f *finder) isUnsure(variable *types.Var) bool {
	if variable.Pkg() == f.pass.Pkg {
		return f.unsure[variable] || f.blind
	}
	return f.unsure[variable] || f.summaries.Of(variable).Unsure
}

// isProvisional reports whether what is stored in a field of the driver's config may be tested or scaled afterwards.
func (f *finder) isProvisional(store *ssa.Store) bool {
	field := ssautil.Field(store.Addr)
	follows := func(later ssa.Instruction) bool {
		return later.Parent() == store.Parent() && ssautil.Reaches(store, later)
	}
	return slices.ContainsFunc(f.tests[field], follows) ||
		slices.ContainsFunc(f.scalings[field], func(scaling ssa.Instruction) bool { return scaling.Parent() != store.Parent() || follows(scaling) })
}
