package stops

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A summary has the events that a caller can notice.
type summary struct{ Events []Event }

func (*summary) AFact() {}

func (s *summary) String() string { return fmt.Sprint(len(s.Events), " stop events") }

// maxEvents bounds those of one verb in a summary.
const maxEvents = 16

func (r *reader) summarise(decl *ssa.Function) (does summary) {
	d := newDecl(decl, r.sitesOf(decl))
	var counts [invokes + 1]int
	seen := map[string]bool{}
	for _, site := range d.Sites {
		e, matters := d.export(site)
		if !matters || counts[e.Verb] == maxEvents {
			continue
		}
		e.Way = ""
		if key := fmt.Sprint(e); !seen[key] {
			seen[key], e.Way = true, r.routes.Through(site.Instr, site.Way)
			does.Events = append(does.Events, e)
			counts[e.Verb]++
		}
	}
	return does
}

// export returns an event as a caller sees it, and whether that has any use for it.
func (d Decl) export(site Site) (Event, bool) {
	e := d.settle(site, site.mapped(d.forCaller))
	switch e.Verb {
	case Interrupts:
		return e, !d.Sites.Any(IsService)
	case Awaits:
		return e, !e.Apart && (awaitsSignal(site) || e.Context.Param > 0 && !e.Context.Derived && d.alwaysPasses(site))
	case Runs:
		return e, !slices.ContainsFunc(e.Until, Cue.IsZero) && (!e.Apart || !e.Group.IsZero())
	case Tells:
		return e, e.On.Param > 0 || site.On.root == nil && e.On.Path != ""
	case Waits:
		return e, !e.On.IsZero() && !e.Apart
	case Schedules:
		return e, e.On.Param > 0 && e.On.Path == ""
	case invokes:
		return e, e.Method != "" || e.On.Param > 0
	}
	return e, true
}

// settle marks what the declaration has enough to judge, so that its callers do not report it again.
func (d Decl) settle(site Site, e Event) Event {
	e.Drained = e.Verb == Serves && d.IsDrained(site)
	if e.Fate == Fatal && (e.Verb == invokes || e.On.Path != "" || e.Drained) {
		e.Fate = Handled
	}
	switch e.Verb {
	case Awaits:
		if awaitsSignal(site) {
			e.Context = Ref{}
		}
	case Waits:
		e.Settled = e.Settled || site.Way == "" && d.TellsBeside(site)
	case Drains:
		if _, cause := d.DoneContext(site); cause != nil || e.Context.IsZero() && !site.Context.IsZero() {
			e.Context, e.Settled = Ref{}, true
		}
		fallthrough
	case invokes:
		_, stopping := d.StopBefore(site)
		e.Settled = e.Settled || stopping && e.Context.IsZero() || d.HasTimer
	}
	return e
}

// alwaysPasses reports whether a declaration that has not failed has passed a site when it returns.
func (d Decl) alwaysPasses(site Site) bool {
	return list.Of[*ssa.Return](slices.Collect(ssautil.Instructions[*ssa.Return](d.Function))).All(func(ret *ssa.Return) bool {
		return ssautil.Dominates(site.outer, ret) || ssautil.IsOnError(ret) || ret.Block() == d.Recover
	})
}

// mapped returns an event with each of its refs replaced.
func (e Event) mapped(replace func(Ref) Ref) Event {
	e.On, e.Context, e.Group = replace(e.On), replace(e.Context), replace(e.Group)
	e.Args, e.Until = slices.Clone(e.Args), slices.Clone(e.Until)
	for i := range e.Args {
		e.Args[i] = replace(e.Args[i])
	}
	for i := range e.Until {
		e.Until[i].Ref = replace(e.Until[i].Ref)
	}
	return e
}

