package poolnew

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// A fixer parses the config in a statement of its own, and handles that error as the constructor's is handled.
type fixer struct {
	pass  *rule.Pass
	names edit.Namer
}

// A split is how one statement becomes two.
type split struct {
	stmt    ast.Stmt // the new lines go above it
	err     string
	handler string // the block that runs if err is not nil
	assigns bool   // err belongs to an outer scope, so := would hide it
	edits   []analysis.TextEdit
	risk    rule.Risk
}

func (f fixer) fix(id *ast.Ident) rule.Remedy {
	path, qualifier := f.pass.Path(id.Pos()), ""
	if len(path) < 3 {
		return rule.Remedy{}
	}
	if selector, ok := path[1].(*ast.SelectorExpr); ok {
		path, qualifier = path[1:], types.ExprString(selector.X)+"."
	}
	call, ok := path[1].(*ast.CallExpr)
	if !ok || call.Fun != path[0] || len(call.Args) != 2 {
		return rule.Remedy{}
	}
	s, ok := f.split(path[2:])
	if !ok || !f.canHoist(call, path[2]) {
		return rule.Remedy{}
	}
	cfg, ok := f.names.Declare(call.Pos(), "cfg", "poolCfg")
	if !ok {
		return rule.Remedy{}
	}
	parse := fmt.Sprintf("%s, %s := ", cfg, s.err)
	if s.assigns {
		parse = fmt.Sprintf("var %s *%sConfig\n%[1]s, %[3]s = ", cfg, qualifier, s.err)
	}
	lines := fmt.Sprintf("%s%sParseConfig(%s)\nif %s != nil %s", parse, qualifier, edit.Text(f.pass.Pass, call.Args[1]), s.err, s.handler)
	return rule.Remedy{
		Risk:  s.risk,
		Title: "Use ParseConfig and " + withConfig[id.Name],
		Edits: slices.Concat(
			[]analysis.TextEdit{edit.InsertBefore(f.pass.Pass, s.stmt, lines)}, s.edits,
			[]analysis.TextEdit{edit.Replace(id, withConfig[id.Name]), edit.Replace(call.Args[1], cfg)}),
	}
}

// canHoist reports whether the connection string may move to a statement above: the
// context is then evaluated after it, and a comment that speaks of it stays behind.
func (f fixer) canHoist(call *ast.CallExpr, stmt ast.Node) bool {
	ctx, dsn := call.Args[0], call.Args[1]
	return mend.IsPure(f.pass, ctx) && edit.CanCopy(dsn) && (mend.IsPure(f.pass, dsn) || !edit.HasDirective(f.pass.Pass, stmt))
}

// split takes the path of the node that holds the call.
func (f fixer) split(path []ast.Node) (split, bool) {
	switch stmt := path[0].(type) {
	case *ast.ReturnStmt:
		err := edit.FreshName(f.pass.Pass, stmt.Pos(), "err")
		leave, ok := edit.ReturnError(f.pass.Pass, stmt.Pos(), err)
		return split{stmt: stmt, err: err, handler: "{\n\t" + leave + "\n}"}, ok && rule.Following(stmt, path[1]) != nil
	case *ast.AssignStmt:
		if test, ok := path[1].(*ast.IfStmt); ok {
			s, ok := f.splitAssignment(stmt, test)
			s.stmt = test
			return s, ok && stmt.Tok == token.ASSIGN && rule.Following(test, path[2]) != nil
		}
		if rest := rule.Following(stmt, path[1]); len(rest) > 0 {
			return f.splitAssignment(stmt, rest[0])
		}
	}
	return split{}, false
}

// splitAssignment takes "pool, err := New(…)" and the statement that deals with err.
func (f fixer) splitAssignment(assign *ast.AssignStmt, next ast.Stmt) (split, bool) {
	info := f.pass.TypesInfo
	err, ok := assign.Lhs[1].(*ast.Ident)
	if !ok || err.Name == "_" || !mend.IsPure(f.pass, assign.Lhs[0]) || !edit.CanCopy(handlerOf(next)) {
		return split{}, false
	}
	s := split{stmt: assign, err: err.Name}
	switch next := next.(type) {
	case *ast.IfStmt:
		if next.Init != nil && next.Init != assign || types.ExprString(next.Cond) != err.Name+" != nil" || !mend.Leaves(f.pass, next.Body) {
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
		case mend.Mentions(f.pass, handlerOf(next), defined):
			return split{}, false
		}
	}
	if !f.isUnset(assign) && !f.halts(next) {
		s.risk = rule.Unproven(fmt.Sprintf("mind that %s then keeps its old value if the string does not parse", types.ExprString(assign.Lhs[0])))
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

func (f fixer) halts(next ast.Stmt) bool {
	test, ok := next.(*ast.IfStmt)
	return ok && mend.Halts(f.pass, test.Body.List[len(test.Body.List)-1])
}

// isUnset reports whether the pool is assigned to a local variable that is still nil. A failed constructor sets it to that.
func (f fixer) isUnset(assign *ast.AssignStmt) bool {
	name, ok := assign.Lhs[0].(*ast.Ident)
	if !ok {
		return false
	}
	variable := f.pass.TypesInfo.Uses[name]
	if variable == nil {
		return true // it is declared here, or blank
	}
	for _, node := range f.pass.Path(assign.Pos()) {
		switch node := node.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit, *ast.FuncDecl:
			return node.Pos() < variable.Pos() && variable.Pos() < assign.Pos() && f.startsNil(variable) && mend.FirstMention(f.pass, node, variable) == name
		}
	}
	return false
}

// startsNil reports whether a variable is declared without a value, or is a result.
func (f fixer) startsNil(variable types.Object) bool {
	path := f.pass.Path(variable.Pos())
	if spec, ok := path[1].(*ast.ValueSpec); ok {
		return len(spec.Values) == 0
	}
	v, ok := variable.(*types.Var)
	return ok && v.Kind() == types.ResultVar
}
