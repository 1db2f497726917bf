package provenance

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A declaration is what is looked up about a function and its literals.
type declaration struct {
	tests    map[subject][]test
	subjects []subject               // of those, in order
	vetted   map[subject][]*ssa.Call // through ports that give only an error, and so may be tests
	callers  map[*ssa.Function][]ssa.CallInstruction
}

// A test is a condition on the content of a string.
type test struct {
	at      ssa.Instruction
	cond    ssa.Value // nil if it is not known what passing means
	passing bool      // its value for a string that is accepted
}

func (p *Package) declarationOf(fn *ssa.Function) *declaration {
	return p.declarations.of(ssautil.DeclarationOf(fn), func(fn *ssa.Function) *declaration {
		d := &declaration{tests: map[subject][]test{}, vetted: map[subject][]*ssa.Call{}, callers: map[*ssa.Function][]ssa.CallInstruction{}}
		for _, member := range ssautil.Family(fn) {
			for instr := range ssautil.Instructions[ssa.Instruction](member) {
				d.note(instr, p)
			}
		}
		return d
	})
}

// testsOf returns the tests of a value in its own declaration.
func (p *Package) testsOf(v ssa.Value, in side) []test {
	if v.Parent() == nil {
		return nil
	}
	if tests := p.declarationOf(v.Parent()).tests; len(tests) > 0 {
		return tests[subjectOf(v, in)]
	}
	return nil
}

func (d *declaration) note(instr ssa.Instruction, p *Package) {
	if call, ok := instr.(ssa.CallInstruction); ok && literalOf(call) != nil {
		d.callers[literalOf(call)] = append(d.callers[literalOf(call)], call)
	}
	switch instr := instr.(type) {
	case *ssa.BinOp:
		d.noteComparison(instr, instr.X, instr.Y)
		d.noteComparison(instr, instr.Y, instr.X)
	case *ssa.Lookup:
		d.add(instr.Index, test{instr, truthOf(instr), true})
	case *ssa.Call:
		d.noteCall(instr, p)
		d.noteVetting(instr)
	case *ssa.Store:
		if element, ok := instr.Addr.(*ssa.IndexAddr); ok && carriesText(instr.Val.Type()) && isRewritten(element) {
			d.add(element, test{at: instr})
		}
	}
}

// isRewritten reports whether a store to an element is one of a loop that replaces what a slice came with, as by its quoted form.
func isRewritten(element *ssa.IndexAddr) bool {
	switch subjectOf(element, inValues).value.(type) {
	case *ssa.Alloc, *ssa.MakeSlice:
		return false
	}
	_, isFixed := element.Index.(*ssa.Const)
	return !isFixed
}

// literalOf returns the function literal that a call runs, or nil.
func literalOf(call ssa.CallInstruction) *ssa.Function {
	if fn := ssautil.FuncOf(origin.Sole(call.Common().Value)); fn != nil && fn.Parent() != nil && !call.Common().IsInvoke() {
		return fn
	}
	return nil
}

func (d *declaration) noteComparison(comparison *ssa.BinOp, v, other ssa.Value) {
	text, isConstant := constantOf(other)
	switch {
	case !ssautil.IsBool(comparison.Type()):
	case isEachCharacter(v):
		d.add(v, test{at: comparison})
	case ssautil.IsString(v.Type()) && (comparison.Op == token.EQL || comparison.Op == token.NEQ) && (!isConstant || text != ""):
		d.add(v, test{comparison, comparison, comparison.Op == token.EQL})
	}
}

// isEachCharacter reports whether v goes through the bytes or the runes of a string.
func isEachCharacter(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Extract:
		next, ok := v.Tuple.(*ssa.Next)
		return ok && next.IsString && v.Index == 2
	case *ssa.Index:
		_, isFixed := v.Index.(*ssa.Const)
		return !isFixed && ssautil.IsString(v.X.Type())
	case *ssa.Convert:
		return isEachCharacter(v.X)
	}
	return false
}

