package secrets

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strconv"

	"github.com/pgxlint/pgxlint/internal/dsn"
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
				t.keyInUnread(n.Value)
			}
		case *ast.SelectorExpr:
			if selection := t.Info.Selections[n]; selection != nil && selection.Kind() == types.FieldVal && !isContainer(selection.Recv()) {
				t.link(root, t.selection(n), verbatim)
			}
		case *ast.Ident:
			if _, declares := t.Info.Defs[n]; !declares && t.Info.Uses[n] == nil {
				t.link(root, named(t.Types, n.Name), verbatim)
			}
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

// keyInUnread takes a string literal for the key of a setting.
func (t *tracer) keyInUnread(literal string) {
	if key, err := strconv.Unquote(literal); err == nil {
		t.link(root, setting(key), verbatim)
	}
}

// unparsed is unread for code that has only tokens. A name there may mean anything that is so named.
func (t *tracer) unparsed(file *ast.File, src []byte) {
	_, index := t.fileAt(file.FileStart)
	mark := func(start, end int) { t.Literals = append(t.Literals, literal{root, password, index, start, end}) }
	var s scanner.Scanner
	lines := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(lines, src, nil, scanner.ScanComments)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		switch start := lines.Offset(pos); tok {
		case token.IDENT:
			t.link(root, named(t.Types, text), verbatim)
		case token.STRING, token.CHAR:
			end := start + len(text)
			if len(text) > 1 && text[len(text)-1] == text[0] { // it is closed
				end--
			}
			mark(start+1, end)
			t.keyInUnread(text)
		case token.COMMENT:
			for _, r := range dsn.Passwords(text, false) {
				mark(start+r.Start, start+r.End)
			}
		}
	}
}

// named returns the node of all the fields, package-level values and results that a name in a package may stand for.
func named(pkg *types.Package, name string) node { return shared("name", types.Id(pkg, name)) }

// offer lets code in which names are not resolved reach an object's text.
func (t *tracer) offer(obj types.Object, n node) {
	if signature := signatureOf(obj.Type()); signature != nil {
		for i := range signature.Results().Len() {
			if holdsText(signature.Results().At(i).Type()) {
				t.link(named(obj.Pkg(), obj.Name()), n.result(i), verbatim)
			}
		}
	} else if holdsText(obj.Type()) {
		t.link(named(obj.Pkg(), obj.Name()), n, verbatim)
	}
}
