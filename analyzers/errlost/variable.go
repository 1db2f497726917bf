package errlost

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// checkTest reports a call whose error is not the one that the code goes on to test.
func (c *checker) checkTest(call *ssa.Call) bool {
	if c.isRepeated(call) {
		return false
	}
	if test, tested, failed := testAfter(call); test != nil && !comesFrom(tested, call) && c.isNilAt(test, tested) && isUsedOnlyIn(call, failed) {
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
func testAfter(call *ssa.Call) (test *ssa.BinOp, tested ssa.Value, failed *ssa.BasicBlock) {
	block := call.Block()
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok {
		return nil, nil, nil
	}
	tested, isNil := ssautil.NilTest(branch.Cond, true)
	if tested == nil || !ssautil.IsError(tested.Type()) {
		return nil, nil, nil
	}
	var last *ssa.Call
	for _, instr := range block.Instrs {
		if other, ok := instr.(*ssa.Call); ok && ssautil.ErrorIndex(other.Call.Signature()) >= 0 {
			last = other
		}
	}
	if last != call {
		return nil, nil, nil
	}
	if failed = block.Succs[0]; isNil {
		failed = block.Succs[1]
	}
	return branch.Cond.(*ssa.BinOp), tested, failed
}

// isUsedOnlyIn reports whether nothing but a branch has a call's error.
func isUsedOnlyIn(call *ssa.Call, branch *ssa.BasicBlock) bool {
	uses := list.Of[ssa.Instruction](errfate.Examiners(errorOf(call)))
	return errfate.Of(call) == errfate.Dropped || len(uses) > 0 && len(branch.Preds) == 1 &&
		uses.All(func(use ssa.Instruction) bool { return use.Parent() == call.Parent() && branch.Dominates(use.Block()) })
}

// nextAssignment returns the next mention of the variable that gets a call's error, if that sets it again.
func (c *checker) nextAssignment(call *ssa.Call) (again *ast.Ident) {
	assign, following := c.pass.Assignment(call)
	if assign == nil {
		return nil
	}
	name, _ := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	if name == nil || name.Name == "_" {
		return nil
	}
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

// checkFailure reports a branch for a call's failure that has a nil variable in the place of its error.
func (c *checker) checkFailure(call *ssa.Call) bool {
	uses := list.Of[ssa.Instruction](errfate.Examiners(errorOf(call)))
	onlyTested := errfate.Of(call) == errfate.Observed && uses.All(func(use ssa.Instruction) bool { _, tests := use.(*ssa.BinOp); return tests })
	for _, instr := range c.onFailure(call, uses) {
		switch instr := instr.(type) {
		case *ssa.Return:
			if name := c.nilResult(instr, call, onlyTested); name != "" && !c.isUncommitted(instr) {
				c.report(call, instr, fmt.Sprintf("%s is nil here, so the failure of %s on line %d passes for success", name, c.pass.Callee(call), c.pass.Line(call.Pos())))
				return true
			}
		case *ssa.Call:
			if onlyTested && errorsIn(instr).Any(func(err ssa.Value) bool { return !ssautil.IsNil(err) && c.isNilAt(instr, err) }) {
				c.report(call, instr, fmt.Sprintf("%s gets an error that is nil here, and that of %s on line %d is lost", c.pass.Callee(instr), c.pass.Callee(call), c.pass.Line(call.Pos())))
				return true
			}
		}
	}
	return false
}

// onFailure returns what runs for no other reason than that a call has failed.
func (c *checker) onFailure(call *ssa.Call, uses []ssa.Instruction) (instrs []ssa.Instruction) {
	for _, use := range uses {
		if _, tests := use.(*ssa.BinOp); tests && use.Parent() == c.fn {
			for _, next := range use.Block().Succs {
				if len(next.Preds) == 1 && ssautil.IsOnFailureOf(call, next.Instrs[0]) {
					instrs = append(instrs, next.Instrs...)
				}
			}
		}
	}
	return instrs
}

// nilResult returns the name of the variable that a return gives as its error, if that is nil and not from the call.
// A bare return may well mean success, once the error is logged.
func (c *checker) nilResult(ret *ssa.Return, call *ssa.Call, evenBare bool) string {
	failure := ssautil.ErrorIndex(c.fn.Signature)
	stmt, _ := c.pass.Syntax(ret).(*ast.ReturnStmt)
	if failure < 0 || stmt == nil || len(stmt.Results) == 0 && !evenBare || comesFrom(ret.Results[failure], call) {
		return ""
	}
	variable := c.fn.Signature.Results().At(failure)
	if len(stmt.Results) > 0 {
		name, _ := stmt.Results[len(stmt.Results)-1].(*ast.Ident)
		variable, _ = c.pass.TypesInfo.Uses[name].(*types.Var)
	}
	if variable == nil || c.isFromRollback(ret.Results[failure]) || !c.isNilAt(ret, ret.Results[failure]) {
		return ""
	}
	return variable.Name()
}

// A use is an error at an instruction that tests it, passes it on or returns it.
type use struct {
	at  ssa.Instruction
	err ssa.Value
}

// isNilAt reports whether an error is nil on every path to one of its uses.
func (c *checker) isNilAt(at ssa.Instruction, err ssa.Value) bool {
	if c.nils == nil {
		c.findNils()
	}
	return c.nils[use{at, err}]
}

func (c *checker) findNils() {
	c.nils = map[use]bool{}
	note := func(u use, truth paths.Truth) {
		isNil, seen := c.nils[u]
		c.nils[u] = (isNil || !seen) && truth == paths.Zero
	}
	w, exits := c.f.Walk(c.fn, &c.pass.Gaps, effects.Automaton{Learn: func(w *paths.Walker, instr ssa.Instruction, s paths.State) (paths.State, bool) {
		switch instr := instr.(type) {
		case *ssa.BinOp:
			if tested, _ := ssautil.NilTest(instr, true); tested != nil {
				note(use{instr, tested}, w.Truth(s, tested))
			}
		case *ssa.Call:
			for _, err := range errorsIn(instr) {
				note(use{instr, err}, w.Truth(s, err))
			}
		}
		return s, true
	}})
	if failure := ssautil.ErrorIndex(c.fn.Signature); failure >= 0 {
		for _, exit := range exits {
			note(use{exit.Return, exit.Return.Results[failure]}, w.ReturnedAs(exit, failure))
		}
	}
	if w.GaveUp() {
		clear(c.nils)
	}
}
