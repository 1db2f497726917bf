package model

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Declaration is a row that the user's settings add to the model. It outranks a body.
type Declaration struct {
	Name string // "path.Func" or "path.Type.Method"
	Does string // one of [Deeds]

	// The names of the parameters that have a role. One that is left out is found by its type.
	Object, SQL, Callback string

	Where  string // it is written, for a message
	Shared bool   // its settings also serve other modules, which may be the ones that use it
}

// deeds are the rows that a declaration may ask for.
var deeds = map[string]Op{
	"network":     {Verb: Block},
	"serve":       {Verb: Serve},
	"drain":       {Verb: Drain},
	"transaction": {Verb: RunTx, Lends: Tx},
	"statement":   {Verb: Statement},
	"query":       {Verb: Statement, Obtains: Rows},
	"begin":       {Verb: Begin, Obtains: Tx},
	"acquire":     {Verb: Acquire, Obtains: PoolConn},
	"commit":      {Verb: Commit},
	"rollback":    {Verb: Rollback},
	"close":       {Verb: Close},
	Uses:          {Verb: Statement},
}

// Uses is the deed of a function that works on a resource, and neither keeps nor ends it.
const Uses = "use"

// Deeds returns the values of [Declaration.Does].
func Deeds() []string { return slices.Sorted(maps.Keys(deeds)) }

// Declarations are those of a module, by name.
type Declarations map[string]Declaration

// FullName returns the name under which a function is declared.
func FullName(fn *types.Func) string {
	if recv := receiverName(fn); recv != "" {
		return fn.Pkg().Path() + "." + recv + "." + fn.Name()
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

// Op returns the row that is declared for a function, or none. A declaration that does not fit is reported elsewhere.
func (all Declarations) Op(fn *types.Func) Op {
	if len(all) == 0 || fn == nil || fn.Pkg() == nil {
		return Op{}
	}
	op, _ := all[FullName(fn)].Fit(fn)
	return op
}

// Method is [Declarations.Op] for a method that is known only by its name, if it needs no argument but its receiver.
func (all Declarations) Method(typeName, name string) Op {
	d := all[typeName+"."+name]
	op := deeds[d.Does]
	if d.Object != "" || op.Verb.ReachesServer() {
		return Op{}
	}
	op.Name, op.Object = name, First
	return op
}

// Fit returns the row for a function, or why that cannot do what is declared.
func (d Declaration) Fit(fn *types.Func) (Op, error) {
	op := deeds[d.Does]
	if op.Verb == 0 {
		return Op{}, nil
	}
	sig := fn.Signature()
	r := roles{args: slices.Collect(sig.Params().Variables())}
	if sig.Recv() != nil {
		r.args = slices.Insert(r.args, 0, sig.Recv())
	}
	op.Name = fn.Name()
	op.Object = cmp.Or(r.find(d.Object, isResource), r.find("", mayBeObject))
	if op.Verb == Statement && d.Does != Uses {
		op.SQL = r.need("sql", d.SQL, ssautil.IsString)
	}
	if op.Verb == RunTx {
		op.Callback = r.need("callback", d.Callback, ssautil.IsFunc)
	}
	switch {
	case r.err != nil:
		return Op{}, r.err
	case op.Obtains != 0 && (sig.Results().Len() == 0 || !mayBeObject(sig.Results().At(0).Type())):
		return Op{}, fmt.Errorf("its first result cannot be the %s that it obtains", op.Obtains)
	case op.Verb.Ends() && op.Object == 0:
		return Op{}, fmt.Errorf("it is given nothing to %s", d.Does)
	}
	return op.typed(sig, r.args), nil
}

// typed narrows a declared row to the driver's types in its signature.
func (op Op) typed(sig *types.Signature, args []*types.Var) Op {
	var result Kind
	if sig.Results().Len() > 0 {
		result = DriverKind(sig.Results().At(0).Type())
	}
	if op.Obtains != 0 || op.SQL != 0 && result.Is(AnyRows|AnyRow) {
		op.Obtains = cmp.Or(result, op.Obtains)
	}
	if op.Callback != 0 {
		for param := range Pick(args, op.Callback).Type().Underlying().(*types.Signature).Params().Variables() {
			op.Lends = cmp.Or(DriverKind(param.Type())&AnyTx, op.Lends)
		}
	}
	if op.SQL != 0 {
		op.Version, op.exchange = cmp.Or(mentionedVersion(sig), V5), Exchange{SQL: op.SQL, Options: anyOption, Returns: result != 0}
		if sig.Variadic() && ssautil.IsAny(ssautil.SliceElem(Pick(args, Last).Type())) {
			op.exchange.Args = Last
		}
	}
	return op
}

func isResource(t types.Type) bool { return DriverKind(t) != 0 }

func mayBeObject(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic && !IsContext(t) && !ssautil.IsFunc(t) && !ssautil.IsError(t)
}

// roles finds those of a function's arguments, and keeps the first error.
type roles struct {
	args []*types.Var // a receiver first
	err  error
}

// find returns the argument with a name; or without one, the first that fits.
func (r *roles) find(name string, fits func(types.Type) bool) Arg {
	i := slices.IndexFunc(r.args, func(arg *types.Var) bool { return arg.Name() == name && name != "" || name == "" && fits(arg.Type()) })
	if i < 0 && name != "" {
		r.err = cmp.Or(r.err, fmt.Errorf("it has no parameter %q", name))
	}
	return Arg(i + 1)
}

// need is [roles.find] for a role that just one argument must have.
func (r *roles) need(role, name string, fits func(types.Type) bool) Arg {
	at := r.find(name, fits)
	switch {
	case r.err != nil:
	case at == 0 || !fits(Pick(r.args, at).Type()):
		r.err = fmt.Errorf("it has no such parameter as can be its %s", role)
	case name == "" && slices.ContainsFunc(r.args[at:], func(arg *types.Var) bool { return fits(arg.Type()) }):
		r.err = fmt.Errorf("several of its parameters can be its %[1]s; name one under %[1]s", role)
	}
	return at
}
