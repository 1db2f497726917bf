// Package ctxdropped reports database calls that escape the caller's cancellation or deadline.
package ctxdropped

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

//go:embed page.md
var page string

// Rule is the ctxdropped rule.
var Rule = rule.Define(rule.Rule{
	Name:     "ctxdropped",
	Group:    rule.Bug,
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		checkDropped(pass, f)
		checkOmitted(pass, f)
	})
	ownership.EachTrace(pass, model.AnyTx, func(f *lifetime.Decl, t *lifetime.Trace) {
		for _, begin := range f.OwnEffects(t.At) {
			if (begin.Verb == model.Begin || begin.Verb == model.RunTx) && begin.Context != nil {
				checkTransaction(pass, f, t, contexts.Of(begin.Context))
			}
		}
	})
}

// A drop is one context that stands in for a function's own, with the work that is given it.
type drop struct {
	root  ssa.Value
	param *ssa.Parameter
	work  list.Of[effects.Effect] // one for each instruction
}

func checkDropped(pass *rule.Pass, f *lifetime.Decl) {
	var drops []*drop
	for e := range f.AllEffects {
		if !isWork(e) {
			continue
		}
		lineage, param := contexts.Of(e.Context), contextParameter(f, e.Instr.Parent())
		if param == nil || !lineage.RootedIn(model.Background) && !isFromStartUp(lineage, param) ||
			isOptional(param) || isAfterTheEnd(f, e) || makesPool(f) || isRelayed(f, lineage) ||
			e.Verb == model.Commit && len(lineage.Deadlines) > 0 { // a caller that gives up is not to leave the outcome unknown
			continue
		}
		i := slices.IndexFunc(drops, func(d *drop) bool { return d.root == lineage.Roots[0] && d.param == param })
		if i < 0 {
			i, drops = len(drops), append(drops, &drop{root: lineage.Roots[0], param: param})
		}
		if !drops[i].work.Any(func(other effects.Effect) bool { return other.Instr == e.Instr }) {
			drops[i].work = append(drops[i].work, e)
		}
	}
	for _, d := range drops {
		d.report(pass, f)
	}
}

// report puts the finding where a context is made, if that serves several calls.
func (d *drop) report(pass *rule.Pass, f *lifetime.Decl) {
	ctx, given, first := nameOf(d.param), "a background context", d.work[0]
	maker, isMade := d.root.(*ssa.Call)
	if !isMade {
		given = "the context that " + f.Decl.Name() + " was given"
	}
	// A comment on one of the calls shows that they are judged one by one.
	if len(d.work) > 1 && isMade && !d.work.Any(func(e effects.Effect) bool { return pass.IsSuppressed(e.Instr.Pos()) }) {
		pass.Report(rule.Finding{At: pass.Syntax(maker), Remedy: rule.Manual(advice), Steps: steps.Each(pass, d.work), Message: fmt.Sprintf(
			"this background context stands in for %s at %s and the database calls after it, so they run on after the caller gives up", ctx, pass.Callee(first.Instr))})
		return
	}
	for _, e := range d.work {
		pass.Report(rule.Finding{At: pass.Syntax(e.Instr), Remedy: passParameter(pass, f, e, d.param, ctx), Steps: steps.To(pass, e), Message: fmt.Sprintf(
			"%s is given %s instead of %s, so it runs on after the caller gives up", pass.Callee(e.Instr), given, ctx)})
	}
}

// nameOf writes the context that a parameter is or has; "" if there is none.
func nameOf(param *ssa.Parameter) string {
	switch name := param.Object().Name(); {
	case name == "" || name == "_":
	case model.IsContext(param.Type()):
		return name
	case isRequest(param.Type()):
		return name + ".Context()"
	case param.Object() != param.Parent().Signature.Recv() && ssautil.IsStruct(ssautil.Elem(param.Type())): // a framework's, around the request
		for field := range ssautil.Elem(param.Type()).Underlying().(*types.Struct).Fields() {
			if field.Exported() && isRequest(field.Type()) && !ssautil.IsType(param.Type(), "net/http", "Response") {
				return name + "." + field.Name() + ".Context()"
			}
		}
	}
	return ""
}

func isRequest(t types.Type) bool { return ssautil.IsType(t, "net/http", "Request") }

// isFromStartUp reports whether a handler uses the context of the function that made it.
func isFromStartUp(ctx contexts.Lineage, own *ssa.Parameter) bool {
	if len(ctx.Roots) != 1 || ctx.Opaque || !model.IsHandler(own.Parent()) {
		return false
	}
	captured, ok := ctx.Roots[0].(*ssa.Parameter)
	return ok && captured.Parent() != own.Parent() && captured.Parent().Parent() == nil && !model.IsHandler(captured.Parent())
}

// isWork reports whether an effect is the caller's work, not a clean-up such as an unlock or a reset.
func isWork(e effects.Effect) bool {
	return (e.Verb.ReachesServer() || e.Verb == model.Commit) && e.Context != nil &&
		!e.Runs(summary.Elsewhere|summary.InDefer) && e.SQL.Session == 0
}

