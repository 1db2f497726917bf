// Package connshared reports a connection or a transaction that goroutines or requests use at once.
package connshared

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the connshared rule.
var Rule = rule.Define(rule.Rule{
	Name:     "connshared",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	reported := map[home]bool{}
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		checkHandOver(pass, f)
		for _, fn := range f.Family {
			if model.IsHandler(fn) {
				checkHandler(pass, f, fn, reported)
			}
			if f.RunsInPlace(fn) {
				continue
			}
			var checked []ssa.Instruction
			for _, e := range f.Effects(fn) {
				// A goroutine may have put its own transaction in the context that it reads one from.
				if isUse(e) && e.Runs(summary.InGoroutine) && !effects.IsFromContext(e.Target()) && !slices.Contains(checked, e.Instr) {
					checked = append(checked, e.Instr)
					checkGoroutine(pass, f, fn, e)
				}
			}
		}
	})
}

// isUse reports whether an effect talks on one known connection, with no mutex about. database/sql has one of its own for all but rows.
func isUse(e effects.Effect) bool {
	if e.Kind.Is(model.Standard) && !model.ReadsRows(e.Name) {
		return false
	}
	return (e.Verb.ReachesServer() || e.Verb == model.Commit) && e.Kind.Is(model.Session) && e.Target() != nil &&
		!e.Target().IsElement() && !e.Runs(summary.InCallback) && !e.Under(summary.Mutex)
}

// checkGoroutine looks for a second use of the connection between a goroutine's start and a wait.
func checkGoroutine(pass *rule.Pass, f *lifetime.Decl, fn *ssa.Function, use effects.Effect) {
	const running, starting = 1, 2
	conn := use.Target()
	var start, second ssa.Instruction
	f.Run(fn, &pass.Gaps, effects.Automaton{
		At: func(state uint64, instr ssa.Instruction) uint64 {
			if state == 0 || instr == conn.Made() {
				return 0
			}
			return running
		},
		Next: func(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
			switch {
			case e.Waits() && !e.Runs(summary.Elsewhere):
				return 0
			case !isUse(e) || e.Target() != conn:
				return state
			case state == running && second == nil && (e.Runs(summary.InGoroutine) || !e.Runs(summary.InDefer)):
				second = site
			}
			if e.Instr == use.Instr && e.Runs(summary.InGoroutine) {
				start = site
				return starting
			}
			return state
		},
	})
	if second == nil || !ownership.IsOnPostgres(pass, use.Kind, start.Pos()) || !conn.IsVisibleIn(start.Parent()) {
		return
	}
	other := "the next pass of the loop starts another"
	if second != start {
		other = fmt.Sprintf("line %d uses it too", pass.Line(second.Pos()))
	}
	pass.Report(rule.Finding{At: goStatement(pass, start), Steps: steps.To(pass, use), Message: fmt.Sprintf(
		"this goroutine uses a %s while %s, which is a data race and %s", use.Kind, other, leaks.Busy(use.Kind))})
}

func goStatement(pass *rule.Pass, start ssa.Instruction) ast.Node {
	if path := pass.Path(start.Pos()); len(path) > 0 {
		return path[0]
	}
	return nil
}

// A home is where handlers find a connection. It is one cause, however many use it.
type home struct {
	root any // a global's name, a receiver's type, or a captured place
	path string
}

func homeOf(conn *effects.Place) home {
	switch {
	case conn.IsGlobal():
		return home{conn.Root().Step(), conn.Path()}
	case conn.IsShared() && conn.Index() == 0 && conn.Owner().Signature.Recv() != nil:
		return home{ssautil.TypeName(conn.Owner().Signature.Recv().Type()), conn.Path()}
	}
	return home{root: conn}
}

func checkHandler(pass *rule.Pass, f *lifetime.Decl, handler *ssa.Function, reported map[home]bool) {
	for _, e := range f.Effects(handler) {
		// It is shared even where each request first stores its own there.
		if shared := slices.IndexFunc(e.On, func(p *effects.Place) bool { return p.Outlives(handler) && p.Label.Kind.Is(model.Session) }); shared >= 0 && len(e.On) > 1 {
			e.On, e.Ambiguous = e.On[shared:shared+1], false
		}
		if conn := e.Target(); isUse(e) && !e.Settled && conn.Outlives(handler) && ownership.IsOnPostgres(pass, e.Kind, e.Instr.Pos()) {
			if reported[homeOf(conn)] {
				return
			}
			reported[homeOf(conn)] = !pass.InTest(e.Instr.Pos())
			held := ""
			if name := conn.Step(); name != "" {
				held = " in " + name[strings.LastIndex(name, "/")+1:]
			}
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf(
				`%s uses the %s%s, which all requests share: a data race that %s; let each take its own from a pool`,
				pass.Callee(e.Instr), e.Kind, held, leaks.Busy(e.Kind))})
			return
		}
	}
}

// checkHandOver finds handlers that take their connection behind an interface, where it is given to them.
func checkHandOver(pass *rule.Pass, f *lifetime.Decl) {
	for e := range f.AllEffects {
		if e.Verb.ReachesServer() && e.Kind == model.Conn && e.Target() != nil && e.Target().Label.Resource != nil &&
			e.Runs(summary.InHandler) && e.Runs(summary.InCallback) && !e.Under(summary.Mutex) && !e.Settled {
			pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf(
				`the handlers given here all share the connection from line %d: a data race that fails with "conn busy"; use a pool`,
				pass.Line(e.Target().Label.Resource.At.Pos()))})
			return
		}
	}
}
