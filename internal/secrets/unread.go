package secrets

import (
	"go/ast"
	"go/token"
	"go/types"
)

// unread takes all the text that ill-typed code holds, is given or can name for a password: its use is not known.
func (t *tracer) unread(code ast.Node) {
	if decl, ok := code.(*ast.FuncDecl); ok {
		if fn, ok := t.Info.Defs[decl.Name].(*types.Func); ok {
			if decl.Recv != nil {
				t.forward(anyMethod(fn), t.object(fn), fn.Signature())
			}
			for i := range fn.Signature().Params().Len() + 1 {
				t.link(root, t.object(fn).param(i), verbatim)
			}
		}
	}
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.BasicLit:
			if n.Kind == token.STRING {
				t.mark(root, password, n.Pos()+1, n.End()-1)
			}
		case *ast.SelectorExpr:
			if selection := t.Info.Selections[n]; selection != nil && selection.Kind() == types.FieldVal && !isContainer(selection.Recv()) {
				t.link(root, t.selection(n), verbatim)
			}
		case *ast.Ident:
			t.namedInUnread(t.Info.Uses[n])
		}
	}
}

func (t *tracer) namedInUnread(obj types.Object) {
	if obj == nil || obj.Pkg() == nil || !t.Traced(obj.Pkg().Path()) {
		return
	}
	if fn, ok := obj.(*types.Func); ok {
		for i := range fn.Signature().Results().Len() {
			t.link(root, t.object(fn).result(i), verbatim)
		}
	} else if obj.Parent() == obj.Pkg().Scope() {
		t.link(root, t.object(obj), verbatim)
	}
}
