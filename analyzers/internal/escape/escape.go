// Package escape is the escape analysis behind the fixes: may anything that is
// derived from a resource outlive the function that obtained it?
//
// The rules report only what they are sure is wrong, so their engine assumes the
// best of code that it cannot follow. A fix must be sure that it is right, so this
// analysis assumes the worst. It ignores the order of statements and does not
// tell fields apart: whatever holds a derived value is derived too.
package escape

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// Analyzer follows the resources that a fix might end, and summarises the functions that other packages can call.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintescape",
	Doc:        "find what may outlive the function that obtained a resource, for pgxlint's fixes",
	Requires:   []*analysis.Analyzer{bodies.Analyzer, calls.Analyzer, ownership.Summaries},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Summary)},
}

// A Package holds the reach of each resource that a fix might end.
type Package struct {
	incomplete.Log

	reaches map[ssa.Instruction]*Reach // by the call that obtains it
}

// A Reach is where the results of one call get to, with all that is derived from them.
type Reach struct {
	// Genuine means that the resource is pgx's own value whenever the error is nil,
	// and nil whenever it is not. So it may be ended twice, and nothing else has it.
	Genuine bool

	Kept     ssa.Instruction   // stores it, or hands it to a goroutine or to a callee that keeps it
	Returned ssa.Instruction   // gives it to the caller
	LeftOpen ssa.Instruction   // obtains another resource from it, and does not end that
	Lent     []ssa.Instruction // give it to code that cannot be read
	Deferred []*ssa.Defer      // use it
	Residue  sqltext.Residue   // of the statements that are sent on it

	results uint64 // the function's results that it may be in
}

// Of returns the reach of a resource, or nil if it was not followed.
func (p *Package) Of(t *lifetime.Trace) *Reach { return p.reaches[t.At] }

func run(pass *analysis.Pass) (any, error) {
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	pkg := &Package{reaches: map[ssa.Instruction]*Reach{}}
	s := newSummariser(pass, &pkg.Log)
	var mendable []*ssa.Call
	for _, f := range pass.ResultOf[ownership.Summaries].(*ownership.Open).Decls {
		for _, t := range f.Traces {
			call, ok := t.At.(*ssa.Call)
			leaks := len(t.Leaks()) > 0
			s.leaks[t.At] = s.leaks[t.At] || leaks && t.Kind != model.Cancel || t.IsLeftToContext()
			if ok && t.Owed && (leaks || t.Kind.Is(model.Querier) || t.NilOnError) {
				mendable = append(mendable, call)
			}
		}
	}
	for _, call := range mendable {
		pkg.Guard(call.Pos(), func() { pkg.reaches[call] = s.reachOf(call) })
	}
	for _, decl := range built.Decls {
		// Far from pgx, only the wrappers of contexts are worth a fact.
		if declared := ssautil.Declared(decl); declared != nil && pass.Pkg.Name() != "main" && (built.ReachesDriver || resourceIndex(decl) >= 0) {
			s.summaries.Export(declared)
		}
	}
	return pkg, nil
}
