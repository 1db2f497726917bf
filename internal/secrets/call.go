package secrets

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// operands holds what a library is given, by its use.
type operands [appends + 1]ast.Expr

// A callee is what is known of a call.
type callee struct {
	fn       node // if its body is traced
	receiver ast.Expr
	listed   bool // in the library's table
	given    operands
	text     use        // how it makes a text of its last arguments, if it does
	rest     []ast.Expr // those
}

func (t *tracer) callee(call *ast.CallExpr) (c callee) {
	fun := ast.Unparen(call.Fun)
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		if selection := t.Info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			c.receiver = selector.X
		}
	}
	fn, _ := typeutil.Callee(t.Info, call).(*types.Func)
	if fn == nil || fn.Pkg() != nil && t.Traced(fn.Pkg().Path()) {
		if t.Info.Types[fun].IsValue() { // no conversion or built-in
			c.fn = t.value(fun)
		}
		return c
	}
	var uses []use
	uses, c.listed = t.usesOf(fn)
	for i, u := range uses[:min(len(uses), len(call.Args))] {
		c.given[u] = call.Args[i]
		if u == concatenates || u == formats || u == joins || u == replaces || u == appends {
			c.text, c.rest = u, call.Args[i:]
		}
	}
	if c.text == appends {
		c.given[writesTo] = c.receiver
	}
	return c
}

// call records what a call does with its arguments.
func (t *tracer) call(call *ast.CallExpr) {
	switch c := t.callee(call); {
	case c.fn != none:
		t.arguments(call, &c)
		t.pairs(call.Args)
	case c.given[writesTo] != nil && holdsText(t.Info.TypeOf(c.given[writesTo])):
		t.append(c.given[writesTo], t.spellCall(nil, &c))
	case c.text != ignores && !t.spelled[call]:
		t.read(none, t.spellCall(nil, &c))
	case c.given[indexes] != nil && c.receiver != nil:
		t.entry(t.value(c.receiver), c.given[indexes], c.given[returns])
	case c.given[substitutes] != nil:
		for i := 0; i+1 < len(call.Args); i += 2 {
			name, _ := t.constant(call.Args[i])
			t.flow(setting(variableName(name)), call.Args[i+1])
		}
	case c.given[renders] != nil:
		t.render(t.Info.TypeOf(c.given[renders]))
	case c.listed:
		t.effects(&c.given)
	}
}

// render offers the fields of a template's data to its variables.
func (t *tracer) render(typ types.Type) {
	if data, ok := pointee(typ).Underlying().(*types.Struct); ok {
		for field := range data.Fields() {
			t.link(setting(field.Name()), t.field(data, field), verbatim)
		}
	}
}

func (t *tracer) arguments(call *ast.CallExpr, c *callee) {
	signature := signatureOf(t.Info.TypeOf(call.Fun))
	if signature == nil {
		return
	}
	site := t.at(call)
	param := func(i int) node { return c.fn.param(min(i+1, signature.Params().Len())) }
	if c.receiver != nil {
		t.argument(site, c.fn.param(0), c.receiver)
	}
	for i, arg := range call.Args {
		if _, ok := t.Info.TypeOf(arg).(*types.Tuple); ok {
			t.distribute(call.Args, param)
		} else {
			t.argument(site, param(i), arg)
		}
	}
}

func (t *tracer) argument(site, param node, arg ast.Expr) {
	switch typ := t.Info.TypeOf(arg); {
	case signatureOf(typ) != nil:
		t.flow(param, arg)
	case holdsText(typ):
		value := t.value(arg)
		t.cross(edge{To: param, From: value, Call: site})
		switch typ.Underlying().(type) {
		case *types.Pointer, *types.Map: // the callee can write to it
			t.cross(edge{To: value, From: param, Call: site, Returns: true})
		}
	}
}

func (t *tracer) cross(e edge) {
	if e.Passage = verbatim; e.To != none && e.From != none {
		t.Edges = append(t.Edges, e)
	}
}

// forward records that a call of outer may be one of inner.
func (t *tracer) forward(outer, inner node, signature *types.Signature) {
	if inner == none {
		return
	}
	site := outer.derive(uint64(inner), localSlot)
	for i := range signature.Params().Len() {
		if holdsText(signature.Params().At(i).Type()) {
			t.cross(edge{To: inner.param(i + 1), From: outer.param(i + 1), Call: site})
		}
	}
	for i := range signature.Results().Len() {
		if holdsText(signature.Results().At(i).Type()) {
			t.cross(edge{To: outer.result(i), From: inner.result(i), Call: site, Returns: true})
		}
	}
}

// effects records the passwords, connection strings and settings that a library is given.
func (t *tracer) effects(given *operands) {
	t.link(root, t.value(given[logsIn]), verbatim)
	t.link(root, t.value(given[connects]), pass(password, connString))
	if key, ok := t.constant(given[looksUp]); ok && given[returns] != nil {
		t.entry(none, given[looksUp], given[returns])
		t.flow(setting(key), given[returns])
	}
	if given[fills] != nil {
		t.yield(t.value(given[fills]), given)
	}
}

// yield records that a node gets what a library makes of its operands.
func (t *tracer) yield(to node, given *operands) {
	t.link(to, t.value(given[returns]), verbatim)
	t.link(to, t.value(given[looksUp]), pass(password, lookupKey))
}

// result returns the node of a call's i-th result.
func (t *tracer) result(call *ast.CallExpr, i int) node {
	c, site := t.callee(call), t.at(call)
	result := site.derive(uint64(i), localSlot)
	switch signature := signatureOf(t.Info.TypeOf(call)); {
	case c.fn != none && signature != nil:
		t.forward(result, c.fn.result(i), signature)
	case c.fn != none:
		t.cross(edge{To: result, From: c.fn.result(i), Call: site, Returns: true})
	case c.text != ignores:
		if !t.made[call] { // a format may use it many times
			t.made[call] = true
			t.read(result, t.spell(nil, call))
			t.link(result, t.value(c.given[writesTo]), verbatim)
		}
	case c.given[substitutes] != nil:
		for i := 1; i < len(call.Args); i += 2 {
			t.flow(result, call.Args[i])
		}
		if call.Ellipsis.IsValid() {
			t.flow(result, call.Args[0])
		}
	case c.listed:
		t.yield(result, &c.given)
		if c.receiver != nil && holdsText(t.Info.TypeOf(c.receiver)) && len(call.Args) == 0 {
			t.flow(result, c.receiver)
		}
	default:
		t.link(result, t.value(c.receiver), verbatim)
		for _, arg := range call.Args {
			if _, isTuple := t.Info.TypeOf(arg).(*types.Tuple); isTuple || t.isFollowed(arg) {
				t.flow(result, arg)
			}
		}
	}
	return result
}

// libraryFunc returns the node of a library's function that is used as a value.
func (t *tracer) libraryFunc(fn *types.Func) node {
	n, how := shared(fn.Origin().FullName()), verbatim
	if uses, _ := t.usesOf(fn); len(uses) > 0 && uses[0] == looksUp {
		how = pass(password, lookupKey)
	}
	t.link(n.result(0), n.param(1), how)
	return n
}
