package errorigin

import (
	"cmp"
	"go/token"
	"go/types"
	"strings"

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

// A Target is what an error is tested for. Targets combine as a set.
type Target uint8

// The targets. A test by text has one only if it looks for a sentinel's text.
const (
	V4NoRows Target = 1 << iota
	V5NoRows
	SQLNoRows
	V4PgError
	V5PgError
	Canceled
	DeadlineExceeded

	NoRows  = V4NoRows | V5NoRows | SQLNoRows
	PgError = V4PgError | V5PgError
	Context = Canceled | DeadlineExceeded
)

// Has reports whether any of targets is in the set.
func (t Target) Has(targets Target) bool { return t&targets != 0 }

func noRowsOf(version model.Version) Target {
	if version == model.V4 {
		return V4NoRows
	}
	return V5NoRows
}

// A Test is one place where an error is tested.
type Test struct {
	Instr  ssa.Instruction
	Means  Means
	Target Target
	Origin Origin
	Text   string // that a test by text looks for, if it is constant
	// Tested and Chained hold every target that the function tests this same
	// error for: by any means, and by [ByChain].
	Tested, Chained Target

	err   ssa.Value
	first bool // the sentinel is the first operand
}

// OtherVersion reports whether the test is for a value or type of one major
// version of pgx, on an error that comes from the other one alone.
func (t *Test) OtherVersion() bool {
	own, other := V4, V5
	if t.Target.Has(V5NoRows | V5PgError) {
		own, other = V5, V4
	}
	return t.Means != ByText && t.Target.Has(V4NoRows|V5NoRows|PgError) && t.Origin.Has(other) && !t.Origin.Has(own|SQL|Unknown)
}

// testsIn returns the tests in a declaration and its literals.
func (s *solver) testsIn(decl *ssa.Function) []*Test {
	var tests []*Test
	origins := map[ssa.Value]Origin{}
	for _, fn := range ssautil.Family(decl) {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if test := s.testOf(instr); test != nil {
				t := s.newTrace()
				t.earlier = origins
				t.push(test.err, same)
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
	type targets struct{ tested, chained Target }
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

func (s *solver) testOf(instr ssa.Instruction) *Test {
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

func (s *solver) callTest(call *ssa.Call) *Test {
	callee, args := ssautil.Callee(call), call.Call.Args
	if callee == nil || callee.Pkg() == nil || len(args) == 0 {
		return nil
	}
	// Other errors packages forward to the standard one.
	if strings.HasSuffix(callee.Pkg().Name(), "errors") && isError(args[0]) {
		switch {
		case callee.Name() == "Is" && len(args) == 2:
			return s.sentinelTest(ByChain, args[0], args[1])
		case callee.Name() == "As" && len(args) == 2:
			if target, ok := ssautil.Unwrap(args[1]).Type().(*types.Pointer); ok {
				return typeTest(ByChain, args[0], target.Elem())
			}
		case callee.Name() == "AsType" && call.Call.Signature().Results().Len() == 2:
			return typeTest(ByChain, args[0], call.Call.Signature().Results().At(0).Type())
		}
	}
	switch {
	case ssautil.Calls(call, "strings", "Contains", "HasPrefix", "HasSuffix", "Index"):
		return s.textTest(args[0], args[1])
	case ssautil.Calls(call, "strings", "EqualFold"):
		return cmp.Or(s.textTest(args[0], args[1]), s.textTest(args[1], args[0]))
	case callee.Pkg().Path() == "regexp" && callee.Name() == "MatchString":
		return s.textTest(args[1], args[0])
	}
	return nil
}

func (s *solver) sentinelTest(means Means, x, y ssa.Value) *Test {
	if target := s.sentinel(y); target != 0 && s.sentinel(x) == 0 {
		return &Test{Means: means, Target: target, err: x}
	}
	if target := s.sentinel(x); target != 0 && s.sentinel(y) == 0 && !ssautil.IsNil(y) {
		return &Test{Means: means, Target: target, err: y, first: true}
	}
	return nil
}

// sentinel returns the target that v is, by its own name or another; or 0.
func (s *solver) sentinel(v ssa.Value) Target {
	if global, ok := ssautil.Loaded(v).(*ssa.Global); ok {
		return s.flowOfVariable(global.Object()).Alias
	}
	return 0
}

func typeTest(means Means, err ssa.Value, wanted types.Type) *Test {
	switch name, version := model.NameOfType(wanted); {
	case name.Name != "PgError":
		return nil
	case version == model.V4:
		return &Test{Means: means, Target: V4PgError, err: err}
	}
	return &Test{Means: means, Target: V5PgError, err: err}
}
