package flow

import (
	"go/ast"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A LastPool is a pool in the last function that has it.
type LastPool struct {
	ownership.Pool

	Owner *ownership.Function
	Trace *ownership.Trace // nil if there is none
	Node  ast.Node         // where a finding belongs
	Label string           // for a message

	program ownership.Program
	inMain  bool // so the whole program is in sight
	top     bool // its owner is where the program starts
}

// EachLastPool checks each pool that a function has and does not give to its caller.
func EachLastPool(pass *rule.Pass, check func(LastPool)) {
	pkg := Package(pass)
	EachFunction(pass, func(f *ownership.Function) {
		inMain := pass.Pkg.Name() == "main"
		top := inMain && !pkg.IsCalled(f.Decl)
		var judged list.Of[*ownership.Resource]
		for _, r := range f.Resources {
			if r.Kind != model.Pool || !r.Owed || judged.Any(func(other *ownership.Resource) bool { return f.AreOne(r, other) }) {
				continue
			}
			judged = append(judged, r)
			pool := LastPool{Pool: f.PoolOf(r), Owner: f, Node: pass.Syntax(r.At), Label: "the pool", program: pkg.Program, inMain: inMain, top: top}
			if i := slices.IndexFunc(f.Traces, func(t *ownership.Trace) bool { return t.Resource == r }); i >= 0 {
				pool.Trace = f.Traces[i]
				pool.Label = Name(pass, pool.Trace)
			}
			if !r.Direct && pool.Label == "the pool" && pool.Node != nil {
				pool.Label = "the pool from " + Callee(pass, r.At)
			}
			switch {
			case r.Provider != "":
				if top && !ssautil.IsInit(f.Decl) {
					pool.placeProvided(pass, r)
					check(pool)
				}
			case !pool.Passed && (top || !pool.InGlobal):
				check(pool)
			}
		}
	})
}

// placeProvided points at pgx's constructor if that is in this package, else at the provider's name.
func (pool *LastPool) placeProvided(pass *rule.Pass, r *ownership.Resource) {
	if path := pass.Path(Package(pass).Maker(r)); len(path) > 0 {
		pool.Node = path[0]
		return
	}
	pool.Label = "the pool that " + r.Provider + " provides"
	if pool.Node == nil {
		return
	}
	for node := range ast.Preorder(pool.Node) {
		if name, ok := node.(*ast.Ident); ok && name.Name == r.Provider {
			pool.Node = name
			return
		}
	}
}

// MayGetElsewhere reports whether code out of its owner's sight may ping or close the pool.
func (pool *LastPool) MayGetElsewhere(care func(ownership.Program) ownership.Care) bool {
	switch {
	case pool.Lost && !pool.inMain:
		return true
	case pool.Lost:
		return care(pool.program).Declares()
	case pool.Exposed || pool.InGlobal || pool.Provider != "":
		return pool.program.Does(care(pool.program))
	}
	return false
}

// IsOnListThatRuns reports whether the pool's Close is on a global list that some code may run.
func (pool *LastPool) IsOnListThatRuns() bool {
	return pool.Listed && (!pool.top || pool.program.Does(pool.program.RunList))
}
