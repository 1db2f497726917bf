package secrets

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/dsn"
	"github.com/pgxlint/pgxlint/internal/litpos"
)

// A Package is type-checked source.
type Package struct {
	Types *types.Package
	Fset  *token.FileSet
	Files []*ast.File
	Info  *types.Info
	// Traced reports whether the package at a path gets a graph too. Any other is a library.
	Traced func(path string) bool
	// IllTyped holds the functions and the variables with values that do not type-check.
	IllTyped []ast.Node
	// Unparsed holds what syntax errors have kept out of Files: each such file with the rest of it blanked.
	Unparsed map[*ast.File][]byte
}

// A tracer builds the graph of a package.
type tracer struct {
	Package
	graph

	files    map[*token.File]int // in graph.Files
	fileIDs  []node
	paths    map[*types.Package]string // as in the table
	objects  map[types.Object]node
	initial  map[types.Object]ast.Expr // what a variable is declared with
	spelled  map[ast.Expr]bool         // part of a text that has been read
	made     map[*ast.CallExpr]bool    // its text has been given to its result
	appended map[node][]piece          // in the order of the source
	builders []node                    // the keys of appended
}

// Trace returns the graph of a package.
func Trace(pkg Package) (Graph, error) {
	t := &tracer{
		Package: pkg, files: map[*token.File]int{}, paths: map[*types.Package]string{}, objects: map[types.Object]node{},
		initial: map[types.Object]ast.Expr{}, spelled: map[ast.Expr]bool{},
		made: map[*ast.CallExpr]bool{}, appended: map[node][]piece{},
	}
	size := 0
	for _, file := range pkg.Files {
		size += int(file.FileEnd - file.FileStart)
	}
	t.Edges = make([]edge, 0, size/64) // for typical code: growing it step by step is slow
	for _, init := range pkg.Info.InitOrder {
		if !slices.ContainsFunc(pkg.IllTyped, func(code ast.Node) bool { return code.Pos() <= init.Rhs.Pos() && init.Rhs.Pos() < code.End() }) {
			t.initial[init.Lhs[0]] = init.Rhs
		}
	}
	for _, file := range pkg.Files {
		t.walk(file, none)
		if src := pkg.Unparsed[file]; src != nil {
			t.unparsed(file, src)
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				t.comment(comment)
			}
		}
	}
	for _, builder := range t.builders {
		t.read(builder, t.appended[builder])
	}
	return t.encode()
}

func (t *tracer) comment(comment *ast.Comment) {
	for _, r := range dsn.Passwords(comment.Text, false) {
		t.mark(root, password, litpos.InRaw(t.Fset, comment.Pos(), comment.Text, r.Start), litpos.InRaw(t.Fset, comment.Pos(), comment.Text, r.End))
	}
}

// walk records what the code in the function fn does with text.
func (t *tracer) walk(code ast.Node, fn node) {
	ast.Inspect(code, func(n ast.Node) bool {
		if fn == none && slices.Contains(t.IllTyped, n) {
			t.unread(n)
			return false
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			t.declaration(n)
			return false
		case *ast.FuncLit:
			t.function(t.at(n), t.Info.TypeOf(n).(*types.Signature), n.Body)
			return false
		case *ast.ReturnStmt:
			t.distribute(n.Results, fn.result)
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(n.Names))
			for i, name := range n.Names {
				names[i] = name
			}
			t.assign(names, n.Values)
		case *ast.AssignStmt:
			if n.Tok != token.ADD_ASSIGN {
				t.assign(n.Lhs, n.Rhs)
			} else if holdsText(t.Info.TypeOf(n.Lhs[0])) {
				t.append(n.Lhs[0], t.spell(nil, n.Rhs[0]))
			}
		case *ast.TypeSwitchStmt:
			t.typeSwitch(n)
		case *ast.RangeStmt:
			if _, isChan := t.Info.TypeOf(n.X).Underlying().(*types.Chan); isChan && n.Key != nil {
				t.flow(t.value(n.Key), n.X)
			} else if n.Value != nil {
				t.flow(t.value(n.Value), n.X)
			}
		case *ast.SendStmt:
			t.flow(t.value(n.Chan), n.Value)
		case *ast.StructType:
			t.tags(n)
		case *ast.CompositeLit:
			t.composite(n)
		case *ast.CallExpr:
			t.call(n)
		case *ast.BasicLit, *ast.BinaryExpr:
			if expr := n.(ast.Expr); !t.spelled[expr] && t.isText(expr) {
				t.read(none, t.spell(nil, expr))
			}
		}
		return true
	})
}

func (t *tracer) declaration(decl *ast.FuncDecl) {
	fn, ok := t.Info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Body == nil {
		return
	}
	if decl.Recv != nil {
		t.forward(anyMethod(fn), t.object(fn), fn.Signature())
	}
	t.function(t.object(fn), fn.Signature(), decl.Body)
}

func (t *tracer) function(fn node, signature *types.Signature, body *ast.BlockStmt) {
	if receiver := signature.Recv(); receiver != nil {
		t.objects[receiver] = fn.param(0)
	}
	for i := range signature.Params().Len() {
		t.objects[signature.Params().At(i)] = fn.param(i + 1)
	}
	for i := range signature.Results().Len() {
		t.objects[signature.Results().At(i)] = fn.result(i)
	}
	t.walk(body, fn)
}