func (d *declaration) noteCall(call *ssa.Call, p *Package) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	verdict := test{at: call}
	var tested []ssa.Value
	switch way := model.TextTestOf(callee); {
	case way == model.Matches:
		tested, verdict = args, test{call, call, true}
	case way == model.Inspects:
		if err := ssautil.ErrorIndex(call.Call.Signature()); err < 0 || isUsed(ssautil.Result(call, err)) {
			tested = args
		}
	case callee != nil && isLibrary(callee):
	case asksStore(call):
		tested, verdict = args, test{call, ssautil.Result(call, 0), true}
	case literalOf(call) != nil && truthOf(call) != nil, slices.ContainsFunc(args, isEachCharacter) && truthOf(call) != nil:
		tested = args
	default:
		known := p.summaryOf(callee)
		if callee == nil {
			known = guessFrom(call.Call.Signature())
		}
		for _, i := range known.Tests {
			tested = append(tested, args[i])
		}
		for _, key := range known.Keys {
			d.addTo(subject{key: key}, verdict)
		}
	}
	for _, arg := range ssautil.Spread(tested) {
		if isEachCharacter(arg) || sidesOf(ssautil.Unwrap(arg).Type()) != nil {
			d.add(arg, verdict)
		}
	}
}

func (d *declaration) noteVetting(call *ssa.Call) {
	if !call.Call.IsInvoke() || !ssautil.IsError(call.Type()) || !isUsed(call) || !takesContext(call) {
		return
	}
	for _, arg := range call.Call.Args {
		if s := subjectOf(arg, inValues); carriesText(arg.Type()) && len(d.vetted[s]) < maxGuards {
			d.vetted[s] = append(d.vetted[s], call)
		}
	}
}

// asksStore reports whether a call does work to answer yes or no, as to whether a table exists.
func asksStore(call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	return results.Len() > 0 && ssautil.IsBool(results.At(0).Type()) && isUsed(ssautil.Result(call, 0)) && takesContext(call)
}

func takesContext(call *ssa.Call) bool {
	return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return model.IsContext(arg.Type()) })
}

func isUsed(v ssa.Value) bool { return v != nil && len(*v.Referrers()) > 0 }

// truthOf returns the bool that an instruction gives last, or nil.
func truthOf(v ssa.Value) ssa.Value {
	tuple, ok := v.Type().(*types.Tuple)
	if !ok && ssautil.IsBool(v.Type()) {
		return v
	}
	for _, use := range *v.Referrers() {
		if part, ok := use.(*ssa.Extract); ok && part.Index == tuple.Len()-1 && isUsed(part) {
			return truthOf(part)
		}
	}
	return nil
}

// maxSubjects bounds those of one test.
const maxSubjects = 32

// add also notes a test for all that its value may be a copy of, or is a name made from: "tenant_" + id.
func (d *declaration) add(v ssa.Value, t test) {
	var work ssautil.Worklist[subject]
	push := func(v ssa.Value, in side) {
		if _, isConst := ssautil.Unwrap(v).(*ssa.Const); !isConst {
			work.Push(subjectOf(v, in))
		}
	}
	push(v, inValues)
	if hasKeys(ssautil.Unwrap(v).Type()) {
		push(v, inKeys)
	}
	n := 0
	for s := range work.Drain() {
		if n++; n > maxSubjects {
			return
		}
		d.addTo(s, t)
		for _, source := range madeFrom(s.value) {
			push(source, s.side)
		}
	}
}

func (d *declaration) addTo(s subject, t test) {
	if d.tests[s] == nil {
		d.subjects = append(d.subjects, s)
	}
	d.tests[s] = append(d.tests[s], t)
}

// madeFrom returns the values that a join, a variable or a name has its text from.
func madeFrom(v ssa.Value) (sources []ssa.Value) {
	switch v := v.(type) {
	case *ssa.Phi:
		return v.Edges
	case *ssa.Alloc:
		for _, store := range ssautil.AccessesOf(v).Stores {
			sources = append(sources, store.Val)
		}
	case *ssa.BinOp, *ssa.Call:
		for _, part := range origin.TextOf(v) {
			if strings.ContainsFunc(part.Constant, isOutsideName) {
				return nil
			} else if part.Hole != nil {
				sources = append(sources, part.Hole)
			}
		}
	}
	return sources
}

func isOutsideName(char rune) bool {
	return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("_.-", char)
}
