package rowsclose

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/escape"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// useExec sends a statement whose rows are discarded with Exec.
func useExec(pass *rule.Pass, t *lifetime.Trace) rule.Remedy {
	path := pass.Path(t.At.Pos())
	if !t.Direct || len(path) < 2 || !discardsRows(path[1]) {
		return rule.Remedy{}
	}
	call := path[0].(*ast.CallExpr)
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || pass.TypesInfo.Selections[method] == nil {
		return rule.Remedy{}
	}
	name := strings.NewReplacer("Queryx", "Exec", "Query", "Exec").Replace(method.Sel.Name)
	exec, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(method.X), true, pass.Pkg, name)
	fn, _ := exec.(*types.Func)
	op, _ := model.Driver(fn)
	if op.SQL == 0 || op.Obtains != 0 {
		return rule.Remedy{}
	}
	remedy := rule.Remedy{Title: "Use " + name, Edits: []analysis.TextEdit{edit.Replace(method.Sel, name)}}
	var residue sqltext.Residue
	if !t.From.Any(effects.Is(model.Session)) { // the connection goes back to the pool
		residue = escape.ResidueOf(op, t.At.(*ssa.Call))
	}
	switch {
	case residue.Has(sqltext.InSession):
		remedy.Risk = rule.Harmful("the statement changes its session, so send it on a connection that you acquire and keep")
	case slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isResultFormat(pass.TypesInfo.TypeOf(arg)) }):
		remedy.Risk = rule.Harmful("Exec takes no result formats")
	case residue.Has(sqltext.Unread):
		remedy.Risk = rule.Unproven("mind that the connection then goes back to the pool, with any lock or setting")
	case call.Ellipsis.IsValid() && t.Kind == model.Rows:
		remedy.Risk = rule.Unproven("Exec takes no result formats among its arguments")
	}
	return remedy
}

func discardsRows(stmt ast.Node) bool {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return true
	case *ast.AssignStmt:
		return types.ExprString(stmt.Lhs[0]) == "_"
	}
	return false
}

func isResultFormat(t types.Type) bool {
	name, _ := model.NameOfType(t)
	return strings.HasPrefix(name.Name, "QueryResultFormats")
}
