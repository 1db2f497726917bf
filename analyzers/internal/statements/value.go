package statements

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// value evaluates an argument of a call, or a result.
func (f *finder) value(v ssa.Value, user ssa.Instruction) symbolic.Value {
	value := f.item(v)
	switch t := v.Type(); {
	case isSequence(t) && !isBytes(t):
		if value.Text = f.text(v, user); value.Text == nil && ssautil.IsString(t) {
			value.Text = symbolic.Literal("")
		}
	case ssautil.IsAny(ssautil.SliceElem(t)):
		value.Param, value.List = 0, f.list(v, user)
	case ssautil.IsFunc(t):
		value.Readers = f.readersOf(v)
	case ssautil.IsAny(t) && !value.Anything: // sqlx looks up its :name in this
		inside := ssautil.Unwrap(v)
		if value.Type = f.typeOf(inside.Type()); value.Type.Class == symbolic.Map {
			value.Named = new(symbolic.NamedArgs)
			value.Named.Keys, value.Named.Complete = keysOf(origin.Sole(v))
		}
	}
	return value
}

// item evaluates one of a statement's arguments or destinations, whose text does not matter.
func (f *finder) item(v ssa.Value) symbolic.Value {
	inside := ssautil.Unwrap(v)
	source := cmp.Or(origin.Sole(v), inside)
	t := source.Type()
	if boxed, ok := v.(*ssa.MakeInterface); ok {
		t = boxed.X.Type()
	}
	value := symbolic.Value{Name: nameOf(inside), Option: model.OptionOf(t), Shape: model.ShapeOf(t), Anything: types.IsInterface(t) && !ssautil.IsNil(source)}
	if _, isPointer := t.Underlying().(*types.Pointer); isPointer {
		value.Type = f.typeOf(t)
	}
	param, isParam := source.(*ssa.Parameter)
	named, strict := model.IsNamedArgs(t)
	if isParam && (value.Anything || named || ssautil.IsFunc(t)) {
		value.Param = paramNumber(param)
	}
	if named {
		value.Named = &symbolic.NamedArgs{Strict: strict}
		value.Named.Keys, value.Named.Complete = keysOf(source)
	}
	if ssautil.IsAny(ssautil.SliceElem(t)) {
		call, _ := ssautil.Producer(source)
		value.Unspread = isParam && param.Parent().Signature.Variadic() && param == param.Parent().Params[len(param.Parent().Params)-1] ||
			call != nil && model.Renders(ssautil.Callee(call))
		value.Type.Class = symbolic.Slice
	}
	return value
}

func (f *finder) typeOf(t types.Type) symbolic.Type {
	if _, known := f.types[t]; !known {
		f.types[t] = symbolic.TypeOf(t)
	}
	return f.types[t]
}

// nameOf returns that of the field or the variable which v is, or points to; or "".
func nameOf(v ssa.Value) string {
	if field := ssautil.Field(v); field != nil {
		return field.Name()
	}
	switch v := v.(type) {
	case *ssa.Parameter, *ssa.FreeVar:
		return v.Name()
	case *ssa.Alloc:
		return v.Comment
	case *ssa.UnOp:
		return nameOf(v.X)
	case *ssa.Convert:
		return nameOf(v.X)
	}
	return ""
}

// keysOf returns those that a map is given, and whether nothing else can give it any.
func keysOf(v ssa.Value) (keys []string, complete bool) {
	if call, ok := v.(*ssa.Call); ok && call.Call.StaticCallee() != nil && !slices.ContainsFunc(*call.Referrers(), mayFill) {
		if results := slices.Collect(ssautil.Returned(call.Call.StaticCallee(), 0)); len(results) == 1 {
			v = results[0]
		}
	}
	made, complete := v.(*ssa.MakeMap)
	if !complete {
		return nil, false
	}
	for _, use := range *made.Referrers() {
		if entry, ok := use.(*ssa.MapUpdate); ok {
			key, known := ssautil.String(entry.Key)
			keys, complete = append(keys, key), complete && known
		} else if mayFill(use) {
			complete = false
		}
	}
	return keys, complete
}