// forCaller replaces the root of a ref by its number.
func (d Decl) forCaller(ref Ref) Ref {
	if ctx := ref.Value(); ctx != nil && model.IsContext(ctx.Type()) {
		for _, link := range chainOf(ctx) {
			verb := contexts.VerbOf(link)
			ref.Derived, ref.Bounded = ref.Derived || verb == model.WithCancel || verb == model.WithDeadline, ref.Bounded || verb == model.WithDeadline
			ref.root = link
		}
	}
	root := ref.root
	if ref.root = nil; root == nil {
		return ref
	}
	ref.Param = ssautil.ParamIndex(d.Function, root) + 1
	for i := range d.Signature.Results().Len() {
		if ref.Param == 0 && !model.IsContext(root.Type()) && slices.ContainsFunc(slices.Collect(ssautil.Returned(d.Function, i)), func(v ssa.Value) bool { return refOf(v).Value() == root }) {
			ref.Param = -1 - i
		}
	}
	return ref
}

// bound returns a summary's event as it happens at a call. result may be nil.
func (e Event) bound(args []Ref, result func(int) Ref) Event {
	e.Given = e.Given || !e.Group.IsZero() && slices.ContainsFunc(e.Until, func(cue Cue) bool { return cue.Path == "" })
	return e.mapped(func(ref Ref) Ref {
		var root Ref
		if ref.Param > 0 && ref.Param <= len(args) {
			root = args[ref.Param-1]
		} else if ref.Param < 0 && result != nil {
			root = result(-1 - ref.Param)
		}
		return root.below(ref)
	})
}

// apply returns the events of a call of a literal or of a declared function.
func (r *reader) apply(instr ssa.Instruction, callee calls.Callee, args []Ref) (sites []Site) {
	var bound []Site
	switch {
	case callee.Func != nil:
		for _, e := range r.summaries.OfCallee(callee).Events {
			site := Site{Instr: instr, Event: e.bound(args, func(i int) Ref {
				if call, ok := instr.(*ssa.Call); ok && ssautil.Callee(call) == callee.Func {
					return refOf(ssautil.Result(call, i))
				}
				return Ref{}
			})}
			if e.Fate == Fatal {
				site.Exit = instr
			}
			bound = append(bound, site)
		}
	case callee.Body != nil:
		for _, site := range r.sitesOf(callee.Body) {
			site.Event = site.mapped(func(ref Ref) Ref {
				if param, ok := ref.root.(*ssa.Parameter); ok && param.Parent() == callee.Body && len(args) == len(callee.Body.Params) {
					return args[slices.Index(callee.Body.Params, param)].below(ref)
				}
				return ref
			})
			bound = append(bound, site)
		}
	}
	for _, site := range bound {
		if site.Verb == invokes && site.Method == "" && !site.On.IsParameter() {
			sites = append(sites, r.callBack(site)...)
		} else if r.fields.resolve(&site.Event) {
			sites = append(sites, site)
		}
	}
	return sites
}

// callBack returns the events of a func that a callee is given and calls.
func (r *reader) callBack(call Site) (sites []Site) {
	if r.nesting++; r.nesting <= maxNesting {
		for _, site := range r.run(call.Instr, call.On.Value(), call.Args) {
			if site, matters := call.inside(site); matters {
				sites = append(sites, site)
			}
		}
	}
	r.nesting--
	return sites
}

// maxNesting bounds callbacks that call callbacks.
const maxNesting = 4

// inside returns a site of the code that a call through a port or a func value runs, under the circumstances of that call.
func (s Site) inside(inner Site) (Site, bool) {
	if inner.Instr == s.Instr {
		inner.Way = s.Way + inner.Way
	}
	if !inner.Apart && inner.Verb.takesTime() {
		inner.Group = s.Group
	}
	if inner.Fate.isReturned() {
		inner.Fate, inner.Exit = s.Fate, s.Exit
	}
	inner.Apart, inner.Settled = inner.Apart || s.Apart, inner.Settled || s.Settled && inner.Verb == Drains && inner.Context.IsZero()
	return inner, inner.Verb != Runs || !inner.Apart || !inner.Group.IsZero()
}
