// Package statements lists the calls whose variadic arguments end in pgx, as a statement's values or as
// Scan's destinations: directly, through an interface, or through wrappers that forward them unchanged.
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
)

// Analyzer finds the statements and scans of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintstatements",
	Doc:        "find the calls that give pgx a statement's arguments or Scan's destinations",
	Requires:   []*analysis.Analyzer{calls.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary)},
}

// A Package holds the calls of one package that write their variadic arguments out one by one.
type Package struct {
	incomplete.Log

	Statements, Scans []Call
}

// A summary says how a function's variadic arguments end in pgx. It is zero if they do not.
type summary struct {
	Scan    bool // they are Scan's destinations
	SQL     int  // or else, which argument is the statement
	Version model.Version
}

func (*summary) AFact() {}

func (s *summary) String() string {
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
	pkg := new(Package)
	f := &finder{calls: pass.ResultOf[calls.Analyzer].(*calls.Package)}
	if !f.calls.ReachesPgx {
		return pkg, nil
	}
	f.summaries = calls.NewSummaries(pass, &pkg.Log, calls.Domain[summary]{OfBody: f.summarise})
	for _, fn := range f.calls.Funcs {
		if declared := ssautil.Declared(fn); declared != nil {
			f.summaries.Export(declared)
		}
		pkg.Guard(fn.Pos(), func() { f.list(fn, pkg) })
	}
	return pkg, nil
}

func (f *finder) list(fn *ssa.Function, pkg *Package) {
	for instr := range ssautil.Instructions[ssa.CallInstruction](fn) {
		if scan, ok := f.listedScan(instr); ok {
			pkg.Scans = append(pkg.Scans, scan)
		}
		inner, args := f.summaryOf(instr)
		if inner.Version == 0 {
			continue
		}
		variadic, listed := ssautil.Variadic(args[len(args)-1])
		switch call := (Call{Instr: instr, Args: variadic, Version: inner.Version}); {
		case !listed && !ssautil.IsNil(args[len(args)-1]):
		case inner.Scan:
			pkg.Scans = append(pkg.Scans, call)
		default:
			call.SQL = args[inner.SQL]
			pkg.Statements = append(pkg.Statements, call)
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
			if inner.Version == 0 || origin.Forwarded(fn, args[len(args)-1]) != len(fn.Params)-1 {
				continue
			}
			if !inner.Scan {
				inner.SQL = origin.Forwarded(fn, args[inner.SQL])
			}
			if inner.SQL >= 0 {
				found = inner
			}
		}
	}
	return found
}
