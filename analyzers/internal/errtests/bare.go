package errtests

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// IsBare reports whether the test's target arrives with no wrapping, whatever pgx puts round it.
func (t *Test) IsBare() bool {
	return t.Arriving(Same).Has(bareOrigin(t.Target)) || isResultError(t.err)
}

// isResultError recognises the Err field of pgconn.Result, which holds the server's error as it is.
func isResultError(err ssa.Value) bool {
	whole := structReadBy(origin.Sole(err))
	if whole == nil {
		return false
	}
	name, version := model.NameOfType(whole.Type())
	return version != 0 && name.Name == "Result"
}

func bareOrigin(target model.KnownError) Origin {
	switch {
	case target == model.Canceled:
		return bareCanceled
	case target == model.DeadlineExceeded:
		return bareDeadline
	case target.Has(model.PgError):
		return barePgError
	}
	return 0
}

// bare returns the targets that v may stand for in place of an error that wraps them:
//
//	if errors.Is(err, context.Canceled) {
//		return context.Canceled
//	}
func (s *summariser) bare(v ssa.Value) Origin {
	instr, ok := v.(ssa.Instruction)
	if !ok {
		return 0
	}
	if name := ssautil.TypeName(v.Type()); name != nil && ssautil.Cell(v) == nil && model.KnownErrorOf(name).Has(model.PgError) {
		return barePgError
	}
	if _, named := ssautil.Loaded(v).(*ssa.Global); named {
		if bare := bareOrigin(s.sentinel(v)); bare != 0 && followsQuestion(instr) {
			return bare
		}
	} else if isContextError(v) && followsQuestion(instr) || isSought(v) {
		return bareCanceled | bareDeadline
	}
	return 0
}

func isContextError(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && call.Call.IsInvoke() && model.IsContext(call.Call.Value.Type())
}

// isSought reports whether errors.Is looks for v, as it does for each of a list of sentinels.
func isSought(v ssa.Value) bool {
	return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(*ssa.Call)
		if !ok {
			return false
		}
		op := model.ErrorsFunc(ssautil.Callee(call))
		return op.Transfer == model.FindsSentinel && model.Pick(call.Call.Args, op.Key) == v
	})
}

// followsQuestion reports whether instr comes after a branch on what a function says of an error.
func followsQuestion(instr ssa.Instruction) bool {
	for block := instr.Block().Idom(); block != nil; block = block.Idom() {
		branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
		if !ok {
			continue
		}
		for _, cond := range ssautil.Sources(branch.Cond) {
			if call, _ := ssautil.Producer(cond); call != nil && slices.ContainsFunc(call.Call.Args, isError) {
				return true
			}
		}
	}
	return false
}
