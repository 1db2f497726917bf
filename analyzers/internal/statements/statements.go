// Package statements lists the calls whose variadic arguments end in pgx, as a statement's values or as
// Scan's destinations: directly, through an interface, or through wrappers that forward them unchanged.
// A wrapper behind one of the module's interfaces is found through the module view.
package statements

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Analyzer finds the statements and scans of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintstatements",
	Doc:        "find the calls that give pgx a statement's arguments or Scan's destinations",
	Requires:   []*analysis.Analyzer{openAnalyzer, wiring.Analyzer},
	Run:        closeCalls,
	ResultType: reflect.TypeFor[*Package](),
}

var openAnalyzer = &analysis.Analyzer{
	Name:       "pgxlintwrappers",
	Doc:        "find the functions that forward their variadic arguments to pgx or to an interface",
	Requires:   []*analysis.Analyzer{calls.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*openPackage](),
	FactTypes:  []analysis.Fact{new(summary)},
}

// A Package holds the calls of one package that write their variadic arguments out one by one.
type Package struct {
	incomplete.Log

	Statements, Scans []Call
}

// An openPackage holds the calls that may end in pgx.
type openPackage struct {
	incomplete.Log

	calls   []openCall
	methods map[moduleview.Object]summary
}

type openCall struct {
	Call
	callee summary
	args   []ssa.Value
}

// A summary says how a function's variadic arguments end in pgx. It is zero if they do not.
type summary struct {
	Scan    bool // they are Scan's destinations
	SQL     int  // or else, which argument is the statement
	Version model.Version

	// Or else they go to a method of the values in a holder, whose i'th argument is the function's Forwards[i].
	Holder   moduleview.Holder
	Method   string
	Forwards []int
}

func (s *summary) key() string { return fmt.Sprint(s, s.Holder) }

func (s *summary) isZero() bool { return s.Version == 0 && s.Method == "" }

// from returns the summary as that of a caller, given which of the caller's arguments each of the callee's is, or -1.
func (s *summary) from(forwards []int) summary {
	outer := summary{Scan: s.Scan, Version: s.Version, Holder: s.Holder, Method: s.Method}
	for _, i := range s.Forwards {
		outer.Forwards = append(outer.Forwards, forwarded(forwards, i))
	}
	if s.Version != 0 && !s.Scan {
		if outer.SQL = forwarded(forwards, s.SQL); outer.SQL < 0 {
			return summary{}
		}
	}
	return outer
}

func forwarded(forwards []int, i int) int {
	if i < 0 || i >= len(forwards) {
		return -1
	}
	return forwards[i]
}

func (*summary) AFact() {}

func (s *summary) String() string {
	if s.Method != "" {
		return fmt.Sprint("port ", s.Method, s.Forwards)
	}
	if s.Scan {
		return fmt.Sprintf("v%d scan", s.Version)
	}
	return fmt.Sprintf("v%d statement in argument %d", s.Version, s.SQL)
}

type finder struct {
	calls     *calls.Package
	summaries *calls.Summaries[summary]
}

func run(pass *analysis.Pass) (any, error) {
	pkg := &openPackage{methods: map[moduleview.Object]summary{}}
	f := &finder{calls: pass.ResultOf[calls.Analyzer].(*calls.Package)}
	f.summaries = calls.NewSummaries(pass, &pkg.Log, calls.Domain[summary]{OfBody: f.summarise})
	for _, fn := range f.calls.Funcs {
		if declared := ssautil.Declared(fn); declared != nil && fn.Signature.Variadic() {
			f.summaries.Export(declared)
			pkg.methods[calls.ObjectOf(declared)] = f.summaries.Of(declared)
		}
		pkg.Guard(fn.Pos(), func() { f.list(fn, pkg) })
	}
	return pkg, nil
}

func (f *finder) list(fn *ssa.Function, pkg *openPackage) {
	for instr := range ssautil.Instructions[ssa.CallInstruction](fn) {
		if scan, ok := f.listedScan(instr); ok {
			pkg.calls = append(pkg.calls, openCall{Call: scan, callee: summary{Scan: true, Version: scan.Version}})
		}
		inner, args := f.summaryOf(instr)
		if inner.isZero() {
			continue
		}
		if variadic, listed := ssautil.Variadic(args[len(args)-1]); listed || ssautil.IsNil(args[len(args)-1]) {
			pkg.calls = append(pkg.calls, openCall{Call{Instr: instr, Args: variadic}, inner, args})
		}
	}
}

// listedScan takes a call whose destinations are a slice literal.
func (f *finder) listedScan(call ssa.CallInstruction) (Call, bool) {
	op, _ := model.Driver(ssautil.Callee(call))
	if list, ok := model.Destinations(op, call.Common().Args).(*ssa.Slice); ok {
		if array, ok := list.X.(*ssa.Alloc); ok && len(*list.Referrers()) == 1 {
			return Call{Instr: call, Args: ssautil.StoredIn(array), Version: op.Version, list: list}, true
		}
	}
	return Call{}, false
}

// summaryOf returns the summary of what a call runs, and the arguments that it speaks of.
func (f *finder) summaryOf(call ssa.CallInstruction) (summary, []ssa.Value) {
	if !call.Common().Signature().Variadic() {
		return summary{}, nil
	}
	callee := f.calls.Resolve(call)
	switch op := callee.Op; {
	case op.Verb == model.Scan:
		return summary{Scan: true, Version: op.Version}, callee.Args
	case op.SQL != 0: // the user's interface may order the arguments in its own way
		if sql := slices.IndexFunc(callee.Args, isString); sql >= 0 {
			return summary{SQL: sql, Version: op.Version}, callee.Args
		}
	case call.Common().IsInvoke() && ssautil.IsAbstract(callee.Func) && callee.Func.Signature().Results().Len() > 0 && calls.IsPort(callee.Args[0].Type()): // a logger returns nothing
		open := summary{Holder: calls.ValueHolder(callee.Args[0]), Method: callee.Func.Name()}
		for i := range callee.Args {
			open.Forwards = append(open.Forwards, i)
		}
		return open, callee.Args
	}
	return f.summaries.OfCallee(callee), callee.Args
}

func isString(v ssa.Value) bool { return types.Identical(v.Type(), types.Typ[types.String]) }

// summarise looks for a call that gives pgx fn's own variadic arguments, and its own SQL.
func (f *finder) summarise(fn *ssa.Function) (found summary) {
	if !fn.Signature.Variadic() {
		return found
	}
	for _, member := range ssautil.Family(fn) {
		for call := range ssautil.Instructions[ssa.CallInstruction](member) {
			inner, args := f.summaryOf(call)
			if inner.isZero() || origin.Forwarded(fn, args[len(args)-1]) != len(fn.Params)-1 {
				continue
			}
			forwards := make([]int, len(args))
			for i, arg := range args {
				forwards[i] = origin.Forwarded(fn, arg)
			}
			if outer := inner.from(forwards); !outer.isZero() && (found.Version == 0 || outer.Version != 0) {
				found = outer
			}
		}
	}
	return found
}
