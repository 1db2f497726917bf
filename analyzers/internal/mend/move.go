package mend

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// moveUp returns the edits that put a defer, which is among rest, directly after a statement.
// It returns nil if the defer would then run in another order, or mean something else.
func (e Ending) moveUp(deferred *ssa.Defer, after ast.Stmt, rest []ast.Stmt) []analysis.TextEdit {
	i := slices.IndexFunc(rest, func(stmt ast.Stmt) bool { return stmt.Pos() == deferred.Pos() })
	if i <= 0 || !e.onlyEnds(deferred) || !edit.MeansTheSame(e.pass.Pass, after.End(), rest[i]) ||
		slices.ContainsFunc(rest[:i], func(passed ast.Stmt) bool { return e.bearsOn(passed, rest[i]) }) {
		return nil
	}
	return edit.MoveAfter(e.pass.Pass, rest[i], after)
}

// bearsOn reports whether a statement defers a call, or assigns a variable that other code uses.
func (e Ending) bearsOn(stmt ast.Stmt, other ast.Node) bool {
	for node := range ast.Preorder(stmt) {
		switch node := node.(type) {
		case *ast.DeferStmt:
			return true
		case *ast.AssignStmt:
			if slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool {
				if field, ok := target.(*ast.SelectorExpr); ok {
					target = field.Sel
				}
				name, ok := target.(*ast.Ident)
				return ok && Mentions(e.pass, other, e.pass.TypesInfo.Uses[name])
			}) {
				return true
			}
		}
	}
	return false
}

// MoveBelowCheck puts a defer below the check of the error that came with the resource.
func (e Ending) MoveBelowCheck(deferred *ssa.Defer, stmt ast.Stmt) rule.Remedy {
	remedy := rule.Manual("check the error first")
	assign, rest := e.pass.Assignment(e.trace.At)
	i := slices.Index(rest, stmt)
	if i < 0 || e.reach == nil {
		return remedy
	}
	// Any statement between the two could return. It is the check that moves, as another fix may edit the defer.
	if check := e.errorCheck(assign, rest); check != nil && slices.Index(rest, check) == i+1 {
		if moves := edit.MoveBefore(e.pass.Pass, check, stmt); moves != nil {
			remedy = rule.Remedy{Title: "Move the defer below the error check", Edits: moves}
		}
	}
	if !e.onlyEnds(deferred) || !e.reach.Genuine {
		remedy.Risk = rule.Worst(remedy.Risk, rule.Unproven("check the error first, if a failure needs nothing that the deferred call does"))
	}
	return remedy
}

// onlyEnds reports whether a deferred call ends the resource and at most logs how that went.
func (e Ending) onlyEnds(deferred *ssa.Defer) bool {
	call, ok := e.pass.Syntax(deferred).(*ast.CallExpr)
	if !ok || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !IsPure(e.pass, arg) }) {
		return false
	}
	if e.isEnd(deferred) {
		return true
	}
	literal := ssautil.FuncOf(deferred.Call.Value)
	if literal == nil || literal.Parent() == nil || len(literal.AnonFuncs) > 0 {
		return false
	}
	for instr := range ssautil.Instructions[ssa.Instruction](literal) {
		if call, ok := instr.(ssa.CallInstruction); hasEffect(instr) && (!ok || !e.isEnd(call)) {
			return false
		}
	}
	return true
}

func (e Ending) isEnd(call ssa.CallInstruction) bool {
	return e.owner.OwnEffects(call).Any(func(end effects.Effect) bool {
		return (end.Verb == model.Close || end.Verb == model.Rollback) && end.Target() == e.trace.Place && !end.InCallee
	})
}
