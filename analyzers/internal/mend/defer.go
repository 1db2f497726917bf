package mend

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Manual is the remedy where no edit can be written.
func (e Ending) Manual() rule.Remedy {
	return rule.Remedy{Risk: rule.Worst(e.risk(), e.onEveryPath())}
}

// DeferMethod defers the method that ends the resource.
func (e Ending) DeferMethod() rule.Remedy {
	t := e.trace
	variable := Receiver(e.pass, t)
	if variable == nil {
		return e.Manual()
	}
	var ctx string
	var edits []analysis.TextEdit
	if t.Kind.Is(model.Tx | model.Conn) {
		ctx, edits = e.contextText()
	}
	return e.Defer(fmt.Sprintf("%s.%s(%s)", variable.Name, e.name(), ctx), edits...)
}

// Defer defers a call as soon as the resource is known to be there, and makes the edits that the call needs.
// If the function defers the end further down, that statement is moved up instead.
func (e Ending) Defer(call string, edits ...analysis.TextEdit) rule.Remedy {
	after, rest := e.obtained()
	if after == nil {
		return e.Manual()
	}
	added := rule.Remedy{Risk: e.risk(), Title: "Add defer " + call, Edits: append(edits, edit.InsertAfter(e.pass.Pass, after, "defer "+call))}
	existing := e.deferredEnds()
	if len(existing) == 0 {
		return added
	}
	if moves := e.moveUp(existing[0], after, rest); moves != nil && len(existing) == 1 {
		return rule.Remedy{Risk: added.Risk, Title: "Move the defer up", Edits: moves}
	}
	added.Risk = rule.Worst(added.Risk, rule.Unproven(fmt.Sprintf("make the %s that is deferred on line %d run on every path", e.name(), e.line(existing[0]))))
	return added
}

// DeferInstead puts a deferred call in the place of a statement that directly follows the obtaining one.
func (e Ending) DeferInstead(stmt ast.Stmt, call string) rule.Remedy {
	return rule.Remedy{Risk: e.risk(), Title: "Defer " + call, Edits: []analysis.TextEdit{edit.Replace(stmt, "defer "+call)}}
}

// obtained returns the statement after which the resource is surely there, and those that follow it.
func (e Ending) obtained() (after ast.Stmt, rest []ast.Stmt) {
	assign, rest := e.pass.Assignment(e.trace.At)
	if assign == nil || rest == nil {
		return nil, nil
	}
	check := e.errorCheck(assign, rest)
	if check != nil && check == rest[0] {
		return check, rest[1:]
	}
	call := e.trace.At.(*ssa.Call)
	_, version := model.NameOf(ssautil.Callee(call))
	if ssautil.ErrorIndex(call.Call.Signature()) < 0 || e.trace.Kind == model.Rows && version != 0 { // pgx's rows are never nil
		return assign, rest
	}
	if i := slices.Index(rest, check); i > 0 && e.mayWaitFor(check, rest[:i]) {
		return check, rest[i+1:]
	}
	return nil, nil
}

// mayWaitFor reports whether the statements before an error's check leave it and the resource as they are, and leak nothing.
func (e Ending) mayWaitFor(check ast.Stmt, before []ast.Stmt) bool {
	variable := Receiver(e.pass, e.trace)
	return variable != nil && !e.trace.Leaks().Any(func(exit lifetime.Exit) bool { return exit.Pos() < check.Pos() }) &&
		!slices.ContainsFunc(before, func(stmt ast.Stmt) bool {
			return e.bearsOn(stmt, check.(*ast.IfStmt).Cond) || Mentions(e.pass, stmt, e.pass.TypesInfo.ObjectOf(variable))
		})
}

// errorCheck returns the first "if err != nil" on an assignment's error among
// the statements, provided that its body does not fall through.
func (e Ending) errorCheck(assign *ast.AssignStmt, stmts []ast.Stmt) ast.Stmt {
	err, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	if !ok || e.pass.TypesInfo.ObjectOf(err) == nil || !ssautil.IsError(e.pass.TypesInfo.ObjectOf(err).Type()) {
		return nil
	}
	for _, stmt := range stmts {
		if check, ok := stmt.(*ast.IfStmt); ok && check.Init == nil && check.Else == nil && types.ExprString(check.Cond) == err.Name+" != nil" {
			if Leaves(e.pass, check.Body) {
				return check
			}
			return nil
		}
	}
	return nil
}

// deferredEnds returns the defers that end the resource on some path, as the fix would on all.
func (e Ending) deferredEnds() []*ssa.Defer {
	return slices.DeleteFunc(slices.Collect(ssautil.Instructions[*ssa.Defer](e.trace.Fn)), func(deferred *ssa.Defer) bool {
		return !e.owner.EffectsAt(deferred).Any(func(end effects.Effect) bool {
			return (end.Verb == model.Close || end.Verb == model.Rollback) && end.On.Has(e.trace.Place)
		})
	})
}

// contextText returns the context that the resource was obtained with, if it can be written again.
func (e Ending) contextText() (string, []analysis.TextEdit) {
	arg := e.pass.ContextArgument(e.trace.At)
	if assign, _ := e.pass.Assignment(e.trace.At); arg != nil && IsPure(e.pass, arg) && edit.MeansTheSame(e.pass.Pass, assign.End(), arg) {
		return edit.Text(e.pass.Pass, arg), nil
	}
	qualifier, edits := edit.Import(e.pass.Pass, e.trace.At.Pos(), "context")
	return qualifier + "Background()", edits
}
