package poolglobal

import (
	"cmp"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// contentsAnalyzer tells importers of the constructors that hide a pool behind an interface.
var contentsAnalyzer = &analysis.Analyzer{
	Name:       "pgxlintcontents",
	Doc:        "find the functions that return a pool behind an interface",
	Requires:   []*analysis.Analyzer{bodies.Analyzer},
	Run:        findContents,
	ResultType: reflect.TypeFor[*contents](),
	FactTypes:  []analysis.Fact{new(hides)},
}

// hides says what a function's first result holds although its type does not show it.
type hides struct{ Kind model.Kind }

func (*hides) AFact()           {}
func (h *hides) String() string { return "hides a " + h.Kind.String() }

// contents finds a pool, connection or transaction inside types and values.
type contents struct {
	incomplete.Log

	pass  *analysis.Pass
	empty map[types.Type]bool // known to hold none
}

func findContents(pass *analysis.Pass) (any, error) {
	c := &contents{pass: pass, empty: map[types.Type]bool{}}
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	if !built.ReachesPgx {
		return c, nil
	}
	for _, fn := range built.Decls {
		results := fn.Signature.Results()
		if fn.Signature.Recv() != nil || results.Len() == 0 || !fn.Object().Exported() || !mayHide(results.At(0).Type()) {
			continue
		}
		c.Guard(fn.Pos(), func() {
			if kind := c.ofValues(slices.Collect(ssautil.Returned(fn, 0))); kind != 0 && c.ofType(results.At(0).Type()) == 0 {
				pass.ExportObjectFact(fn.Object(), &hides{kind})
			}
		})
	}
	return c, nil
}

func mayHide(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	return !basic && !ssautil.IsError(t) && !model.IsContext(t)
}

// ofType returns the kind of the nearest resource that a value of type t holds, or 0.
func (c *contents) ofType(t types.Type) model.Kind {
	seen := map[types.Type]bool{}
	for pending := []types.Type{t}; len(pending) > 0; pending = pending[1:] {
		t := types.Unalias(pending[0])
		if seen[t] || c.empty[t] {
			continue
		}
		seen[t] = true
		if kind := model.KindOf(t); kind.Is(model.Querier) {
			return kind
		}
		if _, version := model.NameOfType(t); version != 0 {
			continue
		}
		named, _ := t.(*types.Named)
		switch t := t.Underlying().(type) {
		case *types.Struct:
			for field := range t.Fields() {
				pending = append(pending, field.Type())
				if named != nil && holdsAnything(field.Type()) {
					pending = slices.AppendSeq(pending, named.TypeArgs().Types())
				}
			}
		case *types.Interface:
			pending = slices.AppendSeq(pending, t.EmbeddedTypes())
		case *types.Map:
			pending = append(pending, t.Key(), t.Elem())
		case interface{ Elem() types.Type }:
			pending = append(pending, t.Elem())
		}
	}
	maps.Copy(c.empty, seen)
	return 0
}

// holdsAnything reports whether a generic type may keep a value of its type argument in a field of type t.
func holdsAnything(t types.Type) bool {
	methods, isInterface := t.Underlying().(*types.Interface)
	return isInterface && methods.Empty() || t == types.Typ[types.UnsafePointer] ||
		ssautil.IsType(t, "sync/atomic", "Value") || ssautil.IsType(t, "sync", "Map")
}

// ofValues is like ofType, and also sees what is put into interfaces.
func (c *contents) ofValues(pending []ssa.Value) model.Kind {
	seen := map[ssa.Value]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, v := range ssautil.Sources(pending[0]) {
			if _, isConst := v.(*ssa.Const); isConst || seen[v] || !mayHide(v.Type()) {
				continue
			}
			seen[v] = true
			var fact hides
			if call, i := ssautil.Producer(v); call != nil && i == 0 && ssautil.Callee(call) != nil {
				c.pass.ImportObjectFact(ssautil.Callee(call), &fact)
			}
			if kind := cmp.Or(c.ofType(keptType(v)), fact.Kind); kind != 0 {
				return kind
			}
			pending = append(pending, parts(v)...)
		}
	}
	return 0
}

// keptType returns v's type, or for sync.OnceValue that of the value which it keeps.
func keptType(v ssa.Value) types.Type {
	if isOnce(v) {
		return v.Type().Underlying().(*types.Signature).Results().At(0).Type()
	}
	return v.Type()
}

func isOnce(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && ssautil.Calls(call, "sync", "OnceValue", "OnceValues")
}

// parts returns the values that v is made from and keeps.
func parts(v ssa.Value) []ssa.Value {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		return ssautil.StoredIn(v)
	case *ssa.Slice:
		return []ssa.Value{v.X}
	case *ssa.UnOp:
		if cell := ssautil.Cell(ssautil.Loaded(v)); cell != nil {
			return []ssa.Value{cell}
		}
	}
	call, i := ssautil.Producer(v)
	if call == nil {
		return nil
	}
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "append" {
		return call.Call.Args
	}
	kept := slices.DeleteFunc(slices.Clone(call.Call.Args), func(arg ssa.Value) bool { return !hasField(v.Type(), arg.Type()) })
	fn := call.Call.StaticCallee()
	if isOnce(v) {
		fn = ssautil.FuncOf(call.Call.Args[0])
	}
	if fn != nil {
		kept = slices.AppendSeq(kept, ssautil.Returned(cmp.Or(fn.Origin(), fn), i))
	}
	return kept
}

// hasField reports whether a constructor's result has a place for an argument, as sqlc's Queries has for its DBTX.
func hasField(result, arg types.Type) bool {
	if name := ssautil.TypeName(result); name != nil {
		if fields, ok := name.Type().Underlying().(*types.Struct); ok {
			return slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return types.Identical(field.Type(), arg) })
		}
	}
	return false
}
