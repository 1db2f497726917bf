package paths

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Truth is what is known of a value: nil, false and 0 are Zero.
type Truth uint8

// The truths.
const (
	Unknown Truth = iota
	Zero
	NonZero
)

// TruthOf returns the truth of a condition.
func TruthOf(holds bool) Truth {
	if holds {
		return NonZero
	}
	return Zero
}

func (t Truth) not() Truth { return [...]Truth{Unknown, NonZero, Zero}[t] }

// A term names a value. Values that are written alike, such as two tests of
// "limit > 0", share one, so that what a branch learns of one holds for the other.
type term struct {
	shape

	id    int
	value ssa.Value // the first that has this term
	fixed Truth     // what holds on every path
	// isReading marks a number, flag or text that was loaded, and that means nothing until it is tested.
	isReading bool

	owner         *ssa.Function // nil if it outlives every call
	born, lastUse int           // positions in the owner's block order
	readers       []*ssa.Defer  // of a variable: the deferred literals that capture it
}

// shape is a term's identity.
type shape struct {
	op    token.Token
	x, y  *term
	of    ssa.Value
	index int
	text  string
}

// Shapes that Go has no operator for.
const (
	opValue   = token.IDENT
	opConst   = token.CONST
	opResult  = token.RETURN
	opField   = token.PERIOD
	opLen     = token.RANGE
	opCell    = token.VAR // the present content of a variable
	opEntry   = token.MUL // what a pointer parameter pointed to on entry
	opMatches = token.CASE
)

const forever = math.MaxInt

// An Index holds the terms and block orders of one declaration and its
// function literals. It never changes, so walks may share it.
type Index struct {
	zero, nonZero *term
	byShape       map[shape]*term
	byValue       map[ssa.Value]*term
	targets       map[ssa.Instruction][]*term // the variables that it sets, or whose address it passes to a call
	layouts       map[*ssa.Function]*layout
	written       map[target]int // the first position in decl that a store to it can precede
	decl          *ssa.Function
}

// A target is a class of addresses, any of which a store to one may change.
type target struct {
	field *types.Var // nil for what a plain pointer points to
	local bool       // the field is of a struct that the function declares
}

func targetOf(addr ssa.Value) target {
	field, ok := addr.(*ssa.FieldAddr)
	if !ok {
		return target{}
	}
	return target{ssautil.Field(field), ssautil.Cell(field.X) != nil}
}

type layout struct {
	order    []*ssa.BasicBlock
	position []int   // in order, by block index
	earliest []int   // the first position that can follow, by position
	isCase   []bool  // by block index: it only compares with a constant, as nothing else does
	assigns  []*term // the variables from outside that a literal, or one within it, may set
}

// NewIndex indexes a declaration.
func NewIndex(decl *ssa.Function) *Index {
	family, size := ssautil.Family(decl), 0
	for _, fn := range family {
		for _, block := range fn.Blocks {
			size += len(block.Instrs)
		}
	}
	x := &Index{
		byShape: make(map[shape]*term, size), byValue: make(map[ssa.Value]*term, size), targets: map[ssa.Instruction][]*term{},
		layouts: map[*ssa.Function]*layout{}, written: map[target]int{}, decl: decl,
	}
	x.zero = x.intern(shape{op: opConst}, nil)
	x.nonZero = x.intern(shape{op: opValue}, nil)
	x.zero.fixed, x.nonZero.fixed = Zero, NonZero

	for _, fn := range family {
		x.layouts[fn] = newLayout(fn)
		for store := range ssautil.Instructions[*ssa.Store](fn) {
			if _, element := store.Addr.(*ssa.IndexAddr); !element && ssautil.Cell(store.Addr) == nil {
				x.noteStore(store)
			}
		}
	}
	for _, fn := range family {
		x.indexFunc(fn)
	}
	for fn, l := range x.layouts {
		for variable := range ssautil.Instructions[*ssa.Alloc](fn) {
			x.noteUses(variable)
		}
		for _, block := range fn.Blocks {
			l.isCase = append(l.isCase, x.isCase(block, l.position[block.Index]))
		}
	}
	return x
}

// noteUses works out for how long a path must remember what is in a variable.
func (x *Index) noteUses(variable *ssa.Alloc) {
	cell := x.cell(variable)
	if cell == nil {
		return // no path gets there
	}
	cell.lastUse = x.byValue[variable].lastUse
	for _, use := range *variable.Referrers() {
		if closure, ok := use.(*ssa.MakeClosure); ok {
			for _, use := range *closure.Referrers() {
				if call, ok := use.(*ssa.Defer); ok && call.Call.Value == closure {
					cell.readers = append(cell.readers, call)
				} else {
					cell.lastUse = forever
				}
			}
		}
	}
}

