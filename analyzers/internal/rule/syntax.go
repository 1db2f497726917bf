package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// Path returns the nodes that enclose pos, innermost first.
func (p *Pass) Path(pos token.Pos) []ast.Node {
	file := p.files.At(pos)
	if file == nil {
		return nil
	}
	return source.Enclosing(file.File, pos)
}

// Syntax returns the innermost node at an instruction's position: the call for
// a call, go or defer, the statement for a return, the expression for an
// operator. It is nil for an instruction that stands for no source.
func (p *Pass) Syntax(instr ssa.Instruction) ast.Node {
	pos := instr.Pos()
	if call, ok := instr.(ssa.CallInstruction); ok {
		pos = call.Common().Pos()
	}
	if path := p.Path(pos); len(path) > 0 {
		return path[0]
	}
	return nil
}

// Assignment returns the statement that assigns a call's results, and the
// statements after it in its block; those are nil if it is in no block.
func (p *Pass) Assignment(call ssa.Instruction) (*ast.AssignStmt, []ast.Stmt) {
	path := p.Path(call.Pos())
	if len(path) < 3 {
		return nil, nil
	}
	assign, ok := path[1].(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return nil, nil
	}
	return assign, Following(assign, path[2])
}

// Following returns the statements after stmt in its parent; nil if that is no block.
func Following(stmt ast.Stmt, parent ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	if i := slices.Index(list, stmt); i >= 0 {
		return list[i+1:]
	}
	return nil
}

// isPlain reports whether an expression is a name, with or without selectors.
func isPlain(expr ast.Expr) bool {
	for {
		switch e := expr.(type) {
		case *ast.Ident:
			return true
		case *ast.SelectorExpr:
			expr = e.X
		default:
			return false
		}
	}
}

// ContextArgument returns the first context that a call is written with, or nil.
func (p *Pass) ContextArgument(instr ssa.Instruction) ast.Expr {
	if call, ok := p.Syntax(instr).(*ast.CallExpr); ok {
		for _, arg := range call.Args {
			if model.IsContext(p.TypesInfo.TypeOf(arg)) {
				return arg
			}
		}
	}
	return nil
}

// Callee returns how a message names what an instruction calls.
func (p *Pass) Callee(instr ssa.Instruction) string {
	if call, ok := p.Syntax(instr).(*ast.CallExpr); ok {
		switch fun := ast.Unparen(call.Fun).(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			if isPlain(fun.X) {
				return types.ExprString(fun)
			}
			return fun.Sel.Name
		}
	}
	return "this call"
}

// CalleeName returns the name of the function or method that a call is written with, since a chain of calls may start lines earlier; or nil.
func (p *Pass) CalleeName(instr ssa.Instruction) ast.Node {
	call, ok := p.Syntax(instr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	return ast.Unparen(call.Fun)
}
