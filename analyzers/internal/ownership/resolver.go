package ownership

import (
	"go/types"
	"path"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A resolver is a summariser that also knows what is behind the module's ports.
type resolver struct {
	*summariser

	view      *moduleview.View
	evaluator *effects.Evaluator
	resolved  map[*ssa.Function]*lifetime.Decl
	obtaining map[*ssa.Function]*summary.Func
	targets   map[portMethod]targets
	learned   map[string]bool // the packages whose method sets are known
}

type portMethod struct {
	holder moduleview.Holder
	name   string
}

type targets struct {
	methods  []summary.Method
	complete bool
}

func newResolver(open *summariser, view *moduleview.View) *resolver {
	r := &resolver{
		summariser: open, view: view, resolved: map[*ssa.Function]*lifetime.Decl{}, obtaining: map[*ssa.Function]*summary.Func{},
		targets: map[portMethod]targets{}, learned: map[string]bool{},
	}
	r.evaluator = effects.NewEvaluator(r)
	return r
}

// declOf leaves a test as it is: what it puts behind a port need not be the program's.
func (r *resolver) declOf(decl *ssa.Function) *lifetime.Decl {
	if _, begun := r.resolved[decl]; !begun {
		open := r.summariser.declOf(decl)
		if r.resolved[decl] = open; open != nil && !r.files.InTest(decl.Pos()) && r.knowsMoreOf(open) {
			r.resolved[decl] = r.evaluate(r.evaluator, decl)
		}
	}
	return r.resolved[decl]
}

func (r *resolver) knowsMoreOf(f *lifetime.Decl) bool {
	for e := range f.AllEffects {
		if effects.IsOpen(e.Action) {
			if methods, _ := r.Targets(e.Holder, e.Name); len(methods) > 0 {
				return true
			}
		}
	}
	return false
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

func (r *resolver) Targets(holder moduleview.Holder, name string) ([]summary.Method, bool) {
	found, known := r.targets[portMethod{holder, name}]
	if !known {
		named := r.view.Targets(holder, name)
		found.complete = named.Complete
		for _, target := range named.Methods {
			if method := r.describe(target); method.Summary != nil || method.Blocks != "" || method.Holder != (moduleview.Holder{}) {
				found.methods = append(found.methods, method)
			} else {
				found.complete = false
			}
		}
		r.targets[portMethod{holder, name}] = found
	}
	return found.methods, found.complete
}

func (r *resolver) describe(target moduleview.Method) summary.Method {
	method := summary.Method{Name: target.Name, Via: target.Via, Holder: target.Holder}
	switch local, does := wiring.Local(r.pass.Pkg, target.Func), new(summary.Func); {
	case target.Func.Name == "":
	case local != nil:
		method.Summary, _ = r.summariser.Summary(nil, local)
	case model.Named(target.Func.Package, target.Func.Name).Verb == model.Block:
		method.Blocks = path.Base(target.Func.Package) + "." + target.Func.Name
	case r.view.Fact(target.Func, does):
		method.Summary = does
		if theirs := new(exports); !r.learned[target.Func.Package] && r.view.Fact(moduleview.Object{Package: target.Func.Package}, theirs) {
			r.learned[target.Func.Package] = true
			r.learnMethodSets(theirs)
		}
	}
	return method
}
