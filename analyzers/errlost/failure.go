package errlost

import (
	"fmt"
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// checkFailure reports a branch for a call's failure that has a nil variable in the place of its error, or puts that in one which nobody reads.
func (c *checker) checkFailure(call *ssa.Call) bool {
	uses := list.Of[ssa.Instruction](errfate.Examiners(ssautil.ErrorResult(call)))
	fate := errfate.Of(call)
	onlyTested := fate == errfate.Observed && uses.All(ssautil.IsNilTest)
	for _, use := range uses {
		test, failed := failureBranch(use.Block())
		if ssa.Instruction(test) != use || use.Parent() != c.fn {
			continue
		}
		for _, instr := range failed.Instrs {
			if format := c.lossAt(instr, call, onlyTested); format != "" {
				c.report(call, instr, fmt.Sprintf(format, fmt.Sprintf("%s on line %d", c.pass.Callee(call), c.pass.Line(call.Pos()))))
				return true
			}
		}
	}
	return false
}

// lossAt words how an instruction that a call's failure leads to loses the error; "" if it does not. The format takes the call.
func (c *checker) lossAt(instr ssa.Instruction, call *ssa.Call, onlyTested bool) string {
	onlyOnFailure := ssautil.IsOnFailureOf(call, instr) && len(instr.Block().Preds) == 1
	switch instr := instr.(type) {
	case *ssa.Return:
		name, own := c.nilResult(instr, call, onlyTested), c.variableOf(call)
		shadowed := onlyTested && own != nil && own.Name == name
		if name != "" && (onlyOnFailure || shadowed) && !c.isUncommitted(instr) {
			return name + " is nil here, so the failure of %s passes for success"
		}
	case *ssa.Call:
		errs := errorsIn(instr)
		switch {
		case !onlyOnFailure:
		case errs.Any(func(err ssa.Value) bool { return ssautil.ComesFrom(err, call) }):
			if c.isMadeInVain(instr, errfate.Dropped) && list.Of[ssa.Instruction](errfate.Examiners(ssautil.ErrorResult(call))).All(func(use ssa.Instruction) bool {
				return ssautil.IsNilTest(use) || use == ssa.Instruction(instr)
			}) {
				return "nothing reads " + c.variableOf(instr).Name + " after this, so the failure of %s is lost"
			}
		case (onlyTested || errfate.Of(call) == errfate.Observed && errfate.Of(instr) == errfate.Propagated) &&
			errs.Any(func(err ssa.Value) bool { return !ssautil.IsNil(err) && c.isNilAt(instr, err) }):
			return c.pass.Callee(instr) + " gets an error that is nil here, and not that of %s"
		}
	}
	return ""
}

// isMadeInVain reports whether a call makes an error for a variable, and no more than a certain fate befalls that.
func (c *checker) isMadeInVain(maker *ssa.Call, most errfate.Fate) bool {
	return ssautil.IsError(maker.Type()) && model.MakesError(ssautil.Callee(maker)) && errfate.Of(maker) <= most && c.variableOf(maker) != nil
}

// nilResult returns the name of the variable that a return gives as its error, if that is nil and not from the call.
// A bare return may well mean success, once the error is logged.
func (c *checker) nilResult(ret *ssa.Return, call *ssa.Call, evenBare bool) string {
	failure := ssautil.ErrorIndex(c.fn.Signature)
	stmt, _ := c.pass.Syntax(ret).(*ast.ReturnStmt)
	if failure < 0 || stmt == nil || len(stmt.Results) == 0 && !evenBare || ssautil.ComesFrom(ret.Results[failure], call) {
		return ""
	}
	variable := leaks.ErrorVariable(c.pass, ret, stmt)
	if variable == nil || c.isFromRollback(ret.Results[failure]) || !c.isNilAt(ret, ret.Results[failure]) {
		return ""
	}
	return variable.Name()
}
