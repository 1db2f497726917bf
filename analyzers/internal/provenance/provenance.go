// Package provenance says where a string comes from: a client's request, constants, or something that escapes it.
//
// Within a function it is a backward trace through all that may carry text. The trace ends at places: parameters,
// results, fields and globals. Each package lists the flows between its places, and the module view searches those.
// The approximations:
//   - A field is one place, whichever struct it is in; and so is a parameter, whoever calls. A result that passes a parameter on is told apart.
//   - A call through an interface reaches every method of that name and type.
//   - A string that is tested counts as a constant, except where the test is known to have failed.
package provenance

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Analyzer traces the strings of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintprovenance",
	Doc:        "find where a package's strings come from",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(passes)},
}

// A Package answers for the values of one package.
type Package struct {
	incomplete.Log

	pass   *analysis.Pass
	calls  *calls.Package
	files  source.Files
	passed map[*types.Func]passes // of each function that it calls for text
	tests  sync.Map               // by function, its [tests]
}

// passes says which parameters' text a function may return.
type passes struct{ Params []int }

func (*passes) AFact()           {}
func (p *passes) String() string { return fmt.Sprint("passes ", p.Params) }

func run(pass *analysis.Pass) (any, error) {
	p := &Package{
		pass: pass, calls: pass.ResultOf[calls.Analyzer].(*calls.Package), files: pass.ResultOf[source.Analyzer].(source.Files),
		passed: map[*types.Func]passes{},
	}
	var summaries *calls.Summaries[passes]
	summaries = calls.NewSummaries(pass, &p.Log, calls.Domain[passes]{OfBody: func(fn *ssa.Function) passes {
		return p.summarise(fn, func(callee *types.Func) passes { return summaries.Of(callee) })
	}})
	for _, fn := range p.calls.Funcs {
		if declared := ssautil.Declared(fn); declared != nil && p.calls.Own && mayPass(declared) {
			summaries.Export(declared)
			p.passed[declared] = summaries.Of(declared)
		}
		for call := range ssautil.Instructions[*ssa.Call](fn) {
			if callee := ssautil.Callee(call); callee != nil && mayPass(callee) {
				p.passed[callee] = summaries.Of(callee)
			}
		}
	}
	return p, nil
}

// mayPass reports whether a function takes text and returns some first.
func mayPass(fn *types.Func) bool {
	sig := fn.Signature()
	return sig.Results().Len() > 0 && carriesText(sig.Results().At(0).Type()) && !isLibrary(fn) &&
		(sig.Recv() != nil && carriesText(sig.Recv().Type()) || slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return carriesText(v.Type()) }))
}

func (p *Package) summarise(fn *ssa.Function, passed func(*types.Func) passes) (summary passes) {
	t := p.newTrace(passed)
	t.places(slices.Collect(ssautil.Returned(fn, 0))...)
	for i, param := range fn.Params {
		if slices.Contains(t.params, param) {
			summary.Params = append(summary.Params, i)
		}
	}
	return summary
}

// Of returns the places that a value's text comes from.
func (p *Package) Of(v ssa.Value) []moduleview.TextPlace { return p.trace().places(v) }

// OfOperand is [Package.Of] for a value as one instruction uses it.
func (p *Package) OfOperand(v ssa.Value, user ssa.Instruction) []moduleview.TextPlace {
	t := p.trace()
	t.user = user
	return t.places(v)
}

func (p *Package) trace() *trace {
	return p.newTrace(func(fn *types.Func) passes { return p.passed[fn] })
}

// carriesText reports whether a value of type t is a string, or holds some with no struct around them.
func carriesText(t types.Type) bool {
	for range 4 { // a type may hold itself
		switch u := t.Underlying().(type) {
		case *types.Basic:
			return u.Info()&types.IsString != 0
		case *types.Interface:
			_, isParam := t.(*types.TypeParam)
			return isParam || u.Empty()
		case *types.Map:
			if t = u.Elem(); ssautil.IsString(u.Key()) {
				return true
			}
		case *types.Slice:
			if t = u.Elem(); types.Identical(t, types.Typ[types.Byte]) {
				return true
			}
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return false
		}
	}
	return false
}
