package ownership

import (
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// A Function is one declaration with its function literals, which share its variables.
type Function struct {
	Decl      *ssa.Function
	Family    []*ssa.Function
	Resources []*Resource // obtained here, or lent to a literal as BeginFunc does
	Traces    []*Trace    // of the resources, and of the borrowed ones that it ends

	pkg    *Package
	index  func() *paths.Index
	blocks map[*ssa.Function][]*ssa.BasicBlock

	roots    []*Place
	rootsBy  map[rootKey]*Place
	places   map[ssa.Value]Set
	results  map[ssa.Instruction][]Set
	batches  map[*Place]queued
	joins    []ssa.Value // values that were evaluated before all their sources
	outdated bool

	sites   map[ssa.Instruction]*site
	effects map[*ssa.Function][]Effect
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
	f := &Function{
		Decl: decl, Family: code.Family(decl), pkg: pkg,
		index:   sync.OnceValue(func() *paths.Index { return paths.NewIndex(decl) }),
		blocks:  map[*ssa.Function][]*ssa.BasicBlock{},
		rootsBy: map[rootKey]*Place{},
		places:  map[ssa.Value]Set{},
		results: map[ssa.Instruction][]Set{},
		sites:   map[ssa.Instruction]*site{},
		inPlace: map[*ssa.Function][]run{},
		effects: map[*ssa.Function][]Effect{},
	}
	for _, fn := range f.Family {
		f.blocks[fn] = code.Ordered(fn)
	}
	for pass := 0; pass == 0 || f.outdated && pass < maxPasses; pass++ {
		f.outdated, f.joins = false, nil
		clear(f.sites)
		for _, root := range f.roots {
			root.scanned = false
		}
		f.evaluate(decl)
		for _, join := range f.joins {
			f.outdated = f.outdated || len(f.places[join].union(f.compute(join))) > len(f.places[join])
		}
	}
	f.describeBoundMethods()
	f.settle()
	f.trace()
	return f
}

// Places returns what a value may be.
func (f *Function) Places(v ssa.Value) Set { return f.places[code.Binding(v)] }

func (f *Function) root(key rootKey, origin origin, owner *ssa.Function) *Place {
	p := f.rootsBy[key]
	if p == nil {
		p = &Place{origin: origin, owner: owner, made: key.instr, index: key.index, step: key.name}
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

func (f *Function) evaluate(fn *ssa.Function) {
	for i, param := range fn.Params {
		if !f.pkg.isTracked(param.Type()) {
			continue
		}
		origin := parameter
		if fn != f.Decl {
			origin = opaque // until a call binds it
		}
		f.set(param, contents(Set{f.root(rootKey{value: param, index: i}, origin, fn)}))
	}
	for _, literal := range fn.AnonFuncs {
		if code.Closure(literal) == nil {
			f.evaluate(literal)
		}
	}
	for _, block := range f.blocks[fn] {
		for _, instr := range block.Instrs {
			f.execute(instr)
			if v, ok := instr.(ssa.Value); ok && f.pkg.isTracked(v.Type()) {
				f.set(v, f.compute(v))
			}
		}
	}
}

// set also notes the kind of resource that the value's type shows.
func (f *Function) set(v ssa.Value, places Set) {
	if len(places) == 0 {
		return
	}
	f.places[v] = places
	if kind := pgxapi.KindOf(v.Type()); kind != 0 && !code.PointsToVariable(v.Type()) {
		for _, p := range places {
			if p.kind == 0 && p.callable == nil && len(p.boxed) == 0 {
				p.kind = kind
			}
		}
	}
}

// of returns the places of an operand.
func (f *Function) of(v ssa.Value) Set {
	v = code.Binding(v)
	if places, known := f.places[v]; known {
		return places
	}
	switch v := v.(type) {
	case *ssa.Global:
		if f.pkg.isTracked(v.Type()) {
			f.places[v] = Set{f.globalNamed(v.String())}
		}
	case *ssa.Function:
		f.places[v] = Set{f.funcValue(v, nil)}
	}
	return f.places[v]
}

// compute returns the places of an instruction's value.
func (f *Function) compute(v ssa.Value) Set {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		return Set{f.madeBy(v.(ssa.Instruction), 0, local)}
	case *ssa.MakeClosure:
		return Set{f.funcValue(v.Fn.(*ssa.Function), v)}
	case *ssa.MakeInterface:
		return f.box(v.X)
	case *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.MultiConvert, *ssa.Slice, *ssa.TypeAssert, *ssa.Range:
		return f.of(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.FieldAddr:
		return fields(f.of(v.X), fieldName(v))
	case *ssa.Field:
		return contents(fields(f.of(v.X), fieldName(v)))
	case *ssa.IndexAddr:
		return fields(f.of(v.X), stepElement)
	case *ssa.Index:
		return f.elements(v.X)
	case *ssa.Lookup:
		return f.elements(v.X)
	case *ssa.Next:
		return f.elements(v.Iter.(*ssa.Range).X)
	case *ssa.Select:
		return Set{f.madeBy(v, 0, opaque)}
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			return Set{f.madeBy(v, 0, opaque)}
		}
		return f.load(v)
	case *ssa.Phi:
		return f.join(v, v.Edges)
	case *ssa.Call:
		return f.result(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return f.result(call, v.Index)
		}
		return f.of(v.Tuple)
	}
	return nil
}

func fieldName(v ssa.Value) string {
	if field := code.Field(v); field != nil {
		return field.Name()
	}
	return stepElement
}

func (f *Function) elements(collection ssa.Value) Set {
	return contents(fields(f.of(collection), stepElement))
}

func (f *Function) result(call ssa.Instruction, i int) Set {
	if results := f.results[call]; i < len(results) && len(results[i]) > 0 {
		return results[i]
	}
	return Set{f.madeBy(call, i, opaque)}
}

func (f *Function) join(v ssa.Value, sources []ssa.Value) Set {
	var places Set
	late := false
	for _, source := range sources {
		_, isInstr := source.(ssa.Instruction)
		found := f.of(source)
		late = late || isInstr
		places = places.union(found)
	}
	if late {
		f.joins = append(f.joins, v)
	}
	return places
}

// load tells apart the values that a variable has at different times, where it can.
func (f *Function) load(load *ssa.UnOp) Set {
	if global, ok := load.X.(*ssa.Global); ok {
		f.loadModule(load, global)
	}
	if code.IsStruct(load.Type()) {
		return f.of(load.X)
	}
	if cell := code.Cell(load.X); cell != nil {
		if uses := code.AccessesOf(cell); len(uses.Stores) > 1 && len(uses.Others) == 0 {
			stores, _ := code.ReachingStores(cell, load)
			values := make([]ssa.Value, len(stores))
			for i, store := range stores {
				values[i] = store.Val
			}
			return f.join(load, values)
		}
	}
	return contents(f.of(load.X))
}

// execute applies what an instruction does besides having a value.
func (f *Function) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeClosure:
		if literal := instr.Fn.(*ssa.Function); literal.Parent() != nil {
			f.evaluate(literal)
		}
	case *ssa.Store:
		f.assign(instr)
	case *ssa.MapUpdate:
		f.store(instr, slots(f.of(instr.Map), stepElement), f.of(instr.Value).union(f.of(instr.Key)))
	case *ssa.Send:
		f.escape(invocation{instr: instr}, f.of(instr.X))
	case *ssa.Select:
		f.wait(instr)
	case *ssa.BinOp:
		if chosen := code.SelectCase(instr); chosen != nil && chosen.Dir == types.SendOnly {
			f.sendIf(instr, f.of(chosen.Send))
		}
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			f.wait(instr)
		}
	case ssa.CallInstruction:
		f.call(instr)
	}
}