func (x *Index) isCase(block *ssa.BasicBlock, position int) bool {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok || len(block.Instrs) != 2 || len(block.Preds) != 1 {
		return false
	}
	t := x.byValue[branch.Cond]
	return t.op == token.EQL && t.y.op == opConst && t.y != x.zero && t.born == position && t.lastUse == position
}

func (x *Index) noteStore(store *ssa.Store) {
	from := 0
	if l := x.layouts[x.decl]; store.Parent() == x.decl {
		from = l.earliest[l.position[store.Block().Index]]
	}
	if earlier, seen := x.written[targetOf(store.Addr)]; !seen || from < earlier {
		x.written[targetOf(store.Addr)] = from
	}
}

// isSteady reports whether no store in the function can have changed a target before v, at a position, reads it.
func (x *Index) isSteady(t target, v ssa.Value, position int) bool {
	from, written := x.written[t]
	return !written || v.Parent() == x.decl && position < from
}

func newLayout(fn *ssa.Function) *layout {
	l := &layout{order: ssautil.Ordered(fn), position: make([]int, len(fn.Blocks))}
	for i, block := range l.order {
		l.position[block.Index] = i
		l.earliest = append(l.earliest, i)
	}
	for i, block := range l.order {
		for _, next := range block.Succs {
			for head, j := l.position[next.Index], i; j > head; j-- {
				l.earliest[j] = min(l.earliest[j], head)
			}
		}
	}
	for i, head := range l.earliest {
		l.earliest[i] = l.earliest[head]
	}
	return l
}

func (x *Index) indexFunc(fn *ssa.Function) {
	for _, param := range fn.Params {
		t := x.index(param, 0)
		t.lastUse = forever
		x.intern(shape{op: opCell, of: param}, nil)
		x.intern(shape{op: opEntry, of: param}, nil)
	}
	var operands []*ssa.Value
	for position, block := range x.layouts[fn].order {
		for _, instr := range block.Instrs {
			if v, ok := instr.(ssa.Value); ok {
				x.index(v, position)
			}
			for _, cell := range x.targetsOf(instr) {
				x.targets[instr] = append(x.targets[instr], cell)
				for inner := fn; inner != x.decl && inner != cell.of.Parent(); inner = inner.Parent() {
					x.layouts[inner].assigns = append(x.layouts[inner].assigns, cell)
				}
			}
			lastUse := position
			if _, ok := instr.(*ssa.Defer); ok {
				lastUse = forever
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if *operand != nil {
					x.index(*operand, position).use(lastUse)
				}
			}
		}
	}
}

func (t *term) use(position int) {
	if t != nil && t.lastUse < position {
		t.lastUse = position
		t.x.use(position)
		t.y.use(position)
	}
}

func (x *Index) intern(s shape, value ssa.Value) *term {
	t := x.byShape[s]
	if t == nil {
		t = &term{shape: s, id: len(x.byShape), value: value}
		x.byShape[s] = t
	}
	return t
}

// index returns v's term, which is born where it is first defined.
func (x *Index) index(v ssa.Value, position int) *term {
	if t := x.byValue[v]; t != nil {
		return t
	}
	if instr, ok := v.(ssa.Instruction); ok {
		position = x.layouts[v.Parent()].position[instr.Block().Index]
	}
	t := x.termFor(v, position)
	x.byValue[v] = t
	if t.value == v && t.op != opConst {
		t.owner, t.born, t.fixed = v.Parent(), position, fixedTruth(v)
		_, isBasic := v.Type().Underlying().(*types.Basic)
		t.isReading = isBasic && t.op == opValue && ssautil.Loaded(v) != nil
	}
	return t
}

func (x *Index) termFor(v ssa.Value, position int) *term {
	of := func(operand ssa.Value) *term { return x.index(operand, position) }
	switch v := v.(type) {
	case *ssa.Const:
		return x.constant(v)
	case *ssa.ChangeType:
		return of(v.X)
	case *ssa.ChangeInterface:
		return of(v.X)
	case *ssa.Alloc:
		cell := x.intern(shape{op: opCell, of: v}, nil)
		cell.owner, cell.born = v.Parent(), position
	case *ssa.Extract:
		return x.intern(shape{op: opResult, of: v.Tuple, index: v.Index}, v)
	case *ssa.Field:
		return x.intern(shape{op: opField, x: of(v.X), index: v.Field}, v)
	case *ssa.FieldAddr:
		if x.isSteady(targetOf(v), v, position) {
			return x.intern(shape{op: token.AND, x: of(v.X), index: v.Field}, v)
		}
	case *ssa.UnOp:
		if t := x.unary(v, position); t != nil {
			return t
		}
	case *ssa.BinOp:
		if v.Op == token.NEQ {
			equal := x.intern(shape{op: token.EQL, x: of(v.X), y: of(v.Y)}, nil)
			if equal.owner == nil {
				equal.owner, equal.born = v.Parent(), position
			}
			return x.intern(shape{op: token.NOT, x: equal}, v)
		}
		return x.intern(shape{op: v.Op, x: of(v.X), y: of(v.Y)}, v)
	case *ssa.Call:
		if ssautil.CallsBuiltin(v, "len") {
			return x.intern(shape{op: opLen, x: of(v.Call.Args[0])}, v)
		}
		transfer := model.Library(ssautil.Callee(v)).Transfer
		if transfer == model.FindsSentinel && ssautil.IsNil(v.Call.Args[1]) {
			return x.intern(shape{op: token.EQL, x: of(v.Call.Args[0]), y: x.zero}, v)
		}
		if transfer == model.FindsSentinel || transfer == model.FindsTarget {
			return x.intern(shape{op: opMatches, x: of(v.Call.Args[0]), of: v}, v)
		}
	}
	return x.intern(shape{op: opValue, of: v}, v)
}

