package errtests

import (
	"cmp"
	"fmt"
	"go/types"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A summary says where the error of a function, interface method or package-level variable comes from.
type summary struct {
	Origin Origin
	// Params marks, by position in [calls.Callee.Args], the errors that it passes on and the funcs whose errors it does.
	Params uint64
	Alias  model.KnownError // of a variable that is another name for a sentinel
}

func (*summary) AFact() {}

func (s *summary) String() string {
	words := s.Origin.names()
	for rest := s.Params; rest != 0; rest &= rest - 1 {
		words = append(words, fmt.Sprint("argument ", bits.TrailingZeros64(rest)))
	}
	if s.Alias != 0 {
		words = append(words, "sentinel")
	}
	return "error: " + cmp.Or(strings.Join(words, ", "), "nil")
}

func join(a, b summary) summary {
	return summary{a.Origin | b.Origin, a.Params | b.Params, a.Alias | b.Alias}
}

// A summariser knows the errors of one package's functions and variables.
type summariser struct {
	calls     *calls.Package
	summaries *calls.Summaries[summary]
	assigned  map[types.Object][]ssa.Value // to each package-level variable
}

func newSummariser(pass *analysis.Pass, log *incomplete.Log) *summariser {
	s := &summariser{calls: pass.ResultOf[calls.Analyzer].(*calls.Package), assigned: map[types.Object][]ssa.Value{}}
	s.summaries = calls.NewSummaries(pass, log, calls.Domain[summary]{
		OfBody: s.ofBody, Bodiless: s.ofBodiless, Assume: assumed, Unknown: summary{Origin: Unknown}, Join: join, Widen: doubtInterface,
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

func (s *summariser) export(scope *types.Scope) {
	functions := slices.AppendSeq(slices.Clone(s.calls.Refused), s.calls.AbstractMethods())
	for _, decl := range s.calls.Decls {
		functions = append(functions, ssautil.Declared(decl))
	}
	for _, fn := range functions {
		if fn != nil && errorResult(fn.Signature()) >= 0 {
			s.summaries.Export(fn)
		}
	}
	for _, name := range scope.Names() {
		if variable := scope.Lookup(name); s.assigned[variable] != nil {
			s.summaries.Export(variable)
		}
	}
}

func (s *summariser) ofBody(fn *ssa.Function) summary {
	t := &trace{summariser: s, root: fn}
	t.results(fn, same)
	return t.run()
}

func (s *summariser) ofBodiless(obj types.Object) (found summary) {
	fn, isFunc := obj.(*types.Func)
	switch {
	case !isFunc:
		t := &trace{summariser: s}
		t.Follow(s.assigned[obj]...)
		if found.Origin = t.run().Origin; len(s.assigned[obj]) == 1 {
			found.Alias = s.sentinel(s.assigned[obj][0])
		}
	case ssautil.IsAbstract(fn):
		for _, method := range s.calls.Implementations(fn) {
			op, _ := model.Driver(method)
			found = join(found, s.ofCallee(calls.Callee{Func: method, Op: op}))
		}
	default:
		found.Origin = Unknown
	}
	return found
}

// doubtInterface takes an interface at its own package's word only if that reaches
// a database. Otherwise the real implementation must be elsewhere.
func doubtInterface(obj types.Object, found summary) summary {
	if ssautil.IsAbstract(obj) && !found.Origin.Has(Pgx|SQL) {
		found.Origin |= Unknown
	}
	return found
}

// ofCallee returns the summary of a declared function: from the model if that knows it.
func (s *summariser) ofCallee(callee calls.Callee) summary {
	fn := callee.Func
	switch {
	case callee.Op.Verb != 0 && model.ConvertsOnly(fn):
		return summary{Origin: Other}
	case callee.Op.Verb != 0:
		found := summary{Origin: ofVersion(callee.Op.Version).ofCall(callee.Op), Params: carriers(fn, isCallback)}
		if callee.Mixed {
			found.Origin |= Unknown
		}
		return found
	case model.IsSQL(fn.Pkg()) && !ssautil.IsAbstract(fn):
		return summary{Origin: SQL.ofCall(model.Library(fn)), Params: carriers(fn, isCallback)}
	case errorResult(fn.Signature()) < 0:
		return summary{Origin: Unknown}
	}
	return s.summaries.Of(fn)
}

func (s *summariser) ofVariable(variable types.Object) summary {
	if known := model.KnownErrorOf(variable); known != 0 {
		return summary{Origin: cmp.Or(RowOrigin(known), Other), Alias: known}
	}
	return s.summaries.Of(variable)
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
