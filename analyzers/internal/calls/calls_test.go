package calls_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/valuetest"
)

func TestResolve(t *testing.T) {
	valuetest.Run(t, valuetest.Probe(calls.Analyzer, func(pass *analysis.Pass, pkg *calls.Package) {
		for _, fn := range pkg.Funcs {
			for call := range ssautil.Instructions[*ssa.Call](fn) {
				pass.Reportf(call.Pos(), "%s", describe(pkg, pkg.Resolve(call)))
			}
		}
	}), "resolve")
}

func describe(pkg *calls.Package, callee calls.Callee) string {
	name := "unknown code"
	if callee.Func != nil {
		name = model.Label(callee.Func)
	} else if callee.Body != nil {
		name = callee.Body.Name()
	}
	text := fmt.Sprintf("%s with %d arguments", name, len(callee.Args))
	switch {
	case callee.Mixed:
		text += fmt.Sprintf(", row %s or other code", callee.Op.Verb)
	case callee.Op.Verb != 0:
		text += fmt.Sprintf(", row %s", callee.Op.Verb)
	case callee.Func != nil && ssautil.IsAbstract(callee.Func):
		var labels []string
		for _, method := range pkg.Implementations(callee.Func) {
			labels = append(labels, model.Label(method))
		}
		text += fmt.Sprint(", one of ", labels)
		if sole := pkg.Implementation(callee.Func); sole != nil {
			text += ", solely " + model.Label(sole)
		}
	}
	return text
}

// marks is a summary: the words that a function may pass to Mark.
type marks struct{ Words []string }

func (*marks) AFact()           {}
func (m *marks) String() string { return strings.Join(m.Words, " ") }

func union(a, b marks) marks {
	return marks{slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Words, b.Words))))}
}

func marksAnalyzer(join func(a, b marks) marks) *analysis.Analyzer {
	return valuetest.Probe(calls.Analyzer, func(pass *analysis.Pass, pkg *calls.Package) {
		var summaries *calls.Summaries[marks]
		ofBody := func(fn *ssa.Function) (found marks) {
			for call := range ssautil.Instructions[*ssa.Call](fn) {
				if callee := pkg.Resolve(call); callee.Func != nil && callee.Func.Name() == "Mark" {
					found = union(found, marks{[]string{origin.TextOf(callee.Args[0]).String()}})
				} else {
					found = union(found, summaries.OfCallee(callee))
				}
			}
			return found
		}
		var log incomplete.Log
		summaries = calls.NewSummaries(pass, &log, calls.Domain[marks]{
			OfBody: ofBody, Assume: func(types.Object) marks { return marks{} }, Unknown: marks{[]string{"unknown"}}, Join: join,
		})
		for _, decl := range pkg.Decls {
			if declared := ssautil.Declared(decl); declared != nil {
				summaries.Export(declared)
			}
		}
		for _, gap := range log.Gaps() {
			pass.Reportf(gap.Pos, "%s", gap.Reason)
		}
	}, new(marks))
}

func TestRecursionReachesItsFixpoint(t *testing.T) {
	valuetest.Run(t, marksAnalyzer(union), "summaries")
}

func TestRecursionWithoutJoinIsUnknownCode(t *testing.T) {
	valuetest.Run(t, marksAnalyzer(nil), "summaries/recursive")
}
