package ownership

import (
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxapi"
)

// A Program is what a package and all that it imports do to pools that they did
// not make. It decides where a pool goes out of sight.
type Program struct {
	Ping, Close Care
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
		if code.IsHandler(fn) {
			continue
		}
		for _, e := range f.Effects(fn) {
			if e.How.Is(InHandler) || len(e.On) > 0 && !slices.ContainsFunc(e.On, func(p *Place) bool { return p.resource == nil }) {
				continue
			}
			care := Care{Runs: fn.Signature.Recv() == nil && (fn != f.Decl || f.pkg.referenced[fn] || code.IsMain(fn) || fn.Object() != nil && fn.Object().Exported() && !e.On.inGlobal())}
			if care.Runs = care.Runs || e.How.Is(Elsewhere); !care.Runs && fn.Signature.Recv() != nil {
				care.Methods = []string{fn.Name()}
			}
			switch {
			case e.Verb == pgxapi.Ping && e.Kind.Is(pgxapi.Pool|pgxapi.PoolConn) && !e.How.Is(ErrorDropped):
				p.Ping.merge(care)
			case e.Verb == pgxapi.Close && e.Kind == pgxapi.Pool:
				p.Close.merge(care)
			case e.Verb == Invoke && !e.How.Is(Indirect|Maybe):
				p.Invoked = sortedUnion(p.Invoked, []string{e.Name})
				p.Ping.Runs = p.Ping.Runs || e.Name == "Ping" && e.Context != nil && care.Runs
			}
		}
	}
}

func (s Set) inGlobal() bool {
	return slices.ContainsFunc(s, func(p *Place) bool { return p.root.origin == global })
}
