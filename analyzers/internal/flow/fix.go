package flow

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// DeferEnd returns the fix that defers a method of the resource once it is
// known to be there, or nil where the function's end is not the resource's.
func DeferEnd(pass *rule.Pass, f *ownership.Function, t *ownership.Trace, method string) *analysis.SuggestedFix {
	variable := Variable(pass, t)
	if variable == nil || pgxapi.KindOf(t.Result().Type()) != t.Kind || !EndsHere(f, t) {
		return nil
	}
	call := variable.Name + "." + method + "()"
	var edits []analysis.TextEdit
	if t.Kind.Is(pgxapi.Tx | pgxapi.Conn) {
		var ctx string
		ctx, edits = contextText(pass, t)
		call = variable.Name + "." + method + "(" + ctx + ")"
	}
	return Defer(pass, f, t, call, edits...)
}

// EndsHere reports whether a resource may be ended when its function returns, and only once need be.
func EndsHere(f *ownership.Function, t *ownership.Trace) bool {
	return t.At.Parent() == t.Fn && !code.InLoop(t.At) &&
		!t.Exits.Any(func(e ownership.Exit) bool { return e.Returned || e.After.Has(ownership.Handed) }) &&
		!f.Effects(t.Fn).Any(func(e ownership.Effect) bool { return e.How.Is(ownership.Async) && t.Touches(e) })
}

// Defer returns the fix that defers a call after the resource's error check.
// It moves the same defer up if the function already has it further down.
func Defer(pass *rule.Pass, f *ownership.Function, t *ownership.Trace, call string, edits ...analysis.TextEdit) *analysis.SuggestedFix {
	assign, rest := Assignment(pass, t.At)
	if assign == nil || rest == nil {
		return nil
	}
	var after ast.Stmt = assign
	if check := ErrorCheck(pass, f, assign, rest); check != nil && check == rest[0] {
		after = check
	} else if t.NilOnError {
		return nil
	}
	statement := "defer " + call
	edits = append(edits, edit.InsertAfter(pass.Pass, after, statement))
	for _, later := range rest {
		if _, defers := later.(*ast.DeferStmt); defers && isDeferOf(f, t, later) && edit.Text(pass.Pass, later) == statement {
			edits = append(edits, edit.Delete(pass.Pass, later))
		}
	}
	return &analysis.SuggestedFix{Message: "Add " + statement, TextEdits: edits}
}

func isDeferOf(f *ownership.Function, t *ownership.Trace, stmt ast.Stmt) bool {
	for deferred := range code.Instructions[*ssa.Defer](t.Fn) {
		if deferred.Pos() == stmt.Pos() {
			return f.EffectsAt(deferred).Any(func(e ownership.Effect) bool { return e.Target() == t.Place })
		}
	}
	return false
}

// contextText returns the context that the resource was obtained with, if it can be written again.
func contextText(pass *rule.Pass, t *ownership.Trace) (string, []analysis.TextEdit) {
	arg := ContextArgument(pass, t.At)
	if getter, ok := arg.(*ast.CallExpr); isPlain(arg) || ok && len(getter.Args) == 0 && isPlain(getter.Fun) {
		return edit.Text(pass.Pass, arg), nil
	}
	qualifier, edits := edit.Import(pass.Pass, t.At.Pos(), "context")
	return qualifier + "Background()", edits
}
