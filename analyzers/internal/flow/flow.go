// Package flow holds what the rules on the ownership engine share: how they
// visit its results, name a resource, and word and mend a leak.
package flow

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Requires is what a rule on the engine requires.
var Requires = []*analysis.Analyzer{ownership.Analyzer}

// Package returns the engine's result.
func Package(pass *rule.Pass) *ownership.Package {
	return pass.ResultOf[ownership.Analyzer].(*ownership.Package)
}

// EachFunction checks each declaration in which the rule speaks.
func EachFunction(pass *rule.Pass, check func(*ownership.Function)) {
	for _, f := range Package(pass).Functions {
		pass.Visit(f.Decl, func() { check(f) })
	}
}

// EachTrace checks each resource of the given kinds.
func EachTrace(pass *rule.Pass, kinds pgxapi.Kind, check func(*ownership.Function, *ownership.Trace)) {
	EachFunction(pass, func(f *ownership.Function) {
		for _, t := range f.Traces {
			if t.Kind.Is(kinds) {
				check(f, t)
			}
		}
	})
}

// Name returns how a message names a resource: "transaction tx", or "the transaction".
func Name(pass *rule.Pass, t *ownership.Trace) string {
	if variable := Variable(pass, t); variable != nil && variable.Name != t.Kind.String() {
		if t.IsPartOfService() || t.Kind != pgxapi.Cancel && pgxapi.KindOf(t.Result().Type()) != t.Kind {
			return fmt.Sprintf("the %s in %s", t.Kind, variable.Name)
		}
		return fmt.Sprintf("%s %s", t.Kind, variable.Name)
	}
	return "the " + t.Kind.String()
}

// Variable returns the variable that the obtaining call assigns the resource to, or nil.
func Variable(pass *rule.Pass, t *ownership.Trace) *ast.Ident {
	result := t.Result()
	if result == nil {
		return nil
	}
	assign, _ := Assignment(pass, t.At)
	_, index := code.Producer(result)
	if assign == nil || index >= len(assign.Lhs) {
		return nil
	}
	if variable, ok := assign.Lhs[index].(*ast.Ident); ok && variable.Name != "_" {
		return variable
	}
	return nil
}

// Assignment returns the statement that assigns a call's results, and the
// statements after it in its block; those are nil if it is in no block.
func Assignment(pass *rule.Pass, call ssa.Instruction) (*ast.AssignStmt, []ast.Stmt) {
	path := pass.Path(call.Pos())
	if len(path) < 3 {
		return nil, nil
	}
	assign, ok := path[1].(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return nil, nil
	}
	return assign, Following(assign, path[2])
}

// Following returns the statements after stmt in its parent; nil if that is no block.
func Following(stmt ast.Stmt, parent ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	if i := slices.Index(list, stmt); i >= 0 {
		return list[i+1:]
	}
	return nil
}

// Callee returns how a message names what an instruction calls.
func Callee(pass *rule.Pass, instr ssa.Instruction) string {
	if call, ok := pass.Syntax(instr).(*ast.CallExpr); ok {
		switch fun := ast.Unparen(call.Fun).(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			if isPlain(fun.X) {
				return types.ExprString(fun)
			}
			return fun.Sel.Name
		}
	}
	return "this call"
}

// isPlain reports whether an expression is a name, with or without selectors.
func isPlain(expr ast.Expr) bool {
	for {
		switch e := expr.(type) {
		case *ast.Ident:
			return true
		case *ast.SelectorExpr:
			expr = e.X
		default:
			return false
		}
	}
}

// When words an exit: "at the return on line 12".
func When(pass *rule.Pass, exit ownership.Exit) string {
	line := pass.Line(exit.Pos())
	switch {
	case exit.Again:
		return fmt.Sprintf("before the loop comes round to line %d again", line)
	case exit.At.Pos().IsValid():
		return fmt.Sprintf("before the return on line %d", line)
	}
	return fmt.Sprintf("before the function ends on line %d", line)
}

