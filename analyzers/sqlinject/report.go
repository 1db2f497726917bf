package sqlinject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/provenance"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// report puts a finding where a hole is joined to its text. The message has %s for the hole's name, and the way ends at a request.
func (c *checker) report(hole *symbolic.Part, message string, way []moduleview.CallID) {
	user := c.joinOf(hole)
	at, name := c.syntaxOf(user), c.nameOf(hole, user)
	if at == nil || !c.pass.ReportsAt(at.Pos()) {
		at = c.pass.CalleeName(c.query.Call)
	}
	finding := rule.Finding{At: at, Message: strings.Replace(message, "%s", cmp.Or(name, "text"), 1), Covered: []token.Pos{c.query.Call.Pos()}}
	for _, id := range way {
		if step := c.stepAt(id); step.Pos.IsValid() {
			finding.Steps = append(finding.Steps, step)
		}
	}
	c.pass.Report(finding)
	c.blame(c.query.Inner)
}

// stepAt makes each step once, since a position in a far file costs as much as its line's number.
func (c *checker) stepAt(id moduleview.CallID) rule.Step {
	if _, known := c.steps[id]; !known {
		call := c.pkg.View.Call(id)
		message := call.Caller + " gives it to " + call.Callee
		if call.Callee == "" {
			message = call.Caller + " reads it from the request"
		}
		c.steps[id] = queries.StepAt(c.pass, call.At, message)
	}
	return c.steps[id]
}

// joinOf returns the instruction that puts a hole into its text.
func (c *checker) joinOf(hole *symbolic.Part) ssa.Instruction {
	user := cmp.Or(c.pkg.Parts[hole].User, c.query.Call)
	if list, ok := user.(*ssa.Slice); ok && ssautil.IsVarargs(list.X) && len(*list.Referrers()) > 0 {
		return (*list.Referrers())[0]
	}
	return user
}

func (c *checker) syntaxOf(user ssa.Instruction) ast.Node {
	switch user.(type) {
	case ssa.CallInstruction:
		return c.pass.CalleeName(user)
	case *ssa.BinOp, *ssa.MapUpdate:
		return c.pass.Syntax(user)
	}
	return nil
}

// nameOf returns the variable or the field that fills a hole, or "". Any other expression may show a secret.
func (c *checker) nameOf(hole *symbolic.Part, user ssa.Instruction) string {
	operands, written := c.operandsOf(user)
	texts := c.pass.ResultOf[provenance.Analyzer].(*provenance.Package)
	for i := 1; i <= min(len(operands), len(written)); i++ { // from the end, since a receiver is not among the written
		operand, expr := operands[len(operands)-i], written[len(written)-i]
		if isName(expr) && slices.Equal(texts.OfOperand(ssautil.Unwrap(operand), user), hole.From) {
			return types.ExprString(expr)
		}
	}
	return ""
}

func (c *checker) operandsOf(user ssa.Instruction) ([]ssa.Value, []ast.Expr) {
	switch user := user.(type) {
	case ssa.CallInstruction:
		if call, ok := c.pass.Syntax(user).(*ast.CallExpr); ok {
			return ssautil.Spread(slices.DeleteFunc(slices.Clone(user.Common().Args), ssautil.IsNil)), call.Args
		}
	case *ssa.BinOp:
		for _, node := range c.pass.Path(user.Pos()) {
			switch node := node.(type) {
			case *ast.BinaryExpr:
				return []ssa.Value{user.X, user.Y}, []ast.Expr{node.X, node.Y}
			case *ast.AssignStmt:
				return []ssa.Value{user.Y}, node.Rhs
			}
		}
	}
	return nil, nil
}

func isName(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		return isName(expr.X)
	case *ast.StarExpr:
		return isName(expr.X)
	case *ast.Ident:
		return true
	}
	return false
}
