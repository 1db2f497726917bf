// Package lastpool finds each pool in the last function that has it, where the rules about its life report.
package lastpool

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/leaks"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/steps"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Pool is a pool in the last function that has it.
type Pool struct {
	pools.Pool

	Place *effects.Place // nil, as is Owner, for one that main never gets
	Owner *lifetime.Decl
	Trace *lifetime.Trace // nil if there is none
	Node  ast.Node        // where a finding belongs
	Label string          // for a message

	program pools.Program
	inMain  bool // so the whole program is in sight
	top     bool // its owner is where the program starts
}

// Each checks each pool that a function has and does not give to its caller.
func Each(pass *rule.Pass, check func(Pool)) {
	pkg := ownership.Of(pass)
	ownership.EachDecl(pass, func(f *lifetime.Decl) {
		eachIn(pass, f, check)
		if ssautil.IsMain(f.Decl) {
			eachStray(pass, f, check)
		}
	})
	// A pool that generated code keeps to itself, as wire's injector may, is reported where that is called.
	for _, f := range pkg.Decls {
		if len(f.Resources) == 0 || pass.ReportsAt(f.Decl.Pos()) || pass.InTest(f.Decl.Pos()) {
			continue
		}
		sites, _ := pkg.Calls.Callers(f.Decl)
		for _, call := range sites {
			pass.Visit(call.Parent(), func() {
				eachIn(pass, f, func(pool Pool) {
					pool.Node, pool.Label, pool.Trace = pass.Syntax(call), "the pool from "+pass.Callee(call), nil
					check(pool)
				})
			})
		}
	}
}

func eachIn(pass *rule.Pass, f *lifetime.Decl, check func(Pool)) {
	pkg := ownership.Of(pass)
	inMain := pass.Pkg.Name() == "main"
	top := inMain && !pkg.Calls.IsCalled(f.Decl)
	var judged list.Of[*effects.Resource]
	for _, r := range f.Resources {
		if r.Kind != model.Pool || !r.Owed || judged.Any(func(other *effects.Resource) bool { return pools.AreOne(f, r, other) }) {
			continue
		}
		judged = append(judged, r)
		pool := Pool{Pool: pools.Of(f, r), Place: r.Place, Owner: f, Node: pass.Syntax(r.At), Label: "the pool", program: pkg.Pools.Program, inMain: inMain, top: top}
		switch pool.Trace = f.TraceOf(r); {
		case !r.Direct:
			pool.Label = "the pool from " + pass.Callee(r.At)
		case pool.Trace != nil:
			pool.Label = leaks.Name(pass, pool.Trace)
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
}

// eachStray checks the pools that main never gets: at its call that leads to one, or at its name for one that init makes.
func eachStray(pass *rule.Pass, main *lifetime.Decl, check func(Pool)) {
	program := ownership.Of(pass).Pools.Program
	for _, stray := range program.Strays {
		pool := Pool{Pool: pools.Pool{Obligation: summary.Obligation{History: stray.History}, InGlobal: true}, program: program, inMain: true, top: true}
		if stray.Owner == "" {
			pool.Node, pool.Label = main.Decl.Syntax().(*ast.FuncDecl).Name, "the pool that package "+stray.Package+" makes as it is initialised"
			check(pool)
			continue
		}
		for e := range main.AllEffects {
			if e.Verb == model.Create && e.Owner == stray.Owner && !e.Runs(summary.InCallback) {
				pool.Node, pool.Label = pass.Syntax(e.Instr), "the pool from "+stray.Package+"."+ssautil.BareName(stray.Owner)
				check(pool)
				break
			}
		}
	}
}

// placeProvided points at pgx's constructor if that is in this package, else at the provider's name.
func (pool *Pool) placeProvided(pass *rule.Pass, r *effects.Resource) {
	if nodes := pass.Path(maker(pass, r)); len(nodes) > 0 {
		pool.Node = nodes[0]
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

// maker returns where the driver made the pool if that is in this package, else NoPos.
func maker(pass *rule.Pass, r *effects.Resource) token.Pos {
	if r.Direct {
		return r.At.Pos()
	}
	return r.MakerIn(pass.Pkg.Path())
}

// MayGetElsewhere reports whether code out of its owner's sight may ping or close the pool.
func (pool *Pool) MayGetElsewhere(usage func(pools.Program) pools.Usage) bool {
	switch {
	case pool.Lost && !pool.inMain:
		return true
	case pool.Lost:
		return pool.program.Does(usage(pool.program), pools.Lost)
	case pool.Provider != "":
		return pool.program.Does(usage(pool.program), pools.Provided)
	case pool.Exposed || pool.InGlobal:
		return pool.program.Does(usage(pool.program), pools.Wrapped)
	}
	return false
}

// IsOnListThatRuns reports whether the pool's Close is on a global list that some code may run.
func (pool *Pool) IsOnListThatRuns() bool {
	return pool.Listed && (!pool.top || pool.program.Does(pool.program.RunList, pools.Wrapped))
}

// Steps returns the calls that lead to where the pool is made.
func (pool *Pool) Steps(pass *rule.Pass) []rule.Step {
	if pool.Place == nil || pool.Provider != "" {
		return nil
	}
	return steps.Obtaining(pass, pool.Place.Label.Resource)
}

// Has reports whether the pool's owner has an effect that passes a test.
func (pool *Pool) Has(test func(effects.Effect) bool) bool {
	return pool.Owner != nil && pool.Owner.Effects(pool.Owner.Decl).Any(test)
}

// UncalledCloser returns the method that would close the pool, of the type that its maker returns it in; or "".
func (pool *Pool) UncalledCloser() string {
	if pool.Trace == nil || pool.Trace.Result() == nil {
		return ""
	}
	var holders []string
	if name := ssautil.TypeName(pool.Trace.Result().Type()); name != nil && name.Pkg() != nil {
		holders = append(holders, ssautil.QualifiedName(name))
	}
	for _, p := range pool.Owner.Places(pool.Trace.Result()) {
		holders = append(holders, p.Label.Types...)
	}
	for _, method := range pool.program.Close.Methods {
		if slices.ContainsFunc(holders, func(holder string) bool { return strings.Contains(method, holder+").") }) {
			return ssautil.BareName(method)
		}
	}
	return ""
}
