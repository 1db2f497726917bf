package errtests

import (
	"cmp"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Means is how an error is tested.
type Means uint8

// The means.
const (
	ByEquality  Means = iota // ==, != or a switch
	ByChain                  // errors.Is, As or AsType
	ByAssertion              // a type assertion or switch
	ByText
)

// A Test is one place where an error is tested.
type Test struct {
	Instr  ssa.Instruction
	Means  Means
	Target model.KnownError // a test by text has one only if it looks for a sentinel's text
	Origin Origin
	Text   string // that a test by text looks for, if it is constant
	// Tested and Chained hold every target that the function tests this same
	// error for: by any means, and by [ByChain].
	Tested, Chained model.KnownError

	err   ssa.Value
	first bool // the sentinel is the first operand
}

// OtherVersion reports whether the test is for a value or type of one major
// version of pgx, on an error that comes from the other one alone.
func (t *Test) OtherVersion() bool {
	own, other := V4, V5
	if t.Target.Has(model.V5NoRows | model.V5PgError) {
		own, other = V5, V4
	}
	return t.Means != ByText && t.Target.Has(model.V4NoRows|model.V5NoRows|model.PgError) && t.Origin.Has(other) && !t.Origin.Has(own|SQL|Unknown)
}

// testsIn returns the tests in a declaration and its literals.
func (s *summariser) testsIn(decl *ssa.Function) []*Test {
	var tests []*Test
	origins := map[ssa.Value]Origin{}
	for _, fn := range ssautil.Family(decl) {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if test := s.testOf(instr); test != nil {
				t := &trace{summariser: s, solved: origins}
				t.Follow(test.err)
				test.Instr, test.Origin = instr, t.run().Origin
				origins[test.err] = test.Origin
				tests = append(tests, test)
			}
		}
	}
	shareTargets(tests)
	return tests
}

// shareTargets tells each test what the others of the same error look for.
func shareTargets(tests []*Test) {
	type targets struct{ tested, chained model.KnownError }
	byError := map[ssa.Value]targets{}
	errs := make([][]ssa.Value, len(tests))
	for i, test := range tests {
		switch {
		case test.Means == ByText:
		case ssautil.Loaded(test.err) != nil: // each read of a variable in memory is a value of its own
			errs[i] = ssautil.Sources(test.err)
		default:
			errs[i] = []ssa.Value{test.err}
		}
		for _, err := range errs[i] {
			all := byError[err]
			if all.tested |= test.Target; test.Means == ByChain {
				all.chained |= test.Target
			}
			byError[err] = all
		}
	}
	for i, test := range tests {
		for _, err := range errs[i] {
			test.Tested |= byError[err].tested
			test.Chained |= byError[err].chained
		}
	}
}

func (s *summariser) testOf(instr ssa.Instruction) *Test {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		if instr.Op != token.EQL && instr.Op != token.NEQ {
			return nil
		}
		if isError(instr.X) {
			return s.sentinelTest(ByEquality, instr.X, instr.Y)
		}
		if instr.X.Type() == types.Typ[types.String] {
			return cmp.Or(s.textTest(instr.X, instr.Y), s.textTest(instr.Y, instr.X))
		}
	case *ssa.TypeAssert:
		if isError(instr.X) {
			return typeTest(ByAssertion, instr.X, instr.AssertedType)
		}
	case *ssa.Call:
		return s.callTest(instr)
	}
	return nil
}

func (s *summariser) callTest(call *ssa.Call) *Test {
	op := model.ErrorsFunc(ssautil.Callee(call))
	subject, key := model.Pick(call.Call.Args, op.Object), model.Pick(call.Call.Args, op.Key)
	switch results := call.Call.Signature().Results(); {
	case op.Transfer == model.SearchesText:
		return s.textTest(subject, key)
	case op.Transfer == model.ComparesText:
		return cmp.Or(s.textTest(subject, key), s.textTest(key, subject))
	case subject == nil || !isError(subject):
	case op.Transfer == model.FindsSentinel && key != nil:
		return s.sentinelTest(ByChain, subject, key)
	case op.Transfer == model.FindsTarget && key != nil:
		if target, ok := ssautil.Unwrap(key).Type().(*types.Pointer); ok {
			return typeTest(ByChain, subject, target.Elem())
		}
	case op.Transfer == model.FindsResult && results.Len() == 2:
		return typeTest(ByChain, subject, results.At(0).Type())
	}
	return nil
}

func (s *summariser) sentinelTest(means Means, x, y ssa.Value) *Test {
	if target := s.sentinel(y); target != 0 && s.sentinel(x) == 0 {
		return &Test{Means: means, Target: target, err: x}
	}
	if target := s.sentinel(x); target != 0 && s.sentinel(y) == 0 && !ssautil.IsNil(y) {
		return &Test{Means: means, Target: target, err: y, first: true}
	}
	return nil
}

func typeTest(means Means, err ssa.Value, wanted types.Type) *Test {
	if name := ssautil.TypeName(wanted); name != nil && model.KnownErrorOf(name) != 0 {
		return &Test{Means: means, Target: model.KnownErrorOf(name), err: err}
	}
	return nil
}