// sendIf hands values on where the select takes the case that sends them.
func (f *Function) sendIf(chosen *ssa.BinOp, values Set) {
	f.escape(invocation{instr: chosen}, values)
	s := f.site(chosen)
	for i := range s.effects {
		s.effects[i].How |= exact
	}
	var sent Set
	reach(values, false, func(p *Place) { sent = append(sent, p) })
	s.handlings = []handling{{on: sent, outcomes: []Outcome{
		{Marks: Handed, Then: []Fact{{Truth: paths.NonZero}}},
		{Then: []Fact{{Truth: paths.Zero}}},
	}}}
}

func (f *Function) wait(instr ssa.Instruction) {
	if verb := waitVerb(instr); verb != 0 {
		e := Effect{Action: Action{Verb: verb}, Instr: instr}
		if _, selects := instr.(*ssa.Select); selects {
			e.How = Ambiguous
		}
		f.emit(e)
	}
}

func (f *Function) assign(store *ssa.Store) {
	if !f.pkg.isTracked(store.Val.Type()) {
		return
	}
	addresses := f.address(store.Addr)
	if code.IsStruct(store.Val.Type()) {
		addresses = slots(addresses, stepCopy)
	}
	if element, ok := store.Addr.(*ssa.IndexAddr); ok && code.IsVarargs(element.X) {
		f.link(addresses, f.of(store.Val))
		return
	}
	f.store(store, addresses, f.of(store.Val))
	if p := addresses.Only(); p != nil && p.isShared() && pgxapi.KindOf(store.Val.Type()) != 0 {
		f.emit(Effect{Action: Action{Verb: Replace}, On: addresses, Instr: store})
	}
}

// address is like of, but a field of a copied struct is the copy's own.
func (f *Function) address(addr ssa.Value) Set {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return slots(f.address(addr.X), fieldName(addr))
	case *ssa.IndexAddr:
		return slots(f.address(addr.X), stepElement)
	}
	return f.of(addr)
}

func (f *Function) link(addresses, values Set) {
	for _, address := range addresses {
		f.outdated = link(address, values) || f.outdated
	}
}

// store links values to addresses, and notes where that hands them on.
func (f *Function) store(instr ssa.Instruction, addresses, values Set) {
	if len(values) == 0 {
		return
	}
	f.link(addresses, values)
	at := invocation{instr: instr}
	if len(addresses) == 0 {
		f.escape(at, values)
	}
	for _, address := range addresses {
		switch {
		case address.step == stepUses || address.step == stepEnds:
			continue
		case address.root.origin == opaque:
			f.escape(at, values)
		case address.root.origin == global:
			f.mayRun(at, values, "") // a list of closers, a command's Run
		}
		if address.root.origin != local || address.inCollection() || address.root.owner != instr.Parent() {
			s := f.site(instr)
			s.keeps = append(s.keeps, keep{address, values})
		}
	}
}

func (p *Place) inCollection() bool {
	return p.step == stepElement || p.step == stepCopy && p.parent.step == stepElement
}
