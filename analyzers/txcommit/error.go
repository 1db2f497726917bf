package txcommit

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// checkError reports a Commit whose failure passes for success.
func checkError(pass *rule.Pass, f *lifetime.Decl, commit effects.Effect) {
	var message string
	switch {
	case commit.Error.IsLost() && !onlyReads(f, commit):
		message = fmt.Sprintf("the error of %s never reaches the caller, so a failed commit passes for success", pass.Callee(commit.Instr))
		if wrong := leaks.WrongVariable(pass, commit.Instr); wrong != "" {
			message += "; " + wrong
		}
	case !commit.InCallee && forgivesClosed(f, commit) && mayBeRolledBack(f, commit):
		sentinel := "ErrTxClosed"
		if commit.Kind == model.DBTx {
			sentinel = "ErrTxDone"
		}
		message = fmt.Sprintf("%s from %s is turned into success, so a transaction that was rolled back passes for committed", sentinel, pass.Callee(commit.Instr))
	default:
		return
	}
	pass.Report(rule.Finding{At: pass.Syntax(commit.Instr), Steps: steps.To(pass, commit), Message: message})
}

// ownTrace returns the trace of the transaction that a Commit is surely on, if the function began it; or nil.
func ownTrace(f *lifetime.Decl, commit effects.Effect) *lifetime.Trace {
	if i := slices.IndexFunc(f.Traces, func(t *lifetime.Trace) bool { return t.Owed && commit.Target() == t.Place }); i >= 0 {
		return f.Traces[i]
	}
	return nil
}

// onlyReads reports whether a Commit is of a transaction that provably changed nothing.
func onlyReads(f *lifetime.Decl, commit effects.Effect) bool {
	t := ownTrace(f, commit)
	return t != nil && (isReadOnly(t) || !t.Exits.Any(func(e lifetime.Exit) bool { return mayHaveWritten(e.After) }))
}

// isReadOnly reports whether a transaction is begun with options that forbid writes, written in the call itself.
func isReadOnly(t *lifetime.Trace) bool {
	last := model.Pick(ssautil.Args(t.At.(ssa.CallInstruction)), model.Last)
	options := ssautil.Cell(cmp.Or(ssautil.Loaded(last), last))
	return options != nil && options.Comment == "complit" && slices.ContainsFunc(ssautil.StoredIn(options), model.IsReadOnly)
}

// mayBeRolledBack reports whether a Rollback may come before a Commit. Of a borrowed transaction nothing is known.
func mayBeRolledBack(f *lifetime.Decl, commit effects.Effect) bool {
	t := ownTrace(f, commit)
	return t == nil || t.Kind.Has(model.EndsWithContext) && t.Context() != nil || t.Steps.Any(func(step *lifetime.Step) bool {
		return step.Instr == commit.Instr && step.Before.Any(func(s summary.State) bool { return s.Has(summary.RolledBack) && mayHaveWritten(s) })
	})
}

// forgivesClosed reports whether the function tests a Commit's error for ErrTxClosed, and then returns nil.
func forgivesClosed(f *lifetime.Decl, commit effects.Effect) bool {
	call, ok := commit.Instr.(*ssa.Call)
	failure := ssautil.ErrorIndex(commit.Instr.Parent().Signature)
	if !ok || failure < 0 {
		return false
	}
	err := ssautil.ErrorResult(call)
	tests := errfate.Examiners(err)
	i := slices.IndexFunc(tests, testsForClosed)
	if i < 0 || tests[i].Parent() != call.Parent() {
		return false
	}
	const failed, matched = 1, 2
	var w *paths.Walker
	w = paths.NewWalker(f.Paths(), paths.Client{
		Start:   call,
		Matters: func(instr ssa.Instruction) bool { return instr == tests[i] || f.Site(instr) != nil },
		Step: func(instr ssa.Instruction, s paths.State) []paths.State {
			possible := true
			switch {
			case instr == commit.Instr:
				s, possible = w.Assume(s, err, paths.NonZero)
				s.Marks = failed
			case instr == tests[i] && s.Marks == failed:
				differs, ok := instr.(*ssa.BinOp)
				s, possible = w.Assume(s, instr.(ssa.Value), paths.TruthOf(!ok || differs.Op == token.EQL))
				s.Marks = matched
			}
			if site := f.Site(instr); !possible || site != nil && site.Halts {
				return nil
			}
			return []paths.State{s}
		},
	})
	return slices.ContainsFunc(w.Walk(call.Parent(), 0), func(exit paths.Exit) bool {
		return exit.After.Marks == matched && w.Truth(exit.After, exit.Return.Results[failure]) == paths.Zero
	})
}

// testsForClosed reports whether an instruction compares an error with ErrTxClosed, or asks errors.Is for that.
func testsForClosed(test ssa.Instruction) bool {
	if call, ok := test.(*ssa.Call); ok && model.ErrorsFunc(ssautil.Callee(call)).Transfer != model.FindsSentinel {
		return false
	}
	_, isValue := test.(ssa.Value)
	return isValue && slices.ContainsFunc(test.Operands(nil), func(operand *ssa.Value) bool {
		global, ok := ssautil.Loaded(*operand).(*ssa.Global)
		if !ok {
			return false
		}
		name, _ := model.NameOf(global.Object())
		return name == model.Name{Package: "pgx", Name: "ErrTxClosed"} || name == model.Name{Package: "sql", Name: "ErrTxDone"}
	})
}