// isRelayed reports whether something else may cancel a context while the work runs:
//
//	context.AfterFunc(ctx, cancel)
func isRelayed(f *lifetime.Decl, ctx contexts.Lineage) bool {
	return slices.ContainsFunc(ctx.Cancels, func(call *ssa.Call) bool {
		cancel := f.Places(ssautil.Result(call, 1))
		return f.Effects(call.Parent()).Any(func(e effects.Effect) bool {
			return e.Verb == model.Close && e.On.Meets(cancel) && e.Runs(summary.InSignalHook)
		})
	})
}

func makesPool(f *lifetime.Decl) bool {
	return f.Resources.Any(func(r *effects.Resource) bool { return r.Kind.Is(model.AnyPool) })
}

// contextParameter returns the context or request that fn has, or that the function in whose place it runs has.
func contextParameter(f *lifetime.Decl, fn *ssa.Function) *ssa.Parameter {
	for ; ; fn = fn.Parent() {
		for _, param := range fn.Params {
			if nameOf(param) != "" {
				return param
			}
		}
		if !f.RunsInPlace(fn) {
			return nil
		}
	}
}

// isOptional reports whether a parameter is a request that the function expects to be nil at times.
func isOptional(param *ssa.Parameter) bool {
	return !model.IsContext(param.Type()) && slices.ContainsFunc(errfate.Examiners(param), ssautil.IsNilTest)
}

// isAfterTheEnd reports whether a call comes once the function's own context is known to be done.
func isAfterTheEnd(f *lifetime.Decl, work effects.Effect) bool {
	if ssautil.IsOnError(work.Instr) {
		return true // making good a failure, which the context's end may have caused
	}
	for cond, holds := range ssautil.Guards(work.Instr) {
		if chosen := ssautil.SelectCase(cond); chosen != nil && holds && contexts.DoneOf(chosen.Chan) != nil || !holds && isReceived(cond) {
			return true
		}
	}
	return f.Effects(work.Instr.Parent()).Any(func(e effects.Effect) bool {
		return e.Verb == model.AwaitStop && !e.Ambiguous && ssautil.Dominates(e.Instr, work.Instr)
	})
}

// isReceived reports whether a condition is the ok of a receive. A worker flushes when its queue is closed.
func isReceived(cond ssa.Value) bool {
	ok, isResult := cond.(*ssa.Extract)
	if !isResult || ok.Index != 1 {
		return false
	}
	_, selects := ok.Tuple.(*ssa.Select)
	_, receives := ok.Tuple.(*ssa.UnOp)
	return selects || receives
}

func checkTransaction(pass *rule.Pass, f *lifetime.Decl, t *lifetime.Trace, begin contexts.Lineage) {
	if len(begin.Deadlines) == 0 || t.Kind == model.DBTx && ownership.SQLDriver(pass) != model.PgxDriver { // lib/pq cancels the statement
		return
	}
	deadline := begin.Deadlines[0]
	for _, step := range t.Steps {
		for _, e := range step.Effects {
			if e.Target() == t.Place && takesNoContext(e) {
				pass.Report(rule.Finding{At: pass.Syntax(step.Instr), Remedy: useTwin(e), Message: fmt.Sprintf(
					"%s has no context, so the deadline given to the transaction on line %d does not interrupt it", pass.Callee(step.Instr), pass.Line(t.At.Pos()))})
				return
			}
			if !isWork(e) || e.Bounded || step.InDefer || e.Target() != t.Place || isCancelledBefore(f, deadline, step.Instr) {
				continue
			}
			if used := contexts.Of(e.Context); slices.Contains(used.Deadlines, deadline) ||
				slices.ContainsFunc(ssautil.Sources(e.Context), func(v ssa.Value) bool { return !slices.Contains(begin.Ancestors, v) }) {
				continue
			}
			finding := rule.Finding{At: pass.Syntax(step.Instr), Steps: steps.To(pass, e), Message: fmt.Sprintf(
				"%s uses the outer context, so the deadline given to the transaction on line %d does not bound it", pass.Callee(step.Instr), pass.Line(t.At.Pos()))}
			if name, ok := pass.ContextArgument(t.At).(*ast.Ident); ok {
				finding.Remedy = replaceContext(pass, step.Instr, pass.TypesInfo.Uses[name], name.Name, isParameter)
			}
			pass.Report(finding)
		}
	}
}

// isCancelledBefore reports whether the deadline was meant for Begin alone.
func isCancelledBefore(f *lifetime.Decl, deadline *ssa.Call, statement ssa.Instruction) bool {
	cancel := f.Places(ssautil.Result(deadline, 1))
	return f.Effects(statement.Parent()).Any(func(e effects.Effect) bool {
		return e.Verb == model.Close && e.On.Meets(cancel) && !e.Runs(summary.InDefer) && ssautil.Reaches(e.Instr, statement)
	})
}
