package ownership

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/ports"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A resolver is a summariser that also knows what is behind the module's ports.
type resolver struct {
	*summariser

	ports     *ports.Table
	inFull    *effects.Evaluator
	inOutline *effects.Evaluator
	resolved  map[*ssa.Function]*lifetime.Decl
	obtaining map[*ssa.Function]*summary.Func
}

func newResolver(open *summariser, view *moduleview.View) *resolver {
	r := &resolver{summariser: open, resolved: map[*ssa.Function]*lifetime.Decl{}, obtaining: map[*ssa.Function]*summary.Func{}}
	learned := map[string]bool{}
	r.ports = ports.NewTable(view, open.graph.Declarations, func(method moduleview.Object) *summary.Func {
		if local := wiring.Local(open.pass.Pkg, method); local != nil {
			does, _ := open.Summary(nil, local)
			return does
		}
		does := new(summary.Func)
		if !view.Fact(method, does) {
			return nil
		}
		boxes := slices.ContainsFunc(does.Nodes, func(node summary.Node) bool { return len(node.Types) > 0 })
		if theirs := new(exports); boxes && !learned[method.Package] && view.Fact(moduleview.Object{Package: method.Package}, theirs) {
			learned[method.Package] = true
			open.learnMethodSets(theirs.Boxed, func(into *methodSets) { view.Fact(moduleview.Object{Package: method.Package}, into) })
		}
		return does
	})
	r.inFull, r.inOutline = effects.NewEvaluator(r, open.graph.Declarations), effects.NewEvaluator(outliner{r}, open.graph.Declarations)
	return r
}

// declOf leaves a test as it is: what it puts behind a port need not be the program's.
func (r *resolver) declOf(decl *ssa.Function) *lifetime.Decl {
	if _, begun := r.resolved[decl]; !begun {
		open := r.summariser.declOf(decl)
		if r.resolved[decl] = open; open != nil && !r.files.InTest(decl.Pos()) {
			switch r.ports.DetailFor(open) {
			case ports.InFull:
				r.resolved[decl] = r.refine(open, r.inFull)
			case ports.InOutline:
				r.resolved[decl] = r.refine(open, r.inOutline)
			}
		}
	}
	return r.resolved[decl]
}

func (r *resolver) noteTalking(decl *ssa.Function, talking map[ssa.Instruction]bool) {
	if open := r.summariser.declOf(decl); open != nil && !r.files.InTest(decl.Pos()) {
		for e := range open.AllEffects {
			if !e.Runs(summary.Elsewhere) && r.ports.Talks(e) {
				talking[e.Instr] = true
			}
		}
	}
}

// refine leaves the ports of a declaration unknown if following them takes it past a limit.
func (r *resolver) refine(open *lifetime.Decl, evaluator *effects.Evaluator) *lifetime.Decl {
	refined := open
	r.attempt(open.Decl, func() error {
		if body, err := evaluator.Evaluate(open.Decl); err == nil {
			if f := lifetime.Follow(body); len(f.Gaps()) <= len(open.Gaps()) {
				refined = f
			}
		}
		return nil
	})
	return refined
}

// Summary gives the open summary, which lets the caller resolve its calls with what it knows of their
// receivers. But that cannot show a resource which the callee gets from a port.
func (r *resolver) Summary(caller *ssa.Function, callee *types.Func) (*summary.Func, bool) {
	does, isLibrary := r.summariser.Summary(caller, callee)
	body := r.graph.Body(callee)
	if does == nil || body == nil {
		return does, isLibrary
	}
	if _, known := r.obtaining[body]; !known {
		r.obtaining[body] = does
		if open, closed := r.summariser.declOf(body), r.declOf(body); closed != nil && len(closed.Resources.Without(isLent)) > len(open.Resources.Without(isLent)) {
			r.obtaining[body] = r.summarise(closed)
		}
	}
	return r.obtaining[body], false
}

func isLent(r *effects.Resource) bool { return r.Body != nil }

func (r *resolver) Targets(holder moduleview.Holder, name string) effects.Targets {
	return r.ports.Targets(holder, name, ports.InFull)
}

// An outliner is a resolver that knows only the outline of what is behind a port.
type outliner struct{ *resolver }

func (o outliner) Targets(holder moduleview.Holder, name string) effects.Targets {
	return o.ports.Targets(holder, name, ports.InOutline)
}
