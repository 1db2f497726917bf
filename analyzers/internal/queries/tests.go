package queries

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// failureEndsTest reports whether a test gives up if a statement fails, or the reading of its rows does.
func failureEndsTest(call ssa.Instruction, routes *route.Recorder, readers []*symbolic.Reader) bool {
	for _, reader := range readers {
		if read := routes.Instruction(reader.Route); read != nil && read.Parent() == call.Parent() {
			call = read
		}
	}
	sent, ok := call.(*ssa.Call)
	if !ok {
		return false
	}
	err := ssautil.ErrorResult(sent)
	return err != nil && slices.ContainsFunc(*err.Referrers(), func(use ssa.Instruction) bool {
		if assertion, ok := use.(*ssa.Call); ok {
			return model.AssertsNoError(ssautil.Callee(assertion))
		}
		test, _ := use.(*ssa.BinOp)
		return test != nil && haltsOnError(test)
	})
}

func haltsOnError(test *ssa.BinOp) bool {
	decisive, failed := ssautil.Comparison(test.Block())
	return decisive == test && slices.ContainsFunc(failed.Instrs, func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && model.Library(ssautil.Callee(call)).Verb == model.Halt
	})
}
