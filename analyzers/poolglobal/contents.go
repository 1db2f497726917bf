package poolglobal

import (
	"cmp"
	"fmt"
	"go/types"
	"path"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

var contentsAnalyzer = &analysis.Analyzer{
	Name:       "pgxlintcontents",
	Doc:        "find the pools that are put into package-level variables, behind interfaces too",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        findContents,
	ResultType: reflect.TypeFor[*contents](),
	FactTypes:  []analysis.Fact{new(hides), new(holds)},
}

// contents says what the code outside tests puts into package-level variables.
type contents struct {
	incomplete.Log

	assigned map[types.Object]model.Kind // to this package's
	filled   []filling                   // other packages', which show nothing at their declaration
}

// A filling puts a resource into another package's variable.
type filling struct {
	instr    ssa.Instruction
	variable string
	kind     model.Kind
}

// holds marks a variable that its own package fills, and so reports.
type holds struct{}

func (*holds) AFact()         {}
func (*holds) String() string { return "holds a resource" }

// hides says, by position, what a function's results hold although their types do not show it,
// and where it keeps its arguments.
type hides struct {
	Results []model.Kind
	Keeps   []kept
}

// kept is an argument that a function puts into a package-level variable.
type kept struct {
	Param          int
	Path, Variable string
}

func (*hides) AFact()           {}
func (h *hides) String() string { return fmt.Sprintf("hides %q, keeps %v", h.Results, h.Keeps) }

// A finder is the transfer function for what a value holds.
type finder struct {
	calls     *calls.Package
	summaries *calls.Summaries[hides]
	types     typeSearch
}

func findContents(pass *analysis.Pass) (any, error) {
	c := &contents{assigned: map[types.Object]model.Kind{}}
	f := &finder{calls: pass.ResultOf[calls.Analyzer].(*calls.Package), types: typeSearch{}}
	f.summaries = calls.NewSummaries(pass, &c.Log, calls.Domain[hides]{OfBody: f.summarise})
	for _, fn := range f.calls.Funcs {
		if f.calls.ReachesPgx {
			c.Guard(cmp.Or(fn.Pos(), pass.Files[0].Package), func() { c.read(pass, f, fn) })
		}
	}
	for variable := range c.assigned {
		if variable.Exported() {
			pass.ExportObjectFact(variable, new(holds))
		}
	}
	for _, decl := range f.calls.Decls {
		if declared := ssautil.Declared(decl); declared != nil && declared.Exported() && decl.Signature.Recv() == nil {
			found := f.summaries.Of(declared)
			found.Keeps = slices.DeleteFunc(slices.Clone(found.Keeps), func(k kept) bool {
				return k.Path == pass.Pkg.Path() && c.assigned[pass.Pkg.Scope().Lookup(k.Variable)] != 0
			})
			if len(found.Results)+len(found.Keeps) > 0 {
				pass.ExportObjectFact(declared, &found)
			}
		}
	}
	return c, nil
}

// read records what one function puts into package-level variables.
func (c *contents) read(pass *analysis.Pass, f *finder, fn *ssa.Function) {
	files := pass.ResultOf[source.Analyzer].(source.Files)
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		for _, put := range f.assignments(instr) {
			switch kind := f.heldBy(put.values); {
			case kind == 0 || files.InTest(instr.Pos()):
			case put.Path == pass.Pkg.Path():
				c.assigned[pass.Pkg.Scope().Lookup(put.Variable)] |= kind
			case put.global == nil || !pass.ImportObjectFact(put.global, new(holds)):
				c.filled = append(c.filled, filling{instr, path.Base(put.Path) + "." + put.Variable, kind})
			}
		}
	}
}

func (f *finder) summarise(fn *ssa.Function) (found hides) {
	found.Keeps = f.keptBy(fn)
	results := fn.Signature.Results()
	for i := range results.Len() {
		if t := results.At(i).Type(); f.calls.ReachesPgx && mayHide(t) && f.types.heldBy(t) == 0 {
			if kind := f.heldBy(slices.Collect(ssautil.Returned(fn, i))); kind != 0 {
				found.Results = list.Put(found.Results, i, kind)
			}
		}
	}
	return found
}

func mayHide(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	return !basic && !ssautil.IsError(t) && !model.IsContext(t)
}

// heldBy returns the kind of the nearest resource in values, or 0.
func (f *finder) heldBy(values []ssa.Value) model.Kind {
	trace := origin.From(values...)
	for v := range trace.Sources() {
		if _, isConst := v.(*ssa.Const); isConst || !mayHide(v.Type()) {
			continue
		}
		if kind := cmp.Or(f.types.heldBy(v.Type()), f.hiddenIn(v)); kind != 0 {
			return kind
		}
		trace.Follow(parts(v)...)
	}
	return 0
}

// hiddenIn returns what the function that returned v put in it.
func (f *finder) hiddenIn(v ssa.Value) model.Kind {
	call, i := ssautil.Producer(v)
	if call == nil {
		return 0
	}
	callee := f.calls.Resolve(call)
	if op := model.Library(callee.Func); op.Transfer == model.Memoizes {
		if kind := f.types.heldBy(v.Type().Underlying().(*types.Signature).Results().At(0).Type()); kind != 0 {
			return kind
		}
		callee = f.calls.ResolveValue(model.Pick(callee.Args, op.Callback))
	}
	if results := f.summaries.OfCallee(callee).Results; i < len(results) {
		return results[i]
	}
	return 0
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
	call, _ := ssautil.Producer(v)
	if call == nil {
		return nil
	}
	if ssautil.CallsBuiltin(call, "append") {
		return call.Call.Args
	}
	return slices.DeleteFunc(slices.Clone(call.Call.Args), func(arg ssa.Value) bool {
		decorated := calls.IsPort(v.Type()) && types.Identical(v.Type(), arg.Type())
		return !decorated && !hasField(v.Type(), arg.Type())
	})
}
