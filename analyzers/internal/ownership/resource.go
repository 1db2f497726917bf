package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Resource is a pool, connection, transaction, rows, batch or cancel func in one function.
type Resource struct {
	Duty

	Kind   model.Kind
	Place  *Place
	At     ssa.Instruction // that obtains it; nil if it is borrowed
	Named  ssa.Instruction // where a finding about it belongs
	Body   *ssa.Function   // the callback that it is lent to, if At runs one
	From   Set             // the pool, connection, transaction or batch that it came from
	Direct bool            // At calls pgx or the standard library, not a wrapper

	config *Place // that a pool is made from, if that says which database it reaches
}

// IsBorrowed reports whether the function was given the resource.
func (r *Resource) IsBorrowed() bool { return r.At == nil }

// IsSavepoint reports whether the resource is a transaction within another.
func (r *Resource) IsSavepoint() bool {
	return r.Kind == model.Tx && r.From.Any(func(p *Place) bool { return p.kind == model.Tx }) &&
		!r.From.Any(func(p *Place) bool { return p.kind == model.Pool })
}

func (f *Function) obtain(p *Place, at ssa.Instruction, kind model.Kind, from Set) *Resource {
	if p.resource == nil {
		p.kind, p.resource = kind, &Resource{Kind: kind, Place: p, At: at, Named: at}
	}
	if !slices.Contains(f.Resources, p.resource) {
		f.Resources = append(f.Resources, p.resource)
	}
	p.resource.From = from
	return p.resource
}

// setConfig takes the config only if it is one object.
func (r *Resource) setConfig(configs Set) {
	if r.config = configs.Only(); r.config != nil && r.config.IsElement() {
		r.config = nil
	}
}

// dutyOf returns what a caller takes on with a resource.
func (f *Function) dutyOf(r *Resource) *Duty {
	duty := r.Duty
	passed := false
	if r.Kind == model.Pool {
		pool := f.PoolOf(r)
		duty, passed = pool.Duty, r.Owed && (pool.Passed || pool.InGlobal || r.Provider != "")
	}
	duty.Then = nil
	returned, owed := false, r.Owed && r.At.Parent() == f.Decl
	for _, t := range f.Traces {
		if t.Resource != r || t.Fn != f.Decl {
			continue
		}
		for _, exit := range t.Exits {
			if !exit.Returned {
				continue
			}
			if !returned {
				duty.Then = exit.results
			}
			// A service that is stored in a larger one lives as long as that does.
			returned, owed = true, owed && exit.After.Open() && !exit.After.Has(Guarded) && (!r.Lifelong || !t.IsInObject())
			duty.Then = slices.DeleteFunc(slices.Clone(duty.Then), func(fact Fact) bool { return !slices.Contains(exit.results, fact) })
		}
	}
	duty.Owed = passed || returned && owed && r.Kind != model.Pool
	duty.NilOnError = f.isNilOnError(r)
	duty.Certain = r.Certain && !f.returnsWithout(func(instr ssa.Instruction) bool {
		return f.Resources.Any(func(other *Resource) bool { return other.At == instr && other.Kind == r.Kind && other.Certain })
	})
	if r.Direct {
		duty.makerPos, duty.makerPackage = r.At.Pos(), f.pkg.pass.Pkg.Path()
	}
	return &duty
}

// isNilOnError reports whether some failing return gives nil for every result that may hold the resource.
func (f *Function) isNilOnError(r *Resource) bool {
	failure, held := ssautil.ErrorIndex(f.Decl.Signature), holders(r.Place, false)
	returns := list.Of[*ssa.Return](slices.Collect(ssautil.Instructions[*ssa.Return](f.Decl)))
	var holding list.Of[int]
	for i := range failure {
		if returns.Any(func(ret *ssa.Return) bool { return f.Places(ret.Results[i]).within(held) }) {
			holding = append(holding, i)
		}
	}
	isNil := func(v ssa.Value) bool { return ssautil.IsNil(v) || r.NilOnError && f.Places(v).Only() == r.Place }
	return failure >= 0 && returns.Any(func(ret *ssa.Return) bool {
		return ret.Block() != f.Decl.Recover && !ssautil.IsNil(ret.Results[failure]) &&
			holding.All(func(i int) bool { return list.Of[ssa.Value](ssautil.Sources(ret.Results[i])).All(isNil) })
	})
}
