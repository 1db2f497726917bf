package ctxdropped

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/mend"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// No code shows that a statement was not meant to outlast its caller, so these edits are never applied unattended.

const advice = "pass it, or context.WithoutCancel of it if the work must go on"

func passParameter(pass *rule.Pass, f *lifetime.Decl, work effects.Effect, param *ssa.Parameter, text string) rule.Remedy {
	if mayBeDone(pass, f, param, work.Instr) {
		return rule.Manual(param.Name() + " has been replaced and may be done by then, so keep the caller's under a name of its own, and pass that")
	}
	remedy := replaceContext(pass, work.Instr, param.Object(), text, isBackgroundCall)
	remedy.Advice = advice
	return remedy
}

// mayBeDone reports whether a parameter has been given a context that the function ends
// itself, as by "g, ctx := errgroup.WithContext(ctx)", unless a defer does that.
func mayBeDone(pass *rule.Pass, f *lifetime.Decl, param *ssa.Parameter, work ssa.Instruction) bool {
	for call := range ssautil.Instructions[*ssa.Call](param.Parent()) {
		assign, _ := pass.Assignment(call)
		if assign == nil || len(assign.Lhs) != 2 || !ssautil.Reaches(call, ssautil.Outermost(work, param.Parent())) ||
			!slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool { return mend.Mentions(pass, target, param.Object()) }) {
			continue
		}
		if verb := contexts.VerbOf(call); verb != model.WithCancel && verb != model.WithDeadline || isCancelledBefore(f, call, work) {
			return true
		}
	}
	return false
}

func isBackgroundCall(pass *rule.Pass, arg ast.Expr) bool {
	call, ok := arg.(*ast.CallExpr)
	return ok && model.Library(typeutil.StaticCallee(pass.TypesInfo, call)).Verb == model.Background
}

// isParameter holds for the outer context, which stays in use as the deadline's parent.
func isParameter(_ *rule.Pass, arg ast.Expr) bool {
	_, ok := arg.(*ast.Ident)
	return ok
}

// replaceContext passes text, which mentions the variable, in place of a call's context.
func replaceContext(pass *rule.Pass, call ssa.Instruction, variable types.Object, text string, replaceable func(*rule.Pass, ast.Expr) bool) rule.Remedy {
	remedy := rule.Remedy{Risk: rule.Unproven("pass " + text + ", if that is meant to bound it"), Title: "Pass " + text}
	arg := pass.ContextArgument(call)
	if arg != nil && replaceable(pass, arg) && edit.Lookup(pass.Pass, arg.Pos(), variable.Name()) == variable &&
		(!model.IsContext(variable.Type()) || types.AssignableTo(variable.Type(), pass.TypesInfo.TypeOf(arg))) {
		remedy.Edits = append(edit.DropImports(pass.Pass, arg), edit.Replace(arg, text))
	}
	return remedy
}
