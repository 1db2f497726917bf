package errlost

import (
	"fmt"
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// checkTest reports a call whose error is not the one that the code goes on to test.
func (c *checker) checkTest(call *ssa.Call) bool {
	if c.isRepeated(call) {
		return false
	}
	if test, failed := testAfter(call); test != nil && !ssautil.ComesFrom(subject(test), call) && c.isNilAt(test, subject(test)) && isUsedOnlyIn(call, failed) {
		c.report(call, call, fmt.Sprintf("the error of %s is lost: line %d tests another one, which is always nil there", c.pass.Callee(call), c.pass.Line(test.Pos())))
		return true
	}
	if errfate.Of(call) != errfate.Dropped || c.pass.InTest(call.Pos()) {
		return false
	}
	again := c.nextAssignment(call)
	if again != nil {
		c.report(call, call, fmt.Sprintf("the error of %s is lost: line %d sets %s again before anything looks at it", c.pass.Callee(call), c.pass.Line(again.Pos()), again.Name))
	}
	return again != nil
}

// isRepeated reports whether pgx gives a call's error again, from the Err of the rows or the Close of the batch.
func (c *checker) isRepeated(call *ssa.Call) bool {
	failing := c.failing(call)
	return model.KindOf(call.Call.Signature().Results().At(0).Type()) == model.Rows ||
		len(failing) > 0 && failing.All(func(e effects.Effect) bool { return e.Kind.Is(model.Rows|model.Batch) && e.Verb != model.Collect })
}

// testAfter returns the test of an error for nil that follows a call with no other error in between, and its branch for a failure.
func testAfter(call *ssa.Call) (test *ssa.BinOp, failed *ssa.BasicBlock) {
	var last *ssa.Call
	for _, instr := range call.Block().Instrs {
		if other, ok := instr.(*ssa.Call); ok && ssautil.ErrorIndex(other.Call.Signature()) >= 0 {
			last = other
		}
	}
	if last != call {
		return nil, nil
	}
	return failureBranch(call.Block())
}

// failureBranch returns the test of an error for nil that ends a block, if one does, and where a failure leads.
func failureBranch(block *ssa.BasicBlock) (test *ssa.BinOp, failed *ssa.BasicBlock) {
	if test, failed = ssautil.Comparison(block); test == nil || !ssautil.IsNilTest(test) || !ssautil.IsError(subject(test).Type()) {
		return nil, nil
	}
	return test, failed
}

func subject(nilTest *ssa.BinOp) ssa.Value {
	tested, _ := ssautil.NilTest(nilTest, true)
	return tested
}

// isUsedOnlyIn reports whether nothing but a branch has a call's error.
func isUsedOnlyIn(call *ssa.Call, branch *ssa.BasicBlock) bool {
	uses := list.Of[ssa.Instruction](errfate.Examiners(ssautil.ErrorResult(call)))
	return errfate.Of(call) == errfate.Dropped || len(uses) > 0 && len(branch.Preds) == 1 &&
		uses.All(func(use ssa.Instruction) bool { return use.Parent() == call.Parent() && branch.Dominates(use.Block()) })
}

// variableOf returns the variable that gets a call's error, or nil.
func (c *checker) variableOf(call *ssa.Call) *ast.Ident {
	if assign, _ := c.pass.Assignment(call); assign != nil {
		if name, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident); ok && name.Name != "_" {
			return name
		}
	}
	return nil
}

// nextAssignment returns the next mention of the variable that gets a call's error, if that sets it again.
func (c *checker) nextAssignment(call *ssa.Call) (again *ast.Ident) {
	name := c.variableOf(call)
	if name == nil {
		return nil
	}
	_, following := c.pass.Assignment(call)
	for _, stmt := range following {
		for node := range ast.Preorder(stmt) {
			if id, ok := node.(*ast.Ident); ok && c.pass.TypesInfo.Uses[id] == c.pass.TypesInfo.ObjectOf(name) {
				if later, ok := c.pass.Path(id.Pos())[1].(*ast.AssignStmt); ok && id.Pos() < later.TokPos {
					return id
				}
				return nil
			}
		}
	}
	return nil
}