func (x *Index) unary(v *ssa.UnOp, position int) *term {
	of := func(operand ssa.Value) *term { return x.index(operand, position) }
	if v.Op == token.NOT {
		return x.intern(shape{op: token.NOT, x: of(v.X)}, v)
	}
	switch addr := ssautil.Binding(ssautil.Loaded(v)).(type) {
	case *ssa.FieldAddr:
		return x.intern(shape{op: opField, x: of(addr)}, v)
	case *ssa.Call, *ssa.UnOp: // a flag, as in *verbose
		if x.isSteady(target{}, v, position) {
			return x.intern(shape{op: opField, x: of(addr)}, v)
		}
	case *ssa.Global:
		return x.intern(shape{op: opField, of: addr}, v)
	case *ssa.Alloc:
		// A variable that is set once, as a captured parameter is, has one value.
		if uses := ssautil.AccessesOf(addr); len(uses.Stores) == 1 && len(uses.Others) == 0 {
			if param, ok := uses.Stores[0].Val.(*ssa.Parameter); ok {
				return x.index(param, 0)
			}
		}
	}
	return nil
}

func (x *Index) constant(c *ssa.Const) *term {
	switch {
	case c.Value == nil:
		return x.zero
	case c.Value.Kind() == constant.Bool:
		return x.known(TruthOf(constant.BoolVal(c.Value)))
	}
	text := c.Value.ExactString()
	if text == "0" || text == `""` {
		return x.zero
	}
	t := x.intern(shape{op: opConst, text: text}, c)
	t.fixed = NonZero
	return t
}

func (x *Index) known(truth Truth) *term { return [...]*term{nil, x.zero, x.nonZero}[truth] }

// cell returns the term for what addr points to, if that is a variable or a parameter's target.
func (x *Index) cell(addr ssa.Value) *term {
	addr = ssautil.Binding(addr)
	if t := x.byValue[addr]; t != nil && t.op == opValue {
		addr = t.of
	}
	switch addr.(type) {
	case *ssa.Alloc, *ssa.Parameter:
		return x.byShape[shape{op: opCell, of: addr}]
	}
	return nil
}

func fixedTruth(v ssa.Value) Truth {
	switch v := v.(type) {
	case *ssa.MakeInterface, *ssa.Alloc, *ssa.MakeClosure, *ssa.Function, *ssa.MakeMap, *ssa.MakeChan, *ssa.FieldAddr:
		return NonZero
	case *ssa.BinOp:
		if isIncrement(v) && isCount(v.X) {
			return NonZero
		}
	case *ssa.UnOp:
		if global, ok := v.X.(*ssa.Global); ok && ssautil.IsError(v.Type()) && model.IsSentinel(global.Name()) {
			return NonZero
		}
	case *ssa.Call:
		if ssautil.CallsBuiltin(v, "recover") {
			return Zero // walks follow returns, not panics
		}
		if ssautil.IsError(v.Type()) && model.MakesError(ssautil.Callee(v)) {
			return NonZero
		}
	}
	return Unknown
}

func isIncrement(v *ssa.BinOp) bool {
	step, ok := v.Y.(*ssa.Const)
	return ok && v.Op == token.ADD && ssautil.IsBasic(v.Type(), types.IsInteger) && constant.Sign(step.Value) > 0
}

// isCount reports whether a number is only ever reset or incremented, so that it is never negative. It looks at few values.
func isCount(v ssa.Value) bool {
	var work ssautil.Worklist[ssa.Value]
	work.Push(v)
	budget := 16
	for v := range work.Drain() {
		start, isConst := v.(*ssa.Const)
		sum, isSum := v.(*ssa.BinOp)
		phi, isPhi := v.(*ssa.Phi)
		switch budget--; {
		case isConst && constant.Sign(start.Value) >= 0:
		case isSum && budget > 0 && isIncrement(sum):
			work.Push(sum.X)
		case isPhi && budget > len(phi.Edges):
			for _, edge := range phi.Edges {
				work.Push(edge)
			}
		default:
			return false
		}
	}
	return true
}
