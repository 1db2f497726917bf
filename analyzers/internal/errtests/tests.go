package errtests

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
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
	Origin Origin           // of the errors that errors.Is can find
	Text   string           // that a test by text looks for, if it is constant
	// Tested and Chained hold every target that the function tests this same
	// error for: by any means, and by [ByChain].
	Tested, Chained model.KnownError

	// InPgError is set if the test runs only where the same error has been found to be a PgError.
	InPgError bool
	// Assumed is set if the error comes through an interface, whose implementations are taken from the module view.
	Assumed bool

	// Driver is what may be behind database/sql, if the error may come from that.
	Driver model.SQLDriver

	// NoPq is set for a test of lib/pq's errors beside pgx, in a module that never opens that driver.
	NoPq bool

	flows flows
	err   ssa.Value
	first bool // the sentinel is the first operand
}

// Arriving returns the origin of the errors that arrive in a manner.
func (t *Test) Arriving(m Manner) Origin { return t.flows.origin(m) }

// Subject returns the error that is tested: one value for all of a function's tests of it.
func (t *Test) Subject() ssa.Value { return cmp.Or(origin.Sole(t.err), t.err) }

// OtherDriver reports whether the test is for a value or type of one major version of pgx
// or of another driver, on an error that comes from the other version of pgx alone.
func (t *Test) OtherDriver() bool {
	var own Origin
	switch {
	case t.Target.Has(model.OfV4):
		own = V4
	case t.Target.Has(model.OfV5):
		own = V5
	case !t.Target.Has(model.Foreign):
		return false
	}
	return t.Means != ByText && t.Origin.Has(Pgx&^own) && !t.Origin.Has(own|SQL|Unknown)
}

// OtherSQLDriver reports whether the test is for the errors of one of database/sql's drivers, on an error that comes from another alone.
func (t *Test) OtherSQLDriver() bool {
	if t.NoPq && t.Origin.Has(Passed) && !t.OtherDriver() { // whoever calls this helper
		return true
	}
	return t.Means != ByText && t.Origin.Has(SQL) && !t.Origin.Has(Pgx|Unknown) &&
		(t.Target == model.PqError && t.Driver == model.PgxDriver || t.Target.Has(model.PgError) && t.Driver == model.PqDriver)
}

// Database returns the origins that are known to be PostgreSQL's.
func (t *Test) Database() Origin {
	if t.Driver.IsPostgres() {
		return Pgx | SQL
	}
	return Pgx
}

// Defeat returns why the test cannot find its target, although that may arise; or "".
func (t *Test) Defeat() string {
	sources := t.sources()
	drivers := sources & (t.Database() | SQLRow)
	by := func(m Manner) string {
		return t.flows[slices.IndexFunc(t.flows, func(f flow) bool { return f.Passage.Manner == m && f.Origin.Has(drivers) })].Passage.By
	}
	whose := "pgx's"
	if !t.flows.origin(Wrapped, Quoted).Has(sources & Pgx) {
		whose = "the database's"
	}
	switch {
	case t.Means == ByText, t.Origin.Has(Unwrapped):
	case t.Arriving(Quoted).Has(drivers) && !t.Origin.Has(sources|Unknown):
		return by(Quoted) + " keeps only the text of " + whose + " error, so this test never matches; wrap it there with %w or an Unwrap method"
	case t.Means == ByAssertion && t.Target == model.PqError && !t.Chained.Has(t.Target) && t.Arriving(Wrapped).Has(drivers) && !t.Arriving(Same).Has(sources|Unknown):
		return cmp.Or(by(Wrapped), "a callee") + " wraps " + whose + " error, so this assertion never holds; use errors.As"
	case t.Means == ByEquality && !t.Chained.Has(t.Target) && t.Arriving(Wrapped).Has(drivers) && !t.Arriving(Same).Has(sources|Unknown):
		return cmp.Or(by(Wrapped), "a callee") + " wraps " + whose + " error, so this comparison never matches; use errors.Is"
	}
	return ""
}

// sources returns the origins that may give the target.
func (t *Test) sources() Origin {
	switch {
	case t.Target == model.SQLNoRows && t.Means == ByChain:
		return SQLRow | V5Row
	case t.Target.Has(model.NoRows):
		return RowOrigin(t.Target)
	case t.Target.Has(model.ContextError):
		return Pgx | SQL | Other
	case t.Target.Has(model.OfV4):
		return V4 | SQL
	case t.Target.Has(model.OfV5):
		return V5 | SQL
	case t.Target == model.PqError && t.Driver == model.PqDriver:
		return SQL
	}
	return 0
}

// testsIn returns the tests in a declaration and its literals.
func (s *summariser) testsIn(decl *ssa.Function) []*Test {
	var tests []*Test
	solved := map[ssa.Value]flows{}
	for _, fn := range ssautil.Family(decl) {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if test := s.testOf(instr); test != nil {
				t := &trace{summariser: s, solved: solved}
				t.Follow(test.err)
				test.Instr, test.flows = instr, t.run()
				solved[test.err] = test.flows
				tests = append(tests, test)
			}
		}
	}
	shareTargets(tests)
	markPgErrorBranches(tests)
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

// markPgErrorBranches sets [Test.InPgError] for the tests of no rows.
func markPgErrorBranches(tests []*Test) {
	found := map[ssa.Value]*Test{} // by the value that holds if there is a PgError
	for _, test := range tests {
		if test.Target.Has(model.PgError) {
			found[test.Instr.(ssa.Value)] = test
		}
	}
	for _, test := range tests {
		if len(found) == 0 || !test.Target.Has(model.NoRows) || test.Means == ByText {
			continue
		}
		for cond, holds := range ssautil.Guards(test.Instr) {
			if ok, isResult := cond.(*ssa.Extract); isResult && ok.Index == 1 {
				cond = ok.Tuple
			}
			if outer := found[cond]; outer != nil && holds && isSameError(outer.err, test.err) {
				test.InPgError = true
			}
		}
	}
}

func isSameError(a, b ssa.Value) bool {
	return a == b || origin.Sole(a) != nil && origin.Sole(a) == origin.Sole(b)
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
		if reversed := s.textTest(key, subject); reversed != nil && (reversed.Target != 0 || reversed.Text != "") {
			return reversed
		}
		return s.textTest(subject, key)
	case op.Transfer == model.ComparesText:
		return cmp.Or(s.textTest(subject, key), s.textTest(key, subject))
	case subject == nil || !isError(subject):
	case op.Transfer == model.FindsNoRows:
		return &Test{Means: ByChain, Target: model.NoRowsOf(ssautil.Callee(call)), err: subject}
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
