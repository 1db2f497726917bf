package rowserr

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A loop is a "for rows.Next()" that is all that advances the rows.
type loop struct {
	mend.EarlyReturn

	stmt      *ast.ForStmt
	following []ast.Stmt
	rows      string
}

// checkErr returns the rows' error after their loop.
func checkErr(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) rule.Remedy {
	l := findLoop(pass, f, t)
	// A new return would leave unread whatever other rows the same slice holds.
	if l == nil || t.Exits.Any(func(e lifetime.Exit) bool { return e.After.Has(summary.Escaped) && e.After.Has(summary.Drained) }) {
		return rule.Manual("check Err once Next is false")
	}
	asked := l.laterErr()
	if asked != nil && !l.isDropped(asked) {
		return l.mendCheck(asked)
	}
	leave, ok := edit.ReturnError(pass.Pass, l.stmt.End(), "err")
	if !ok {
		return rule.Manual("check Err after the loop")
	}
	remedy := rule.Remedy{Risk: rule.Worst(l.Risk(), l.expectsFailure()), Title: "Check " + l.rows + ".Err()"}
	lines := fmt.Sprintf("if err := %s.Err(); err != nil {\n\t%s\n}", l.rows, leave)
	if asked == nil {
		remedy.Edits = []analysis.TextEdit{edit.InsertAfter(pass.Pass, l.stmt, lines)}
		return remedy
	}
	remedy.Edits = []analysis.TextEdit{edit.ReplaceLines(pass.Pass, l.following[0], lines)}
	if _, blank := l.following[0].(*ast.AssignStmt); blank {
		remedy.Risk = rule.Worst(remedy.Risk, rule.Unproven("return or log the error, unless a partial result will do"))
	}
	return remedy
}

func findLoop(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace) *loop {
	rows := mend.Receiver(pass, t)
	nexts := effectsOn(f, t, model.Next)
	if rows == nil || rows.Name == "err" || len(nexts) != 1 {
		return nil
	}
	next, isCall := nexts[0].Instr.(*ssa.Call)
	path := pass.Path(nexts[0].Instr.Pos())
	if !isCall || len(path) < 3 || len(next.Block().Succs) != 2 {
		return nil
	}
	stmt, ok := path[1].(*ast.ForStmt)
	if !ok || stmt.Cond != path[0] || stmt.Init != nil || types.ExprString(stmt.Cond) != rows.Name+".Next()" || rule.Following(stmt, path[2]) == nil {
		return nil
	}
	return &loop{mend.EarlyReturn{Pass: pass, Owner: f, Rows: t, Next: next}, stmt, rule.Following(stmt, path[2]), rows.Name}
}

func effectsOn(f *lifetime.Decl, t *lifetime.Trace, verb model.Verb) (effects []effects.Effect) {
	for e := range f.AllEffects {
		if e.Verb == verb && e.On.Has(t.Place) {
			effects = append(effects, e)
		}
	}
	return effects
}

// laterErr returns a call that asks for the error below the loop and loses it, or nil.
func (l *loop) laterErr() ssa.Instruction {
	for _, e := range effectsOn(l.Owner, l.Rows, model.Err) {
		if e.Instr.Pos() > l.stmt.End() {
			return e.Instr
		}
	}
	return nil
}

// isDropped reports whether the statement after the loop is that call, with nothing done about its result.
func (l *loop) isDropped(asked ssa.Instruction) bool {
	if len(l.following) == 0 || asked.Pos() >= l.following[0].End() {
		return false
	}
	return strings.TrimPrefix(edit.Text(l.Pass.Pass, l.following[0]), "_ = ") == l.rows+".Err()"
}

// mendCheck turns "if rows.Err() != nil { return err }" into a check that returns what it tests.
func (l *loop) mendCheck(asked ssa.Instruction) rule.Remedy {
	manual := rule.Manual(fmt.Sprintf("return or log the error that line %d asks for", l.Pass.Line(asked.Pos())))
	path := l.Pass.Path(asked.Pos())
	if len(path) < 3 {
		return manual
	}
	check, ok := path[2].(*ast.IfStmt)
	if !ok || check.Init != nil || check.Else != nil || edit.Text(l.Pass.Pass, check.Cond) != l.rows+".Err() != nil" || len(check.Body.List) != 1 {
		return manual
	}
	if ret, ok := check.Body.List[0].(*ast.ReturnStmt); !ok || len(ret.Results) == 0 ||
		!mend.Mentions(l.Pass, ret.Results[len(ret.Results)-1], edit.Lookup(l.Pass.Pass, check.Pos(), "err")) ||
		!l.isLocalError(edit.Lookup(l.Pass.Pass, check.Pos(), "err")) {
		return manual
	}
	return rule.Remedy{
		Risk:  l.expectsFailure(),
		Title: "Return the error of " + l.rows + ".Err()",
		Edits: []analysis.TextEdit{edit.Replace(check.Cond, "err = "+l.rows+".Err(); err != nil")},
	}
}

func (l *loop) isLocalError(variable types.Object) bool {
	return ssautil.IsError(variable.Type()) && variable.Pos() > l.Next.Parent().Pos() && variable.Pos() < l.stmt.Pos()
}

// expectsFailure finds a failure that the function lets pass, or brings about. Err would report it.
func (l *loop) expectsFailure() rule.Risk {
	calls := []ssa.Instruction{l.Rows.At}
	for _, scan := range slices.Concat(effectsOn(l.Owner, l.Rows, model.Scan), effectsOn(l.Owner, l.Rows, model.Decode)) {
		calls = append(calls, scan.Instr)
	}
	i := slices.IndexFunc(calls, l.goesOnAfterFailure)
	for e := range l.Owner.AllEffects {
		cutsShort := e.Kind == model.Cancel && e.Verb == model.Close || e.Verb.Ends() && e.On.Meets(l.Rows.From)
		if i < 0 && cutsShort && l.stmt.Pos() < e.Instr.Pos() && e.Instr.Pos() < l.stmt.End() {
			calls, i = append(calls, e.Instr), len(calls)
		}
	}
	if i < 0 {
		return rule.Risk{}
	}
	return rule.Unproven(fmt.Sprintf("check Err after the loop, and mind that it also gives the error that line %d causes", l.Pass.Line(calls[i].Pos())))
}

func (l *loop) goesOnAfterFailure(instr ssa.Instruction) (goesOn bool) {
	call, ok := instr.(*ssa.Call)
	if !ok || ssautil.ErrorIndex(call.Call.Signature()) < 0 || !ssautil.Encloses(l.Next.Parent(), call.Parent()) {
		return true
	}
	const failed = 1
	var gaps incomplete.Log // a walk that gives up only withholds the fix
	complete := l.Owner.Run(l.Next.Parent(), &gaps, effects.Automaton{Fails: call, At: func(state uint64, at ssa.Instruction) uint64 {
		goesOn = goesOn || state == failed && (at == ssa.Instruction(l.Next) || at.Block() == l.Done())
		if at == instr {
			return failed
		}
		return state
	}})
	return goesOn || !complete
}
