package ctxdropped

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// checkOmitted reports the first call in a function with a context that takes a connection of database/sql's without one.
func checkOmitted(pass *rule.Pass, f *lifetime.Decl) {
	var work list.Of[effects.Effect]
	for e := range f.AllEffects {
		if !takesNoContext(e) || e.Kind != model.DB || pass.InTest(e.Instr.Pos()) {
			continue
		}
		if param := contextParameter(f, e.Instr.Parent()); param != nil && !isOptional(param) && !isAfterTheEnd(f, e) && !makesPool(f) {
			work = append(work, e)
		}
	}
	if len(work) == 0 {
		return
	}
	finding := rule.Finding{At: pass.Syntax(work[0].Instr), Remedy: useTwin(work[0]), Message: fmt.Sprintf(
		"%s is not given %s, so it runs on after the caller gives up", pass.Callee(work[0].Instr), nameOf(contextParameter(f, work[0].Instr.Parent())))}
	if len(work) > 1 {
		finding.Steps = steps.Each(pass, work)
	}
	pass.Report(finding)
}

// takesNoContext reports whether an effect is the function's own call of the twin that has no context.
func takesNoContext(e effects.Effect) bool {
	call, ok := e.Instr.(*ssa.Call)
	return ok && e.Verb.ReachesServer() && e.Kind.Is(model.Standard) && !e.InCallee && e.Context == nil && e.Name != "Raw" &&
		!e.Runs(summary.Elsewhere|summary.InDefer) && e.SQL.Session == 0 && model.Lookup(ssautil.Callee(call)).Version == model.Std
}

func useTwin(e effects.Effect) rule.Remedy {
	twin := e.Name + "Context"
	if e.Verb == model.Begin {
		twin = strings.Replace(e.Name, "Begin", "BeginTx", 1)
	}
	return rule.Manual("use " + twin)
}