func mayFill(use ssa.Instruction) bool {
	switch use.(type) {
	case *ssa.MakeInterface, *ssa.Return, *ssa.DebugRef:
		return false
	}
	return true
}

// list evaluates a slice of any whose length and elements are as they were written; nil for any other.
func (f *finder) list(v ssa.Value, user ssa.Instruction) *symbolic.List {
	switch source := origin.Sole(v).(type) {
	case *ssa.Const:
		return new(symbolic.List)
	case *ssa.Parameter:
		if origin.Forwarded(source.Parent(), source) >= 0 {
			return &symbolic.List{Rest: paramNumber(source)}
		}
	case *ssa.Slice:
		elements, ok := ssautil.LiteralElements(source)
		if !ok {
			return nil
		}
		list := &symbolic.List{Items: make([]symbolic.Value, len(elements))}
		for i, element := range elements {
			list.Items[i] = f.item(element)
		}
		if call, ok := user.(ssa.CallInstruction); ok {
			f.Lists[list] = Call{Instr: call, Args: elements, list: source}
		}
		return list
	case *ssa.Call:
		return f.returned(source).List
	}
	return nil
}

// readersOf returns what a func does with the rows that it is given.
func (f *finder) readersOf(v ssa.Value) []*symbolic.Reader {
	callee := f.calls.ResolveValue(v)
	at := symbolic.Call{Arg: func(int) symbolic.Value { return symbolic.Value{} }, TypeArg: f.typeArguments(ssautil.FuncOf(origin.Sole(v)))}
	if callee.Body != nil {
		at.Outer = outerParams(callee.Body)
	}
	return slices.DeleteFunc(at.Readers(f.summaryOfCallee(callee).Readers), func(r *symbolic.Reader) bool { return r.Rows <= at.Outer })
}

// returned evaluates the first result of a call of a function that is read.
func (f *finder) returned(call *ssa.Call) symbolic.Value {
	callee := f.calls.Resolve(call)
	if callee.Func != nil {
		return f.callOf(call, callee).Value(f.resultOf(callee.Func))
	}
	if callee.Body != nil {
		return f.callOf(call, callee).Value(f.resultOfBody(callee.Body))
	}
	return symbolic.Value{}
}

// resultOf evaluates a function's first result, or a variable. One that needs itself is not known to itself.
func (f *finder) resultOf(obj types.Object) symbolic.Value {
	if obj.Pkg() != f.pass.Pkg {
		return f.summaries.Of(obj).Result
	}
	if _, known := f.results[obj]; !known {
		f.results[obj] = symbolic.Value{}
		switch obj := obj.(type) {
		case *types.Func:
			f.Guard(obj.Pos(), func() { f.results[obj] = f.resultOfBody(f.calls.Body(obj)) })
		case *types.Var:
			f.Guard(obj.Pos(), func() { f.results[obj] = symbolic.Value{Text: f.variableText(obj)} })
		}
	}
	return f.results[obj]
}

// resultOfBody leaves out the returns that give up with an error.
func (f *finder) resultOfBody(fn *ssa.Function) symbolic.Value {
	if fn == nil || fn.Signature.Results().Len() == 0 || f.evaluating[fn] {
		return symbolic.Value{}
	}
	if t := fn.Signature.Results().At(0).Type(); !isSequence(t) && !ssautil.IsAny(ssautil.SliceElem(t)) {
		return symbolic.Value{}
	}
	f.evaluating[fn] = true
	defer delete(f.evaluating, fn)
	var values []symbolic.Value
	var texts []symbolic.Text
	for exit := range ssautil.Instructions[*ssa.Return](fn) {
		if _, isConst := exit.Results[0].(*ssa.Const); !isConst || ssautil.ErrorIndex(fn.Signature) < 0 || ssautil.IsNil(exit.Results[len(exit.Results)-1]) {
			if isSequence(exit.Results[0].Type()) {
				texts = append(texts, f.text(exit.Results[0], exit))
			} else {
				values = append(values, f.value(exit.Results[0], exit))
			}
		}
	}
	if len(values) == 1 {
		return symbolic.Value{List: values[0].List}
	}
	if text := symbolic.Either(texts...); !text.IsTooLarge() {
		return symbolic.Value{Text: text}
	}
	return symbolic.Value{}
}
