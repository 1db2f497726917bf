package secrets

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
)

// isFollowed reports whether an expression is text, or a function that may take or give some.
func (t *tracer) isFollowed(expr ast.Expr) bool {
	typ := t.Info.TypeOf(expr)
	return holdsText(typ) || signatureOf(typ) != nil
}

func signatureOf(typ types.Type) *types.Signature {
	if typ == nil {
		return nil
	}
	signature, _ := typ.Underlying().(*types.Signature)
	return signature
}

// flow records that a node gets the value of an expression.
func (t *tracer) flow(to node, expr ast.Expr) {
	if to == none {
		return
	}
	from := t.value(expr)
	if signature := signatureOf(t.Info.TypeOf(expr)); signature != nil {
		t.forward(to, from, signature)
		return
	}
	t.link(to, from, verbatim)
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		t.link(from, to, verbatim)
	}
}

// value returns the node that holds an expression's text, or none.
func (t *tracer) value(expr ast.Expr) node {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return t.object(t.Info.ObjectOf(expr))
	case *ast.SelectorExpr:
		return t.selection(expr)
	case *ast.StarExpr:
		return t.value(expr.X)
	case *ast.UnaryExpr:
		return t.value(expr.X)
	case *ast.IndexExpr:
		return t.value(expr.X)
	case *ast.IndexListExpr:
		return t.value(expr.X)
	case *ast.SliceExpr:
		return t.value(expr.X)
	case *ast.TypeAssertExpr:
		return t.value(expr.X)
	case *ast.FuncLit:
		return t.at(expr)
	case *ast.CallExpr:
		return t.result(expr, 0)
	case *ast.CompositeLit:
		return t.elements(expr)
	case *ast.BasicLit, *ast.BinaryExpr:
		if t.isText(expr) {
			return t.read(t.at(expr), t.spell(nil, expr))
		}
	}
	return none
}

func (t *tracer) elements(lit *ast.CompositeLit) node {
	if !holdsText(t.Info.TypeOf(lit)) {
		return none
	}
	container := t.at(lit)
	for _, element := range lit.Elts {
		key, value := keyed(element)
		t.entry(container, key, value)
		if char, ok := value.(*ast.BasicLit); ok && char.Kind != token.STRING {
			t.mark(container, password, char.Pos(), char.End())
		} else {
			t.flow(container, value)
		}
	}
	return container
}

func (t *tracer) selection(expr *ast.SelectorExpr) node {
	selection := t.Info.Selections[expr]
	if selection == nil || selection.Kind() != types.FieldVal {
		return t.object(t.Info.Uses[expr.Sel])
	}
	if isContainer(selection.Recv()) {
		return t.value(expr.X)
	}
	var owner *types.Struct
	typ := selection.Recv()
	for _, i := range selection.Index() {
		if owner, _ = pointee(typ).Underlying().(*types.Struct); owner == nil {
			return none
		}
		typ = owner.Field(i).Type()
	}
	return t.field(owner, selection.Obj().(*types.Var))
}

// field knows a struct by the names of its fields, which a conversion keeps.
func (t *tracer) field(owner *types.Struct, field *types.Var) node {
	if t.objects[field] == none {
		names := []string{field.Name()}
		for sibling := range owner.Fields() {
			names = append(names, sibling.Name())
		}
		t.objects[field] = shared(names...)
		t.offer(field, t.objects[field])
		if uses, _ := t.usesOf(field); len(uses) > 0 && uses[0] == logsIn {
			t.link(root, t.objects[field], verbatim)
		}
	}
	return t.objects[field]
}

func (t *tracer) object(obj types.Object) node {
	if obj == nil || obj.Pkg() == nil || obj.Name() == "_" {
		return none
	}
	n, ok := t.objects[obj]
	if ok {
		return n
	}
	switch fn, isFunc := obj.(*types.Func); {
	case isFunc && !t.Traced(obj.Pkg().Path()):
		n = t.libraryFunc(fn)
	case isFunc && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()):
		n = anyMethod(fn)
	case isFunc:
		n = shared(fn.Origin().FullName())
		t.offer(obj, n)
	case obj.Parent() == obj.Pkg().Scope():
		n = shared(obj.Pkg().Path(), obj.Name())
		t.offer(obj, n)
	default:
		n = t.local(obj.Pos(), 0)
	}
	t.objects[obj] = n
	return n
}

// anyMethod stands for every method that a call on an interface could mean.
func anyMethod(fn *types.Func) node {
	return shared("method", fn.Name(), strconv.Itoa(fn.Signature().Params().Len()), strconv.Itoa(fn.Signature().Results().Len()))
}

// at returns the node of an expression's own value.
func (t *tracer) at(expr ast.Expr) node { return t.local(expr.Pos(), int(expr.End()-expr.Pos())) }

// local is the same in a package and in its test variant.
func (t *tracer) local(pos token.Pos, length int) node {
	file, index := t.fileAt(pos)
	return t.fileIDs[index].derive(uint64(length)<<32|uint64(file.Offset(pos)), localSlot)
}

// constant returns the text of a constant string or character.
func (t *tracer) constant(expr ast.Expr) (string, bool) {
	known := t.Info.Types[expr].Value
	if known != nil && known.Kind() == constant.String {
		return constant.StringVal(known), true
	}
	if char, ok := expr.(*ast.BasicLit); ok && char.Kind == token.CHAR {
		text, err := strconv.Unquote(char.Value)
		return text, err == nil
	}
	return "", false
}
