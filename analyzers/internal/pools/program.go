package pools

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Program is what a package and all that it imports do to pools that they did
// not make. It decides about a pool that unknown code has.
type Program struct {
	Ping, Close Usage
	RunList     Usage    // calls the funcs on a global list
	Invoked     []string // the names of the interface methods that are called
	Boxed       []string // the methods of any Usage whose types are put in interfaces
	Offered     []string // those of them that such an interface has
	Asserted    []string // the names of the methods that type assertions ask for
	Strays      []Stray

	Habits Habits
}

// A Stray is a pool that no call hands to main: its maker leaves it in a global as its package
// is initialised, or lets it go out of sight.
type Stray struct {
	summary.History

	Owner   string // the last function that has it; "" for init
	Package string
}

// Usage is the code that pings, or closes, some pool.
type Usage struct {
	Runs    bool     // outside any method, or in one that is called
	Methods []string // the full names of those that do it, whether or not anything calls them
}

// An Exposure is the way in which unknown code has a pool.
type Exposure uint8

// The exposures.
const (
	Wrapped  Exposure = iota // unknown code has something that holds the pool
	Provided                 // a DI container has it, and may put any type in an interface
	Lost                     // a library has it, and may call a method of any type in an interface
)

// Does reports whether code that something calls may do it. A method that is called by its own
// name counts as its caller, so any other runs only through an interface.
func (p Program) Does(u Usage, exposure Exposure) bool {
	return u.Runs || slices.ContainsFunc(u.Methods, func(method string) bool {
		invoked, boxed := slices.Contains(p.Invoked, ssautil.BareName(method)), slices.Contains(p.Boxed, method)
		visible := slices.Contains(p.Offered, method) || boxed && slices.Contains(p.Asserted, ssautil.BareName(method))
		return invoked && (visible || exposure != Wrapped) || boxed && exposure == Lost
	})
}

// noteMentions looks for the ways to a method of any Usage that are no call: its type is put in an interface, or it is taken as a func.
func (p *Program) noteMentions(f *lifetime.Decl) {
	methods := slices.Concat(p.Ping.Methods, p.Close.Methods, p.RunList.Methods)
	if len(methods) == 0 {
		return
	}
	var operands []*ssa.Value
	for _, fn := range f.Family {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if box, ok := instr.(*ssa.MakeInterface); ok && ssautil.TypeName(box.X.Type()) != nil {
				p.noteBoxed(box, methods)
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if value, ok := (*operand).(*ssa.Function); ok && value.Signature.Recv() == nil && ssautil.Declared(value) != nil {
					p.noteMethodValue(value, methods)
				}
			}
		}
	}
}

func (p *Program) noteBoxed(box *ssa.MakeInterface, methods []string) {
	for _, name := range methods {
		if method, _ := calls.MethodOf(ssautil.TypeName(box.X.Type()), ssautil.BareName(name)); method.Func != nil && method.Func.FullName() == name {
			p.Boxed = sortedUnion(p.Boxed, []string{name})
			if ssautil.Method(box.Type(), method.Func.Pkg(), method.Func.Name()) != nil {
				p.Offered = sortedUnion(p.Offered, []string{name})
			}
		}
	}
}

// noteAssertions records the methods that a type assertion or a type switch may bring to light.
func (p *Program) noteAssertions(fn *ssa.Function) {
	for assertion := range ssautil.Instructions[*ssa.TypeAssert](fn) {
		if wanted, ok := assertion.AssertedType.Underlying().(*types.Interface); ok {
			for method := range wanted.Methods() {
				p.Asserted = sortedUnion(p.Asserted, []string{method.Name()})
			}
		}
	}
}

// noteMethodValue takes closer.Close of an interface, and (*Store).Close, to be called. The engine follows store.Close.
func (p *Program) noteMethodValue(value *ssa.Function, methods []string) {
	method := ssautil.Declared(value)
	if ssautil.IsAbstract(method) {
		p.Invoked = sortedUnion(p.Invoked, []string{method.Name()})
	} else if method.Signature().Recv() != nil && len(value.FreeVars) == 0 && slices.Contains(methods, method.FullName()) {
		p.Invoked, p.Boxed = sortedUnion(p.Invoked, []string{method.Name()}), sortedUnion(p.Boxed, []string{method.FullName()})
		p.Offered = sortedUnion(p.Offered, []string{method.FullName()})
	}
}

func (p *Program) merge(other Program) {
	p.Habits.merge(other.Habits)
	p.Offered, p.Asserted = sortedUnion(p.Offered, other.Offered), sortedUnion(p.Asserted, other.Asserted)
	p.Ping.merge(other.Ping)
	p.Close.merge(other.Close)
	p.RunList.merge(other.RunList)
	p.Invoked = sortedUnion(p.Invoked, other.Invoked)
	p.Boxed = sortedUnion(p.Boxed, other.Boxed)
	for _, pool := range other.Strays {
		p.addStray(pool)
	}
}

