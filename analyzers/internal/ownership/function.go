package ownership

import (
	"fmt"
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Function is one declaration with its function literals, which share its variables.
type Function struct {
	Decl      *ssa.Function
	Family    []*ssa.Function
	Resources list.Of[*Resource] // obtained here, or lent to a literal as BeginFunc does
	Traces    list.Of[*Trace]    // of the resources, and of the borrowed ones that it ends

	pkg    *Package
	index  func() *paths.Index
	blocks map[*ssa.Function][]*ssa.BasicBlock

	budget   *budget
	roots    []*Place
	rootsBy  map[rootKey]*Place
	places   map[ssa.Value]Set
	results  map[ssa.Instruction][]Set
	batches  map[*Place]queued
	joins    []ssa.Value // values that were evaluated before all their sources
	outdated bool

	sites   map[ssa.Instruction]*site
	effects map[*ssa.Function]list.Of[Effect]
	inPlace map[*ssa.Function][]run // the runs of each literal that end before their instruction does
	calling int                     // depth of dispatch
}

// A rootKey names a root by what makes it, so that every pass finds the same one.
type rootKey struct {
	value   ssa.Value
	instr   ssa.Instruction
	summary *Summary
	index   int
	name    string
}

// maxPasses bounds the evaluation. A second pass is needed when something is stored after it was read.
const maxPasses = 4

func newFunction(pkg *Package, decl *ssa.Function) *Function {
	for _, s := range sights {
		if f := evaluated(pkg, decl, s); !f.budget.spent() {
			f.budget.met = true
			f.describeBoundMethods()
			f.settle()
			f.trace()
			return f
		}
	}
	panic(fmt.Sprintf("the values in %s refer to each other in more ways than pgxlint follows in one function", decl.Name()))
}

// evaluated works out the places of a declaration, as far as its sight goes, until its budget is spent.
func evaluated(pkg *Package, decl *ssa.Function, s sight) *Function {
	family := ssautil.Family(decl)
	f := &Function{
		Decl: decl, Family: family, pkg: pkg, budget: newBudget(family, s),
		index:   sync.OnceValue(func() *paths.Index { return paths.NewIndex(decl) }),
		blocks:  map[*ssa.Function][]*ssa.BasicBlock{},
		rootsBy: map[rootKey]*Place{},
		places:  map[ssa.Value]Set{},
		results: map[ssa.Instruction][]Set{},
		sites:   map[ssa.Instruction]*site{},
		inPlace: map[*ssa.Function][]run{},
		effects: map[*ssa.Function]list.Of[Effect]{},
	}
	for _, fn := range f.Family {
		f.blocks[fn] = ssautil.Ordered(fn)
	}
	for pass := 0; pass == 0 || f.outdated && pass < maxPasses && !f.budget.spent(); pass++ {
		f.outdated, f.joins, f.Resources = false, nil, nil // a call may have another callee this time
		clear(f.sites)
		for _, root := range f.roots {
			root.scanned = false
		}
		f.evaluate(decl)
		for _, join := range f.joins {
			f.outdated = f.outdated || len(f.places[join].union(f.compute(join))) > len(f.places[join])
		}
	}
	return f
}

// Places returns what a value may be.
func (f *Function) Places(v ssa.Value) Set { return f.places[ssautil.Binding(v)] }

func (f *Function) root(key rootKey, origin origin, owner *ssa.Function) *Place {
	p := f.rootsBy[key]
	if p == nil {
		p = &Place{origin: origin, owner: owner, made: key.instr, index: key.index, step: key.name, budget: f.budget}
		p.root = p
		f.rootsBy[key] = p
		f.roots = append(f.roots, p)
	}
	return p
}

// madeBy returns the root of the index'th thing that an instruction makes.
func (f *Function) madeBy(instr ssa.Instruction, index int, origin origin) *Place {
	return f.root(rootKey{instr: instr, index: index<<2 | int(origin)}, origin, instr.Parent())
}

func (f *Function) globalNamed(name string) *Place { return f.root(rootKey{name: name}, global, nil) }

// RunsInPlace reports whether a literal runs as a step of the function around
// it: not deferred, not in a goroutine, and not whenever unknown code likes.
func (f *Function) RunsInPlace(literal *ssa.Function) bool {
	return slices.ContainsFunc(f.inPlace[literal], func(r run) bool { return !r.how.Is(Deferred) })
}

// RunsOnce reports whether a literal is the callback of a sync.Once.
func (f *Function) RunsOnce(literal *ssa.Function) bool {
	return slices.ContainsFunc(f.inPlace[literal], func(r run) bool { return r.how.Is(Once) })
}

// HaltsWithin reports whether a call between two positions ends the process or the test.
func (f *Function) HaltsWithin(from, to token.Pos) bool {
	for instr, s := range f.sites {
		if s.halts && from <= instr.Pos() && instr.Pos() < to {
			return true
		}
	}
	return false
}
