package effects

import (
	"cmp"
	"errors"
	"go/types"
	"math"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Callees supplies what is known of the code that a declaration calls.
// It gives the same pointer for the same question, or a fixpoint would find a new callee in each pass.
type Callees interface {
	// Summary returns what a function does, or nil. Without a summary it is
	// either a library's, which knows nothing of the driver, or unknown code.
	Summary(caller *ssa.Function, callee *types.Func) (s *summary.Func, isLibrary bool)
	// Method returns a method of a type that Box has named, which has no name if it does nothing, and whether the type is known.
	Method(caller *ssa.Function, typeName, name string) (summary.Method, bool)
	// Targets returns what a call through a port may run, as far as that is known.
	Targets(holder moduleview.Holder, name string) Targets
	// Box notes that a type is put in an interface, and returns its name.
	Box(typ *types.TypeName) string
	// Module returns the pools that a package-level module of a DI container provides, or nil.
	Module(reader *ssa.Function, variable *ssa.Global) *summary.Func
}

// An Evaluator evaluates the declarations of one package.
type Evaluator struct {
	callees      Callees
	declarations model.Declarations
	tracked      map[types.Type]bool
	once         map[ssa.Instruction]bool
}

// NewEvaluator returns an evaluator.
func NewEvaluator(callees Callees, declarations model.Declarations) *Evaluator {
	return &Evaluator{callees, declarations, map[types.Type]bool{}, map[ssa.Instruction]bool{}}
}

// depths bound the paths of fields. They are tried in turn, until one keeps the graph within its size.
var depths = []int{8, 3, 1, 0}

// A graph's size grows with the code that it describes.
const (
	baseSize           = 10_000
	sizePerInstruction = 16
	sizePerNode        = 4 // of a summary, at each instruction that applies it
)

// ErrTooLarge is the error of a function whose graph outgrows its size at every depth.
var ErrTooLarge = errors.New("its values refer to each other in more ways than pgxlint follows in one function")

// Evaluate returns what a declaration does.
func (e *Evaluator) Evaluate(decl *ssa.Function) (*Body, error) {
	for _, depth := range depths {
		if b := e.newBuilder(decl, depth); b.solve() {
			return b.finish(), nil
		}
	}
	return nil, ErrTooLarge
}

// A builder works out one body.
type builder struct {
	*Evaluator
	*Body

	graph    *heap.Graph[Label]
	batches  map[*Place]queued
	made     map[callSite][]*Place
	begun    map[*Place]Set            // the transactions that callees get from ports, with what each was begun on
	outdated map[ssa.Instruction]*Site // of the last pass, for their memory
	offered  heap.Visited[Label]       // in this pass
	joins    []ssa.Value               // values that were evaluated before all their sources
	calling  int                       // depth of dispatch
}

func (e *Evaluator) newBuilder(decl *ssa.Function, depth int) *builder {
	body := &Body{
		Decl: decl, Family: ssautil.Family(decl),
		Paths:  sync.OnceValue(func() *paths.Index { return paths.NewIndex(decl) }),
		blocks: map[*ssa.Function][]*ssa.BasicBlock{}, places: map[ssa.Value]Set{}, results: map[ssa.Instruction][]Set{},
		sites: map[ssa.Instruction]*Site{}, effects: map[*ssa.Function]list.Of[Effect]{}, callers: map[*ssa.Function]list.Of[LiteralCall]{},
	}
	limits := heap.Limits{Depth: depth, Size: baseSize}
	for _, fn := range body.Family {
		body.blocks[fn] = ssautil.Ordered(fn)
		for _, block := range fn.Blocks {
			limits.Size += sizePerInstruction * len(block.Instrs)
		}
	}
	return &builder{
		Evaluator: e, Body: body, graph: heap.New[Label](limits),
		batches: map[*Place]queued{}, made: map[callSite][]*Place{}, begun: map[*Place]Set{}, outdated: map[ssa.Instruction]*Site{},
	}
}

// solve runs to the fixpoint, and reports false if the graph fills up first. A load may give other places
// once its address is written, so values do not only grow: each pass is charged for them, which bounds the passes.
func (b *builder) solve() bool {
	for outdated := true; outdated && !b.graph.IsFull(); {
		b.joins, b.Resources = nil, nil // a call may have another callee this time
		b.offered = heap.Visited[Label]{}
		b.sites, b.outdated = b.outdated, b.sites
		clear(b.sites)
		b.graph.StartPass()
		b.evaluate(b.Decl)
		outdated = b.graph.IsOutdated() || slices.ContainsFunc(b.joins, func(join ssa.Value) bool {
			return len(b.places[join].Union(b.compute(join))) > len(b.places[join])
		})
		b.graph.Grow(-len(b.places))
	}
	return !b.graph.IsFull()
}

// finish adds what only the whole function tells. That adds few places, so the size no longer counts.
func (b *builder) finish() *Body {
	b.graph.Grow(math.MaxInt32)
	b.describeBoundMethods()
	b.settle()
	b.findUnjudged()
	b.Roots = b.graph.Roots()
	return b.Body
}

// findUnjudged gives up on each resource in an object that is not followed to its end, for that part may end it.
// If the caller's is in there, the summary says so.
func (b *builder) findUnjudged() {
	b.graph.Truncated().Reach(heap.Holding, func(p *Place) {
		if r := p.Label.Resource; r != nil && r.Kind.Has(model.LongLived) { // what the whole program does about pools still tells
			r.Lost, r.Exposed, r.Buried = true, true, true
		} else if r != nil {
			r.Owed = false
			b.Add(cmp.Or(r.Named.Pos(), b.Decl.Pos()), "the %s is in a structure that is deeper or larger than pgxlint follows", r.Kind)
		} else if p.IsShared() && len(p.HeldBy()) > 0 && p.Step() != heap.Beyond {
			b.graph.Child(p, heap.Beyond)
		}
	})
}

// madeBy returns the root of the index'th thing that an instruction makes.
func (b *builder) madeBy(instr ssa.Instruction, index int, origin heap.Origin) *Place {
	return b.graph.Root(heap.Key{Origin: origin, Instr: instr, Index: index}, instr.Parent())
}

func (b *builder) global(name string) *Place {
	return b.graph.Root(heap.Key{Origin: heap.Global, Name: name}, nil)
}

// parameterKey makes a literal's parameter opaque, until a call binds it.
func (b *builder) parameterKey(fn *ssa.Function, i int) heap.Key {
	key := heap.Key{Origin: heap.Parameter, Value: fn.Params[i], Index: i}
	if fn != b.Decl {
		key.Origin = heap.Opaque
	}
	return key
}

func (b *builder) site(instr ssa.Instruction) *Site {
	if b.sites[instr] == nil {
		s := b.outdated[instr]
		if delete(b.outdated, instr); s == nil {
			s = new(Site)
		}
		*s = Site{Effects: s.Effects[:0]}
		b.sites[instr] = s
	}
	return b.sites[instr]
}

// emit records an effect. What is done on a borrowed connection is done on its
// lender, and a Ping on an acquired connection also counts for its pool.
func (b *builder) emit(e Effect) {
	e.moveToLender()
	if e.Kind == 0 && e.Verb != model.Create {
		e.Kind = kindOf(e.On)
	}
	s := b.site(e.Instr)
	if s.has(e) {
		return
	}
	s.Effects = append(s.Effects, e)
	if p := e.On.Only(); e.Verb == model.Ping && p != nil && p.Label.Kind.Has(model.Pooled) && p.Label.Resource != nil {
		e.On, e.Kind = p.Label.Resource.From, model.With(model.LongLived).First()
		s.Effects = append(s.Effects, e)
	}
}

func (b *builder) obtain(p *Place, at ssa.Instruction, kind model.Kind, from Set) *Resource {
	if p.Label.Resource == nil {
		p.Label.Kind, p.Label.Resource = kind, &Resource{Kind: kind, Place: p, At: at, Named: at}
	}
	r := p.Label.Resource
	if !slices.Contains(b.Resources, r) {
		b.Resources = append(b.Resources, r)
	}
	r.From = from
	return r
}

// configOf takes a pool's config only if it is one object.
func configOf(configs Set) *Place {
	if config := configs.Only(); !config.IsElement() {
		return config
	}
	return nil
}