func (p *Program) addStray(pool Stray) {
	if !slices.Contains(p.Strays, pool) {
		p.Strays = append(slices.Clip(p.Strays), pool)
	}
}

func (u *Usage) merge(other Usage) {
	u.Runs, u.Methods = u.Runs || other.Runs, sortedUnion(u.Methods, other.Methods)
}

func sortedUnion(a, b []string) []string {
	if !slices.ContainsFunc(b, func(name string) bool { _, found := slices.BinarySearch(a, name); return !found }) {
		return a
	}
	union := slices.Concat(a, b)
	slices.Sort(union)
	return slices.Compact(union)
}

func (p *Program) add(f *lifetime.Decl, graph *calls.Package) {
	p.noteStrays(f)
	p.Habits.add(f)
	inDecl := map[*ssa.Function]bool{} // the literals whose effects the declaration shows, with how they come to run
	for _, fn := range f.Family {
		if p.noteAssertions(fn); inDecl[fn] {
			continue
		}
		for _, e := range f.Effects(fn) {
			if fn == f.Decl && e.Instr.Parent() != fn {
				inDecl[e.Instr.Parent()] = true
			}
			if !e.Runs(summary.InHandler) && (len(e.On) == 0 || e.On.Any(func(on *effects.Place) bool { return on.Label.Resource == nil })) {
				p.note(fn, e, usageIn(f, graph, fn, e))
			}
		}
	}
}

func (p *Program) noteStrays(f *lifetime.Decl) {
	pkg := f.Decl.Pkg.Pkg
	for _, r := range f.Resources {
		if r.Kind != model.Pool || !r.Owed || r.Provider != "" || pkg.Name() == "main" {
			continue
		}
		switch pool := Of(f, r); {
		case ssautil.IsInit(f.Decl) && pool.InGlobal:
			p.addStray(Stray{pool.History, "", pkg.Name()})
		case pool.Lost && !pool.Passed && !pool.InGlobal:
			p.addStray(Stray{pool.History, f.Decl.String(), pkg.Name()})
		}
	}
}

func (p *Program) note(fn *ssa.Function, e effects.Effect, usage Usage) {
	switch {
	case e.Pings() && e.Kind.Is(model.Pool|model.PoolConn) && e.Error != summary.ErrorDropped:
		p.Ping.merge(usage)
	case e.Verb == model.Close && e.Kind == model.Pool && !e.Runs(summary.InCloserList):
		p.Close.merge(usage)
	case (e.Verb == model.Call || e.Verb == model.Invoke || e.Verb.HandsOver()) && e.On.Any((*effects.Place).IsGlobal):
		p.RunList.merge(usage)
	}
	if e.Verb != model.Invoke {
		return
	}
	// A method that passes a Ping on to its field pings only if it is called, and its caller then shows that.
	if model.IsPing(e.Name) && (e.Context != nil || e.InCallee) {
		if p.Ping.merge(usage); e.On.Any((*effects.Place).IsShared) {
			return
		}
	}
	if (!e.Runs(summary.InCallback) || e.Instr.Parent() != fn) && !e.InCallee && !isOnStream(e) {
		p.Invoked = sortedUnion(p.Invoked, []string{e.Name})
	}
}

// isOnStream reports whether a method is called through one of the standard library's larger interfaces, which no holder of a pool has:
//
//	defer resp.Body.Close()
func isOnStream(e effects.Effect) bool {
	call, ok := e.Instr.(ssa.CallInstruction)
	if !ok || !call.Common().IsInvoke() || calls.IsPort(call.Common().Value.Type()) {
		return false
	}
	name := ssautil.TypeName(call.Common().Value.Type())
	return name != nil && name.Pkg() != nil && model.IsStandardPath(name.Pkg().Path()) && name.Type().Underlying().(*types.Interface).NumMethods() > 1
}

// usageIn judges whether an effect of fn ever happens. A method's does only if
// something calls it. So does a function's on a global, which its caller then
// shows as its own; any other exported function may be a DI container's to call.
func usageIn(f *lifetime.Decl, graph *calls.Package, fn *ssa.Function, e effects.Effect) Usage {
	switch {
	case e.Runs(summary.InCallback), fn != f.Decl, ssautil.IsMain(fn):
		return Usage{Runs: true}
	case fn.Signature.Recv() != nil:
		return Usage{Methods: []string{ssautil.Declared(fn).FullName()}}
	}
	return Usage{Runs: graph.IsReferenced(fn) || token.IsExported(fn.Name()) && !e.On.Any((*effects.Place).IsGlobal)}
}
