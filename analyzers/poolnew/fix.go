package poolnew

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A fixer parses the config in a statement of its own, and handles that error as the constructor's is handled.
type fixer struct {
	pass  *rule.Pass
	taken map[declared]bool // by earlier fixes, which may be applied together with this one
}

type declared struct {
	in   ast.Node
	name string
}

// A split is how one statement becomes two.
type split struct {
	stmt    ast.Stmt // the new lines go above it
	err     string
	handler string // the block that runs if err is not nil
	assigns bool   // err belongs to an outer scope, so := would hide it
	edits   []analysis.TextEdit
}

func (f fixer) fix(id *ast.Ident) *analysis.SuggestedFix {
	path, qualifier := f.pass.Path(id.Pos()), ""
	if selector, ok := path[1].(*ast.SelectorExpr); ok {
		path, qualifier = path[1:], types.ExprString(selector.X)+"."
	}
	decl := path[len(path)-2]
	call, ok := path[1].(*ast.CallExpr)
	if !ok || call.Fun != path[0] || len(call.Args) != 2 || hasGoto(decl) {
		return nil
	}
	s, ok := f.split(path[2:])
	if !ok {
		return nil
	}

	cfg := f.freshName(decl, call.Pos())
	parse := fmt.Sprintf("%s, %s := ", cfg, s.err)
	if s.assigns {
		parse = fmt.Sprintf("var %s *%sConfig\n%[1]s, %[3]s = ", cfg, qualifier, s.err)
	}
	lines := fmt.Sprintf("%s%sParseConfig(%s)\nif %s != nil %s", parse, qualifier, edit.Text(f.pass.Pass, call.Args[1]), s.err, s.handler)
	if strings.Contains(lines, "`") && strings.Contains(strings.Split(lines, "`")[1], "\n") {
		return nil // indenting would change the raw string
	}
	return &analysis.SuggestedFix{
		Message: "Use ParseConfig and " + withConfig[id.Name],
		TextEdits: slices.Concat(
			[]analysis.TextEdit{edit.InsertBefore(f.pass.Pass, s.stmt, lines)}, s.edits,
			[]analysis.TextEdit{edit.Replace(id, withConfig[id.Name]), edit.Replace(call.Args[1], cfg)}),
	}
}

// split takes the path of the node that holds the call.
func (f fixer) split(path []ast.Node) (split, bool) {
	switch stmt := path[0].(type) {
	case *ast.ReturnStmt:
		err := edit.FreshName(f.pass.Pass, stmt.Pos(), "err")
		leave, ok := edit.ReturnError(f.pass.Pass, stmt.Pos(), err)
		return split{stmt: stmt, err: err, handler: "{\n\t" + leave + "\n}"}, ok && slices.Contains(statements(path[1]), path[0].(ast.Stmt))
	case *ast.AssignStmt:
		if test, ok := path[1].(*ast.IfStmt); ok {
			s, ok := f.splitAssignment(stmt, test)
			s.stmt = test
			return s, ok && stmt.Tok == token.ASSIGN && slices.Contains(statements(path[2]), s.stmt)
		}
		block := statements(path[1])
		if i := slices.Index(block, ast.Stmt(stmt)); i >= 0 && i+1 < len(block) {
			return f.splitAssignment(stmt, block[i+1])
		}
	}
	return split{}, false
}

// splitAssignment takes "pool, err := New(…)" and the statement that deals with err.
func (f fixer) splitAssignment(assign *ast.AssignStmt, next ast.Stmt) (split, bool) {
	info := f.pass.TypesInfo
	err, ok := assign.Lhs[1].(*ast.Ident)
	if !ok || err.Name == "_" {
		return split{}, false
	}
	s := split{stmt: assign, err: err.Name}
	switch next := next.(type) {
	case *ast.IfStmt:
		if next.Init != nil && next.Init != assign || types.ExprString(next.Cond) != err.Name+" != nil" || !leaves(next.Body) {
			return split{}, false
		}
		s.handler = edit.Unindented(f.pass.Pass, next.Body)
	case *ast.ReturnStmt:
		s.handler = "{\n\t" + edit.Text(f.pass.Pass, next) + "\n}"
	default:
		return split{}, false
	}
	if pool, ok := assign.Lhs[0].(*ast.Ident); ok && assign.Tok == token.DEFINE {
		switch defined := info.Defs[pool]; {
		case defined == nil || pool.Name == "_": // with err declared above, nothing here is new
			s.edits = []analysis.TextEdit{{Pos: assign.TokPos, End: assign.TokPos + 1}}
		case mentions(info, handlerOf(next), defined):
			return split{}, false
		}
	}
	s.assigns = assign.Tok == token.ASSIGN && info.ObjectOf(err).Parent() != f.pass.Pkg.Scope().Innermost(min(assign.Pos(), next.Pos()-1))
	return s, true
}

func handlerOf(next ast.Stmt) ast.Node {
	if test, ok := next.(*ast.IfStmt); ok {
		return test.Body
	}
	return next
}

func (f fixer) freshName(decl ast.Node, at token.Pos) string {
	name := edit.FreshName(f.pass.Pass, at, "cfg")
	if name != "cfg" {
		name = edit.FreshName(f.pass.Pass, at, "poolCfg")
	}
	for n := 2; f.taken[declared{decl, name}]; n++ {
		name = edit.FreshName(f.pass.Pass, at, "poolCfg"+strconv.Itoa(n))
	}
	f.taken[declared{decl, name}] = true
	return name
}

func statements(parent ast.Node) []ast.Stmt {
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		return parent.List
	case *ast.CaseClause:
		return parent.Body
	case *ast.CommClause:
		return parent.Body
	}
	return nil
}

var exit = regexp.MustCompile(`^(panic|os\.Exit|[\w.()]*\.(Fatal|Panic)(f|ln|w)?)\(`)

// leaves reports whether a block never goes on to the statement after it.
func leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		return exit.MatchString(types.ExprString(last.X))
	}
	return false
}

func mentions(info *types.Info, root ast.Node, obj types.Object) bool {
	for node := range ast.Preorder(root) {
		if id, ok := node.(*ast.Ident); ok && info.Uses[id] == obj {
			return true
		}
	}
	return false
}

// hasGoto reports whether a jump might cross the new declaration.
func hasGoto(decl ast.Node) bool {
	for node := range ast.Preorder(decl) {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
			return true
		}
	}
	return false
}
