package errtests

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A summariser knows the errors of one package's functions and variables.
type summariser struct {
	calls     *calls.Package
	routes    *route.Recorder
	summaries *calls.Summaries[summary]
	assigned  map[types.Object][]ssa.Value   // to each package-level variable
	asked     map[moduleview.Holder]argument // the parameters whose errors other packages may give
}

func newSummariser(pass *analysis.Pass, log *incomplete.Log) *summariser {
	s := &summariser{calls: pass.ResultOf[calls.Analyzer].(*calls.Package), assigned: map[types.Object][]ssa.Value{}, asked: map[moduleview.Holder]argument{}}
	s.routes = route.NewRecorder(pass.Fset)
	s.summaries = calls.NewSummaries(pass, log, calls.Domain[summary]{
		OfBody: s.ofBody, Bodiless: s.ofBodiless, Assume: assumed, Unknown: from(Unknown), Join: join, Widen: doubtInterface,
	})
	for _, fn := range s.calls.Funcs {
		for store := range ssautil.Instructions[*ssa.Store](fn) {
			if global, ok := store.Addr.(*ssa.Global); ok && global.Pkg == fn.Pkg && isError(store.Val) {
				s.assigned[global.Object()] = append(s.assigned[global.Object()], store.Val)
			}
		}
	}
	return s
}

// export also returns the summaries of the methods, which may be newer than the view's.
func (s *summariser) export(scope *types.Scope) map[moduleview.Object]flows {
	methods := map[moduleview.Object]flows{}
	functions := slices.AppendSeq(slices.Clone(s.calls.Refused), s.calls.AbstractMethods())
	for _, decl := range s.calls.Decls {
		functions = append(functions, ssautil.Declared(decl))
	}
	for _, fn := range functions {
		if fn != nil && errorResult(fn.Signature()) >= 0 {
			s.summaries.Export(fn)
			if fn.Signature().Recv() != nil {
				methods[calls.ObjectOf(fn)] = s.summaries.Of(fn).Flows
			}
		}
	}
	for _, name := range scope.Names() {
		if variable := scope.Lookup(name); s.assigned[variable] != nil || s.calls.Damaged && isErrorVariable(variable) {
			s.summaries.Export(variable)
		}
	}
	return methods
}

func (s *summariser) ofBody(fn *ssa.Function) summary {
	t := &trace{summariser: s, root: fn}
	t.results(fn, passage{})
	return summary{Flows: t.run()}
}

func (s *summariser) ofBodiless(obj types.Object) (found summary) {
	fn, isFunc := obj.(*types.Func)
	switch {
	case !isFunc:
		t := &trace{summariser: s}
		t.Follow(s.assigned[obj]...)
		if found.Flows = t.run(); len(s.assigned[obj]) == 1 {
			found.Alias = s.sentinel(s.assigned[obj][0])
		}
	case ssautil.IsAbstract(fn):
		for _, method := range s.calls.Implementations(fn) {
			op, _ := model.Driver(method)
			found = join(found, summary{Flows: s.ofCallee(calls.Callee{Func: method, Op: op})})
		}
	default:
		return from(Unknown)
	}
	if s.calls.Damaged { // unread code may assign the variable, or implement the interface
		return join(found, from(Unknown))
	}
	return found
}

func isErrorVariable(obj types.Object) bool {
	_, ok := obj.(*types.Var)
	return ok && ssautil.IsError(obj.Type())
}

// doubtInterface takes an interface at its own package's word only if that reaches
// a database. Otherwise the real implementation must be elsewhere.
func doubtInterface(obj types.Object, found summary) summary {
	if ssautil.IsAbstract(obj) && !found.Flows.origin(Same, Wrapped).Has(Pgx|SQL) {
		return from(Unknown)
	}
	return summary{}
}

// ofCallee returns the flows of a declared function: from the model if that knows it.
func (s *summariser) ofCallee(callee calls.Callee) flows {
	fn := callee.Func
	switch op := model.Library(fn); {
	case callee.Op.Verb != 0 && model.ConvertsOnly(fn):
		return from(Other).Flows
	case callee.Op.Verb != 0:
		found := append(carriers(fn, isCallback), flow{Origin: ofVersion(callee.Op.Version).ofCall(callee.Op)})
		if callee.Mixed {
			return append(found, throughPort(callee, from(Unknown).Flows)...)
		}
		if _, isDrivers := model.Driver(fn); !isDrivers && ssautil.IsAbstract(fn) && callee.Op.On.Has(model.Cursor) { // another package may give it a single row
			return append(found, throughPort(callee, nil)...)
		}
		return found
	case errorResult(fn.Signature()) < 0:
		return from(Unknown).Flows
	case op.Verb == model.Collect && op.Object == model.Last: // a mapper, which leaves the work to a package that is not read
		_, version := model.NameOfType(fn.Signature().Params().At(fn.Signature().Params().Len() - 1).Type())
		return from(ofVersion(version).ofCall(op)).Flows.along(passage{Manner: Wrapped, By: model.Label(fn)})
	case ssautil.IsAbstract(fn):
		return throughPort(callee, s.summaries.Of(fn).Flows)
	}
	return s.summaries.Of(fn).Flows
}

// throughPort opens what is known of an interface's method without the view, if the module may implement it.
func throughPort(callee calls.Callee, known flows) flows {
	if len(callee.Args) == 0 || !calls.IsPort(callee.Args[0].Type()) {
		return known
	}
	asked := port{calls.ValueHolder(callee.Args[0]), callee.Func.Name()}
	open := flows{{Port: asked, Otherwise: known.origin(Same, Wrapped) & Unknown}}
	for _, f := range known {
		if f.Origin &^= Unknown; f.Origin != 0 {
			open = append(open, f)
		}
	}
	for _, f := range carriers(callee.Func, func(t types.Type) bool { return isCallback(t) || holdsErrors(t) }) {
		open = append(open, flow{Param: f.Param, Passage: passage{Gate: asked, GateArg: f.Param}})
	}
	return open
}

func (s *summariser) ofVariable(variable types.Object) summary {
	known := model.KnownErrorOf(variable)
	origin := RowOrigin(known)
	switch _, version := model.NameOf(variable); {
	case known == 0:
		return s.summaries.Of(variable)
	case known.Has(model.ContextError):
		origin = Other
	case known.Has(model.Sentinel):
		origin = ofVersion(version) &^ OneRow
	}
	return summary{from(cmp.Or(origin, Unknown)).Flows, known}
}

// sentinel returns the known error that v is, by its own name or another; or 0.
func (s *summariser) sentinel(v ssa.Value) model.KnownError {
	if global, ok := ssautil.Loaded(v).(*ssa.Global); ok {
		return s.ofVariable(global.Object()).Alias
	}
	return 0
}

func isError(v ssa.Value) bool { return ssautil.IsError(v.Type()) }

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// errorResult is [ssautil.ErrorIndex] for any type that implements error.
func errorResult(sig *types.Signature) int {
	last := sig.Results().Len() - 1
	if last < 0 || !types.Implements(sig.Results().At(last).Type(), errorInterface) {
		return -1
	}
	return last
}