func (t *tracer) assign(targets, values []ast.Expr) {
	if len(targets) == len(values) {
		for i, target := range targets {
			if name, ok := target.(*ast.Ident); ok && t.Info.Defs[name] != nil {
				t.initial[t.Info.Defs[name]] = values[i]
			} else if element, ok := target.(*ast.IndexExpr); ok {
				t.entry(t.value(element.X), element.Index, values[i])
			}
		}
	}
	t.distribute(values, func(i int) node { return t.value(targets[i]) })
}

// distribute gives each target its value. One call may yield them all.
func (t *tracer) distribute(values []ast.Expr, target func(int) node) {
	for i, value := range values {
		tuple, ok := t.Info.TypeOf(value).(*types.Tuple)
		if !ok {
			if t.isFollowed(value) {
				t.flow(target(i), value)
			}
		} else if call, ok := ast.Unparen(value).(*ast.CallExpr); ok {
			for j := range tuple.Len() {
				if holdsText(tuple.At(j).Type()) {
					t.link(target(j), t.result(call, j), verbatim)
				}
			}
		} else { // the second is "ok"
			t.flow(target(0), value)
		}
	}
}

// typeSwitch feeds the variables of the clauses, which all have the position of the name.
func (t *tracer) typeSwitch(stmt *ast.TypeSwitchStmt) {
	if assign, ok := stmt.Assign.(*ast.AssignStmt); ok {
		t.flow(t.local(assign.Pos(), 0), assign.Rhs[0].(*ast.TypeAssertExpr).X)
	}
}

// composite fills the fields of a struct, and looks at the keys of a map.
func (t *tracer) composite(lit *ast.CompositeLit) {
	typ := t.Info.TypeOf(lit)
	owner, isStruct := pointee(typ).Underlying().(*types.Struct)
	var given operands
	for i, element := range lit.Elts {
		key, value := keyed(element)
		if !isStruct {
			t.entry(none, key, value)
			continue
		}
		field := owner.Field(i)
		if name, ok := key.(*ast.Ident); ok {
			field = t.Info.Uses[name].(*types.Var)
		}
		if uses, _ := t.usesOf(field); len(uses) > 0 {
			given[uses[0]] = value
		} else if t.isFollowed(value) && !isContainer(typ) {
			t.flow(t.field(owner, field), value)
		}
	}
	t.effects(&given)
	t.pairs(lit.Elts)
}

func keyed(element ast.Expr) (key, value ast.Expr) {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Key, pair.Value
	}
	return nil, element
}

// entry follows a value whose key makes it a password: anywhere, or if its map becomes a connection string.
func (t *tracer) entry(container node, key, value ast.Expr) {
	switch name, _ := t.constant(key); {
	case passwordVariables[name]:
		t.link(root, t.value(value), verbatim)
	case container != none && passwordKeywords[name]:
		t.link(container, t.value(value), pass(connString, password))
	}
}

// pairs takes what follows the password's keyword in a list for its value, if that word gets into a connection string.
func (t *tracer) pairs(list []ast.Expr) {
	for i := 1; i < len(list); i++ {
		_, keyword := keyed(list[i-1])
		if name, _ := t.constant(keyword); passwordKeywords[name] {
			_, value := keyed(list[i])
			t.link(t.value(keyword), t.value(value), pass(connString, password))
		}
	}
}

// tags feeds each field from its default, and from the settings that a library may fill it with.
func (t *tracer) tags(syntax *ast.StructType) {
	owner, _ := t.Info.TypeOf(syntax).(*types.Struct)
	for _, decl := range syntax.Fields.List {
		for _, name := range decl.Names {
			field, ok := t.Info.Defs[name].(*types.Var)
			if !ok || owner == nil || !field.Exported() || !holdsText(field.Type()) {
				continue
			}
			to, keys := t.field(owner, field), []string{name.Name}
			if decl.Tag != nil {
				tag := t.spell(nil, decl.Tag)[0]
				defaults, others := dsn.TagValues(tag.text)
				for _, r := range defaults {
					t.read(to, []piece{tag.cut(r.Start, r.End)})
				}
				for _, r := range others {
					t.read(none, []piece{tag.cut(r.Start, r.End)})
					key, _, _ := strings.Cut(tag.text[r.Start:r.End], ",")
					keys = append(keys, key)
				}
			}
			for _, key := range keys {
				t.link(to, setting(key), verbatim)
			}
		}
	}
}

func (t *tracer) link(to, from node, how passage) {
	if to != none && from != none && how != 0 {
		t.Edges = append(t.Edges, edge{To: to, From: from, Passage: how})
	}
}

// mark records that the source between two positions is secret if n has the role.
func (t *tracer) mark(n node, r role, start, end token.Pos) {
	if file, index := t.fileAt(start); start < end {
		t.Literals = append(t.Literals, literal{n, r, index, file.Offset(start), file.Offset(end)})
	}
}

func (t *tracer) fileAt(pos token.Pos) (*token.File, int) {
	file := t.Fset.File(pos)
	index, ok := t.files[file]
	if !ok {
		index = len(t.fileIDs)
		name := filepath.Base(file.Name())
		t.files[file], t.graph.Files, t.fileIDs = index, append(t.graph.Files, name), append(t.fileIDs, shared(t.Types.Path(), name))
	}
	return file, index
}
