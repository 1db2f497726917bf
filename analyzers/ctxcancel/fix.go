package ctxcancel

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

func deferCancel(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace, names edit.Namer) rule.Remedy {
	ending := mend.NewEnding(pass, f, t)
	assign, rest := pass.Assignment(t.At)
	results := t.At.(*ssa.Call).Call.Signature().Results()
	if assign == nil || results.Len() != 2 {
		return ending.Manual()
	}
	cancel, isFunc := results.At(1).Type().Underlying().(*types.Signature)
	variable, isName := assign.Lhs[1].(*ast.Ident)
	if !isFunc || !isName || cancel.Params().Len() > 1 || cancel.Params().Len() == 1 && !ssautil.IsError(cancel.Params().At(0).Type()) {
		return ending.Manual()
	}
	args := "(" + strings.Repeat("nil", cancel.Params().Len()) + ")"
	if variable.Name != "_" {
		if len(rest) > 0 && edit.Text(pass.Pass, rest[0]) == "_ = "+variable.Name {
			return ending.DeferInstead(rest[0], variable.Name+args)
		}
		return ending.Defer(variable.Name + args)
	}
	name, ok := names.Declare(assign.Pos(), "cancel")
	if !ok || assign.Tok == token.ASSIGN && !isDeclaredInSameScope(pass, assign) {
		return ending.Manual()
	}
	edits := []analysis.TextEdit{edit.Replace(variable, name)}
	if assign.Tok == token.ASSIGN {
		edits = append(edits, edit.Insert(assign.TokPos, ":"))
	}
	return ending.Defer(name+args, edits...)
}

// isDeclaredInSameScope reports whether ":=" would assign the context, and not hide it.
func isDeclaredInSameScope(pass *rule.Pass, assign *ast.AssignStmt) bool {
	ctx, ok := assign.Lhs[0].(*ast.Ident)
	return ok && pass.TypesInfo.Uses[ctx] != nil && pass.TypesInfo.Uses[ctx].Parent() == pass.Pkg.Scope().Innermost(assign.Pos())
}
