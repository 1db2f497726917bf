package errlost

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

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
