package errorigin

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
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

// The targets. A test by text has none.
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

func noRowsOf(version pgxapi.Version) Target {
	if version == pgxapi.V4 {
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
	// Tested and Chained hold every target that the function tests this same
	// error for: by any means, and by [ByChain].
	Tested, Chained Target

	err   ssa.Value
	first bool // the sentinel is the first operand
}

// OtherVersion reports whether the test is for a value or type of one major
// version of pgx, on an error that comes from the other one alone.
func (t *Test) OtherVersion() bool {
	return t.Target.Has(V4NoRows|V4PgError) && t.Origin&(Pgx|SQL|Unknown)&^V5 == 0 && t.Origin.Has(V5) ||
		t.Target.Has(V5NoRows|V5PgError) && t.Origin&(Pgx|SQL|Unknown)&^V4 == 0 && t.Origin.Has(V4)
}

// testsIn returns the tests in a declaration and its literals.
func (s *solver) testsIn(decl *ssa.Function) []*Test {
	var tests []*Test
	for _, fn := range code.Family(decl) {
		for instr := range code.Instructions[ssa.Instruction](fn) {
			if test := s.testOf(instr); test != nil {
				t := s.newTrace()
				t.push(test.err, same)
				test.Instr, test.Origin = instr, t.run().Origin
				tests = append(tests, test)
			}
		}
	}

	bySource := map[ssa.Value]Test{}
	sources := make([][]ssa.Value, len(tests))
	for i, test := range tests {
		sources[i] = code.Sources(test.err)
		for _, source := range sources[i] {
			all := bySource[source]
			if all.Tested |= test.Target; test.Means == ByChain {
				all.Chained |= test.Target
			}
			bySource[source] = all
		}
	}
	for i, test := range tests {
		for _, source := range sources[i] {
			test.Tested |= bySource[source].Tested
			test.Chained |= bySource[source].Chained
		}
	}
	return tests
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
		if isString(instr.X) && !isEmpty(instr.X) && !isEmpty(instr.Y) {
			return textTest(instr.X, instr.Y)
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
	callee, args := code.Callee(call), call.Call.Args
	if callee == nil || callee.Pkg() == nil || len(args) == 0 {
		return nil
	}
	// Other errors packages forward to the standard one.
	if strings.HasSuffix(callee.Pkg().Name(), "errors") && isError(args[0]) {
		switch {
		case callee.Name() == "Is" && len(args) == 2:
			return s.sentinelTest(ByChain, args[0], args[1])
		case callee.Name() == "As" && len(args) == 2:
			if target, ok := code.Unwrap(args[1]).Type().(*types.Pointer); ok {
				return typeTest(ByChain, args[0], target.Elem())
			}
		case callee.Name() == "AsType" && call.Call.Signature().Results().Len() == 2:
			return typeTest(ByChain, args[0], call.Call.Signature().Results().At(0).Type())
		}
	}
	switch {
	case code.Calls(call, "strings", "Contains", "HasPrefix", "HasSuffix", "Index"):
		return textTest(args[0])
	case code.Calls(call, "strings", "EqualFold"), callee.Pkg().Path() == "regexp" && callee.Name() == "MatchString":
		return textTest(args...)
	}
	return nil
}

func (s *solver) sentinelTest(means Means, x, y ssa.Value) *Test {
	if target := s.sentinel(y); target != 0 && s.sentinel(x) == 0 {
		return &Test{Means: means, Target: target, err: x}
	}
	if target := s.sentinel(x); target != 0 && s.sentinel(y) == 0 && !code.IsNil(y) {
		return &Test{Means: means, Target: target, err: y, first: true}
	}
	return nil
}

// sentinel returns the target that v is, by its own name or another; or 0.
func (s *solver) sentinel(v ssa.Value) Target {
	if global, ok := code.Loaded(v).(*ssa.Global); ok {
		return s.flowOfVariable(global.Object()).Alias
	}
	return 0
}

func typeTest(means Means, err ssa.Value, wanted types.Type) *Test {
	switch name, version := pgxapi.NameOfType(wanted); {
	case name.Name != "PgError":
		return nil
	case version == pgxapi.V4:
		return &Test{Means: means, Target: V4PgError, err: err}
	}
	return &Test{Means: means, Target: V5PgError, err: err}
}

// textTest returns a test if one of the strings is an error's text.
func textTest(pending ...ssa.Value) *Test {
	seen := map[*ssa.Call]bool{}
	for pending = slices.Clone(pending); len(pending) > 0; pending = pending[1:] {
		for _, source := range code.Sources(pending[0]) {
			call, ok := source.(*ssa.Call)
			switch {
			case !ok || seen[call]:
			case code.Calls(call, "strings", "ToLower", "ToUpper", "TrimSpace"):
				seen[call], pending = true, append(pending, call.Call.Args[0])
			case call.Call.IsInvoke() && call.Call.Method.Name() == "Error":
				if _, isSentinel := code.Loaded(call.Call.Value).(*ssa.Global); !isSentinel {
					return &Test{Means: ByText, err: call.Call.Value}
				}
			case code.Calls(call, "fmt", "Sprint", "Sprintf"):
				if printed, _ := code.Variadic(call.Call.Args[len(call.Call.Args)-1]); len(printed) == 1 && isError(code.Unwrap(printed[0])) {
					return &Test{Means: ByText, err: printed[0]}
				}
			}
		}
	}
	return nil
}

func isString(v ssa.Value) bool { return v.Type() == types.Typ[types.String] }

func isEmpty(v ssa.Value) bool {
	_, isConst := v.(*ssa.Const)
	if !isConst {
		return false
	}
	text, _ := code.String(v)
	return text == ""
}
