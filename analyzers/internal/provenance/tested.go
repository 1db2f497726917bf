package provenance

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A test is a condition on the content of a string.
type test struct {
	at      ssa.Instruction
	cond    ssa.Value // nil if it is not known what passing means
	passing bool      // its value for a string that is accepted
}

// tests are those of one function, by the value that is tested; or by the field or the variable that this is read from.
type tests map[subject][]test

type subject struct {
	value ssa.Value
	place place
}

func subjectOf(v ssa.Value) subject {
	v = ssautil.Unwrap(v)
	address := ssautil.Loaded(v)
	if p := max(ofVariable(v), ofVariable(address)); p != 0 {
		return subject{place: p}
	}
	if cell := ssautil.Cell(address); cell != nil {
		return subject{value: cell}
	}
	if address != nil && ssautil.Loaded(address) != nil { // *f.Sort
		return subjectOf(address)
	}
	return subject{value: v}
}

// testsOf returns the tests of a value in its own declaration.
func (p *Package) testsOf(v ssa.Value) []test {
	if v.Parent() == nil || !ssautil.IsString(v.Type()) {
		return nil
	}
	return p.testsIn(v.Parent())[subjectOf(v)]
}

func (p *Package) testsIn(fn *ssa.Function) tests {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	known, ok := p.tests.Load(fn)
	if !ok {
		all := tests{}
		for _, member := range ssautil.Family(fn) {
			for instr := range ssautil.Instructions[ssa.Instruction](member) {
				all.note(instr)
			}
		}
		known, _ = p.tests.LoadOrStore(fn, all)
	}
	return known.(tests)
}

func (all tests) note(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		for _, pair := range [][2]ssa.Value{{instr.X, instr.Y}, {instr.Y, instr.X}} {
			if (instr.Op == token.EQL || instr.Op == token.NEQ) && ssautil.IsString(instr.X.Type()) && !isEmpty(pair[1]) {
				all.add(pair[0], test{instr, instr, instr.Op == token.EQL})
			}
		}
	case *ssa.Lookup:
		if cond := verdictOf(instr); cond != nil {
			all.add(instr.Index, test{instr, cond, true})
		}
	case *ssa.Call:
		if cond := verdictOf(instr); cond != nil && mayValidate(instr) {
			for _, arg := range ssautil.Args(instr) {
				all.add(arg, test{at: instr})
			}
		}
	}
}

func isEmpty(v ssa.Value) bool {
	text, isConstant := ssautil.String(v)
	return isConstant && text == ""
}

// add also notes the test for what a value is another spelling of: strings.ToLower(order) == "asc".
func (all tests) add(v ssa.Value, t test) {
	if _, isConst := v.(*ssa.Const); isConst || !ssautil.IsString(ssautil.Unwrap(v).Type()) {
		return
	}
	all[subjectOf(v)] = append(all[subjectOf(v)], t)
	if call, ok := v.(*ssa.Call); ok {
		if op := model.Library(ssautil.Callee(call)); op.Transfer == model.KeepsText {
			all.add(model.Pick(call.Call.Args, op.Object), t)
		}
	}
}

// verdictOf returns the bool or the error that an instruction gives last, if something looks at that.
func verdictOf(v ssa.Value) ssa.Value {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		i := slices.IndexFunc(*v.Referrers(), func(use ssa.Instruction) bool {
			part, ok := use.(*ssa.Extract)
			return ok && part.Index == tuple.Len()-1
		})
		if i < 0 {
			return nil
		}
		v = (*v.Referrers())[i].(ssa.Value)
	}
	if len(*v.Referrers()) == 0 || !ssautil.IsBasic(v.Type(), types.IsBoolean) && !ssautil.IsError(v.Type()) {
		return nil
	}
	return v
}

// mayValidate reports whether a call is a question about its arguments, and no work that is done with them.
func mayValidate(call *ssa.Call) bool {
	callee := ssautil.Callee(call)
	if work := model.TextWorkOf(callee); work == model.Encodes || callee != nil && model.IsStandardPath(pathOf(callee)) {
		return work == model.Encodes || ssautil.IsBasic(call.Type(), types.IsBoolean)
	}
	_, hasValue := call.Type().(*types.Tuple)
	return (!hasValue || len(call.Call.Args) == 1 && callee != nil && callee.Signature().Recv() == nil) &&
		!slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool { return model.IsContext(arg.Type()) || model.IsResponder(arg.Type()) }) &&
		(len(ssautil.Args(call)) <= 2 && !call.Call.IsInvoke() || ssautil.IsBasic(call.Type(), types.IsBoolean))
}

// isUntested reports whether every test of a value comes too late or is known to have failed: at an instruction, or on its edge to a block.
func (p *Package) isUntested(v ssa.Value, user ssa.Instruction, to *ssa.BasicBlock) bool {
	pending := p.testsOf(ssautil.Unwrap(v))
	if pending == nil {
		return false
	}
	known := maps.Collect(ssautil.Guards(user))
	if branch, ok := user.(*ssa.If); ok && to != nil {
		known[branch.Cond] = user.Block().Succs[0] == to
	}
	return !slices.ContainsFunc(pending, func(t test) bool {
		holds, isKnown := known[t.cond]
		return (!isKnown || holds == t.passing) && !worksBetween(user, t.at)
	})
}

// worksBetween reports whether a call with a context is made after one instruction, and before another.
func worksBetween(first, last ssa.Instruction) bool {
	return first.Parent() == last.Parent() && slices.ContainsFunc(first.Block().Instrs[slices.Index(first.Block().Instrs, first):], func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && call != last && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return model.IsContext(arg.Type()) }) && ssautil.Dominates(call, last)
	})
}
