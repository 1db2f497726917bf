// Package provenance says where a string comes from: a client's request, constants, or something that escapes it.
//
// Within a function it is a backward trace through all that may carry text. The trace ends at places: parameters,
// results, fields and globals. Each package lists the flows between its places, and the module view joins those.
// The approximations:
//   - A field is one place, whichever struct it is in; and so is a parameter, whoever calls. A result that passes a parameter on is told apart.
//   - A string that is tested counts as a constant, except where the test is known to have failed or comes too late.
//     A test of a piece counts for the whole, and a test of a field counts in the whole module.
//   - Nothing is said of the strings of a package that stands on code which does not type-check.
//   - A func value is followed only if it is a literal of the same declaration.
package provenance

import (
	"go/types"
	"reflect"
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
	FactTypes:  []analysis.Fact{new(summary)},
}

// A Package answers for the values of one package. It is safe for concurrent use.
type Package struct {
	incomplete.Log

	pass      *analysis.Pass
	calls     *calls.Package
	files     source.Files
	summaryOf func(*types.Func) summary // of one that the package declares or calls

	declarations memo[*ssa.Function, *declaration]
	enums        memo[*types.Package, map[*types.TypeName]bool]
}

func run(pass *analysis.Pass) (any, error) {
	p := &Package{pass: pass, calls: pass.ResultOf[calls.Analyzer].(*calls.Package), files: pass.ResultOf[source.Analyzer].(source.Files)}
	summaries := calls.NewSummaries(pass, &p.Log, calls.Domain[summary]{OfBody: p.summarise, Bodiless: guess, Assume: guess})
	known := map[*types.Func]summary{}
	p.summaryOf = func(fn *types.Func) summary {
		if needsSummary(fn) {
			known[fn] = summaries.Of(fn)
		}
		return known[fn]
	}
	for _, fn := range p.calls.Funcs {
		if declared := ssautil.Declared(fn); p.calls.Own && needsSummary(declared) {
			p.summaryOf(declared)
			summaries.Export(declared)
		}
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			p.summaryOf(ssautil.Callee(call))
		}
	}
	p.summaryOf = func(fn *types.Func) summary { return known[fn] }
	return p, nil
}

// Of returns the places that a value's text comes from.
func (p *Package) Of(v ssa.Value) []moduleview.TextPlace { return p.OfOperand(v, nil) }

// OfOperand is [Package.Of] for a value as one instruction uses it.
func (p *Package) OfOperand(v ssa.Value, user ssa.Instruction) []moduleview.TextPlace {
	if p.calls.ReachesDamage { // what was not read may test it or escape it
		return nil
	}
	if methods, ok := ssautil.Unwrap(v).Type().Underlying().(*types.Interface); ok && methods.NumMethods() > 0 { // it prints itself
		return nil
	}
	t := p.newTrace()
	t.follow(user, v)
	return t.places()
}

type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) of(key K, work func(K) V) V {
	found, ok := m.known.Load(key)
	if !ok {
		found, _ = m.known.LoadOrStore(key, work(key))
	}
	return found.(V)
}
