package ownership

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Program is what a package and all that it imports do to pools that they did
// not make. It decides where a pool goes out of sight.
type Program struct {
	Ping, Close Care
	RunList     Care     // calls the funcs on a global list
	Invoked     []string // the names of the interface methods that are called
}

// Care is the code that pings, or closes, some pool.
type Care struct {
	Runs    bool     // outside any method, or in one that is called
	Methods []string // that do it, whether or not anything calls them
}

// Declares reports whether any code at all does it.
func (c Care) Declares() bool { return c.Runs || len(c.Methods) > 0 }

// Does reports whether code that something calls does it.
func (p Program) Does(c Care) bool {
	return c.Runs || slices.ContainsFunc(c.Methods, func(name string) bool { return slices.Contains(p.Invoked, name) })
}

func (p *Program) merge(other Program) {
	p.Ping.merge(other.Ping)
	p.Close.merge(other.Close)
	p.RunList.merge(other.RunList)
	p.Invoked = sortedUnion(p.Invoked, other.Invoked)
}

func (c *Care) merge(other Care) {
	c.Runs, c.Methods = c.Runs || other.Runs, sortedUnion(c.Methods, other.Methods)
}

func sortedUnion(a, b []string) []string {
	if !slices.ContainsFunc(b, func(name string) bool { _, found := slices.BinarySearch(a, name); return !found }) {
		return a
	}
	union := slices.Concat(a, b)
	slices.Sort(union)
	return slices.Compact(union)
}

func (p *Program) add(f *Function) {
	for _, fn := range f.Family {
		for _, e := range f.Effects(fn) {
			if !e.How.Is(InHandler) && (len(e.On) == 0 || e.On.Any(func(on *Place) bool { return on.resource == nil })) {
				p.note(e, f.careIn(fn, e))
			}
		}
	}
}

func (p *Program) note(e Effect, care Care) {
	switch {
	case e.pings() && e.Kind.Is(model.Pool|model.PoolConn) && !e.How.Is(ErrorDropped):
		p.Ping.merge(care)
	case e.Verb == model.Close && e.Kind == model.Pool && !e.How.Is(Listed):
		p.Close.merge(care)
	case (e.Verb == model.Call || e.Verb == model.Invoke || e.Verb == model.Lend || e.Verb == model.Escape) && e.On.inGlobal():
		p.RunList.merge(care)
	}
	if e.Verb == model.Invoke && !e.How.Is(Indirect|Maybe) {
		p.Invoked = sortedUnion(p.Invoked, []string{e.Name})
		p.Ping.Runs = p.Ping.Runs || e.Name == "Ping" && e.Context != nil && care.Runs
	}
}

// careIn judges whether an effect of fn ever happens. A method's does only if
// something calls it. So does a function's on a global, which its caller then
// shows as its own; any other exported function may be a DI container's to call.
func (f *Function) careIn(fn *ssa.Function, e Effect) Care {
	switch {
	case e.How.Is(Elsewhere), fn != f.Decl, ssautil.IsMain(fn):
		return Care{Runs: true}
	case fn.Signature.Recv() != nil:
		return Care{Methods: []string{fn.Name()}}
	}
	return Care{Runs: f.pkg.calls.IsReferenced(fn) || token.IsExported(fn.Name()) && !e.On.inGlobal()}
}
