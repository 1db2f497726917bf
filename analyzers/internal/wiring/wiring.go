// Package wiring joins the analyzers to the module view (package moduleview), in both directions.
//
// [Surveyor] describes a package for the view, and [Analyzer] gives the view to a package. A fact must not
// depend on the view, which is made of facts. So a summary stays open: it names the holder and the method of
// each call through a port (see [calls.ReceiverHolder]). An analyzer that has no facts then closes it: it asks
// the view for the call's targets, and for their summaries, which are open in turn.
package wiring

import (
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Analyzer gives a view that knows nothing. A driver that has the module supplies the result itself.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintmodule",
	Doc:        "show pgxlint's rules what the module puts in its interfaces",
	Requires:   []*analysis.Analyzer{Surveyor},
	ResultType: reflect.TypeFor[*moduleview.View](),
	Run: func(*analysis.Pass) (any, error) {
		return moduleview.NewView(func() (*moduleview.Module, error) { return nil, nil }), nil
	},
}

// Of returns the view, to an analyzer that requires [Analyzer].
func Of(pass *analysis.Pass) *moduleview.View { return pass.ResultOf[Analyzer].(*moduleview.View) }

// NoteFailure records a gap at pos if the view has been asked, and could not be had.
func NoteFailure(view *moduleview.View, log *incomplete.Log, pos token.Pos) {
	if err := view.Err(); err != nil {
		log.Add(pos, "the rest of the module: %v", err)
	}
}

// Local returns the method of pkg that the view names, or nil if it is another package's.
// Its own body is then to be read: that may be newer than its fact, or have none.
func Local(pkg *types.Package, method moduleview.Object) *types.Func {
	owner, name, _ := strings.Cut(method.Name, ".")
	if declared := pkg.Scope().Lookup(owner); method.Package == pkg.Path() && declared != nil {
		return ssautil.Method(types.NewPointer(declared.Type()), pkg, name)
	}
	return nil
}

// KindsBehind returns the kinds of the driver's resources that the receiver of a call through a port may be; 0 if it may be anything else.
func KindsBehind(view *moduleview.View, instr ssa.Instruction) (kinds model.Kind) {
	call, ok := instr.(ssa.CallInstruction)
	if !ok || calls.ReceiverHolder(call.Common()).IsZero() {
		return 0
	}
	targets := view.Targets(calls.ReceiverHolder(call.Common()), call.Common().Method.Name())
	for _, method := range targets.Methods {
		kind := model.OwnerOf(method.Func.Package, method.Func.Name)
		if kinds |= kind; kind == 0 || !targets.Complete {
			return 0
		}
	}
	return kinds
}
