package errtests

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// An exported helper such as IsDuplicate(err) is judged where it is written, by the errors that its importers give it.
// Those travel up the imports to the programs, where the view finds them.

// inspects marks a function that tests the errors in some of its parameters.
type inspects struct{ Params []int }

func (*inspects) AFact()           {}
func (i *inspects) String() string { return fmt.Sprint("inspects ", i.Params) }

// known is what a package and all its imports have to say. Every importer repeats it: vet and gopls show only direct imports' facts.
type known struct {
	OldV5    bool // as in [Package]
	Inspects bool // the package itself has such a function
	Handed   []handed
}

// handed is what is given to one parameter of such a function.
type handed struct {
	To    moduleview.Holder
	Flows flows
}

func (*known) AFact()           {}
func (k *known) String() string { return fmt.Sprint("old v5 ", k.OldV5, ", hands ", k.Handed) }

func (k *known) hand(given handed) {
	i, found := slices.BinarySearchFunc(k.Handed, given.To.Place, func(h handed, place string) int { return cmp.Compare(h.To.Place, place) })
	if !found {
		k.Handed = slices.Insert(k.Handed, i, handed{To: given.To})
	}
	k.Handed[i].Flows = union(k.Handed[i].Flows, given.Flows)
}

type argument struct {
	fn    *types.Func
	index int
}

func (a argument) holder() moduleview.Holder {
	return calls.ParameterHolder(a.fn, a.index, a.fn.Signature().Params().At(a.index).Type())
}

// fromOtherPackages returns the flow into a parameter from callers out of sight. A method's may be behind an interface.
func (s *summariser) fromOtherPackages(fn *ssa.Function, i int) flow {
	declared := ssautil.Declared(fn)
	if declared == nil || !declared.Exported() || fn.Signature.Recv() != nil || !s.calls.Own || s.calls.Damaged || !isError(fn.Params[i]) {
		return flow{Origin: Unknown}
	}
	asked := argument{declared, i}
	s.asked[asked.holder()] = asked
	return flow{Port: port{Holder: asked.holder()}, Otherwise: Unknown}
}

// handOver records what this package gives to its imports' helpers, and then marks its own.
func (s *summariser) handOver(pass *analysis.Pass, k *known, importsHelper bool) {
	if importsHelper {
		for _, fn := range s.calls.Funcs {
			for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
				s.handArguments(pass, k, call)
			}
		}
	}
	params := map[*types.Func][]int{}
	for asked := range maps.Values(s.asked) {
		params[asked.fn] = append(params[asked.fn], asked.index)
	}
	for fn, indexes := range params {
		slices.Sort(indexes)
		pass.ExportObjectFact(fn, &inspects{indexes})
	}
	if k.Inspects = len(params) > 0; k.Inspects || importsHelper {
		s.doubtValues(pass, k)
	}
}

func (s *summariser) handArguments(pass *analysis.Pass, k *known, call ssa.CallInstruction) {
	var helper inspects
	callee := ssautil.Callee(call)
	if callee == nil || callee.Pkg() == nil || callee.Pkg() == pass.Pkg || !slices.ContainsFunc(call.Common().Args, isError) {
		return
	}
	pass.ImportObjectFact(callee, &helper)
	for _, i := range helper.Params {
		t := &trace{summariser: s}
		t.Follow(call.Common().Args[i])
		k.hand(handed{argument{callee, i}.holder(), t.run()})
	}
}

// doubtValues gives an unknown error to each helper that is named more often than it is seen to be called.
// Code that does not parse may name any helper of its imports.
func (s *summariser) doubtValues(pass *analysis.Pass, k *known) {
	uncalled := map[*types.Func]int{}
	for _, obj := range pass.TypesInfo.Uses {
		if fn, ok := obj.(*types.Func); ok && fn.Exported() && fn.Signature().Recv() == nil {
			uncalled[fn.Origin()]++
		}
	}
	for _, fn := range s.calls.Funcs {
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			uncalled[ssautil.Callee(call)]--
		}
	}
	if s.calls.Damaged {
		for _, imported := range pass.Pkg.Imports() {
			for _, name := range imported.Scope().Names() {
				if fn, ok := imported.Scope().Lookup(name).(*types.Func); ok && fn.Exported() {
					uncalled[fn] = 1
				}
			}
		}
	}
	for fn, count := range uncalled {
		var helper inspects
		if count > 0 && fn.Pkg() != nil && pass.ImportObjectFact(fn, &helper) {
			for _, i := range helper.Params {
				k.hand(handed{argument{fn, i}.holder(), from(Unknown).Flows})
			}
		}
	}
}