// Leak is the trace's leak, if the resource is real.
func Leak(pass *rule.Pass, t *ownership.Trace) (ownership.Exit, bool) {
	exit, leaks := t.Leak()
	return exit, leaks && !IsMocked(pass, t)
}

// IsMocked reports whether a test may have a mock in place of the resource, or calls a wrapper only to see it fail.
func IsMocked(pass *rule.Pass, t *ownership.Trace) bool {
	return pass.InTest(t.At.Pos()) &&
		(slices.ContainsFunc(t.From, func(p *ownership.Place) bool { return p.Kind() == 0 }) || !t.Direct && IsDiscarded(t))
}

// IsDiscarded reports whether nothing at all is done with what the obtaining call returns for the resource.
func IsDiscarded(t *ownership.Trace) bool {
	return t.At.Parent() == t.Fn && (t.Result() == nil || len(*t.Result().Referrers()) == 0)
}

// ReportLeak reports a leak at the call that obtained the resource. The format takes its name, then the exit.
func ReportLeak(pass *rule.Pass, t *ownership.Trace, exit ownership.Exit, format string, fix *analysis.SuggestedFix) {
	finding := rule.Finding{At: pass.Syntax(t.Named), Message: fmt.Sprintf(format, Name(pass, t), When(pass, exit)), Fix: fix}
	if !exit.Again {
		finding.Escape = exit.Pos()
	}
	pass.Report(finding)
}

// Harm words what a leak costs, by where the resource came from.
func Harm(t *ownership.Trace) string {
	if len(t.From) > 0 && !slices.ContainsFunc(t.From, func(p *ownership.Place) bool { return p.Kind() != pgxapi.Pool }) {
		return "the pool never gets the connection back"
	}
	if t.Kind == pgxapi.Tx {
		return "its connection stays in the transaction"
	}
	return "the connection stays busy"
}

// Collisions returns the calls that need the connection while rows or a batch keep it busy.
func Collisions(t *ownership.Trace) []ssa.Instruction {
	source := t.From.Only()
	if source == nil || !source.Kind().Is(pgxapi.Session) || t.IsBorrowed() {
		return nil
	}
	var calls []ssa.Instruction
	for _, step := range t.Steps {
		if step.OnSomePath(func(m ownership.Marks) bool { return t.SurelyOpen(m) && !m.Has(ownership.Lent) }) &&
			!slices.ContainsFunc(step.Effects, t.Touches) &&
			slices.ContainsFunc(step.Effects, func(e ownership.Effect) bool {
				return (e.Verb.ReachesServer() || e.Verb == pgxapi.Commit) && !e.How.Is(ownership.Elsewhere) &&
					e.Target() != nil && connection(e.Target()) == connection(source)
			}) {
			calls = append(calls, step.Instr)
		}
	}
	return calls
}

// connection returns the connection that a transaction runs on, as far as the function shows.
func connection(p *ownership.Place) *ownership.Place {
	for range 4 {
		r := p.Resource()
		if r == nil || r.Kind != pgxapi.Tx || r.From.Only() == nil || !r.From.Only().Kind().Is(pgxapi.Session) {
			break
		}
		p = r.From.Only()
	}
	return p
}

// LostWrites returns the returns that report success for writes that are not committed.
// Whether the transaction is then rolled back or left open makes no difference.
func LostWrites(t *ownership.Trace) []ownership.Exit {
	// With no Commit anywhere, "return err" is the way of success too.
	neverCommits := code.ErrorIndex(t.Fn.Signature) >= 0 &&
		!slices.ContainsFunc(t.Exits, func(e ownership.Exit) bool { return e.After.Has(ownership.Committed) || e.Returned })
	return slices.DeleteFunc(slices.Clone(t.Exits), func(e ownership.Exit) bool {
		return !e.Succeeds() && (!neverCommits || e.Fails() || e.Again) || e.Returned || !e.Before.Has(ownership.Wrote) || !t.SurelyOpen(e.Before) ||
			e.After.Has(ownership.Committed|ownership.Handed)
	})
}
