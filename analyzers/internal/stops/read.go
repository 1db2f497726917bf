package stops

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/contexts"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A reader finds the events of one package's functions.
type reader struct {
	*open

	calls     *calls.Package
	summaries *calls.Summaries[summary]
	bodies    map[*ssa.Function]*lifetime.Decl // by each function of the family
	sites     map[*ssa.Function]list.Of[Site]
	nesting   int // of the callbacks that are being followed
}

func newReader(pass *analysis.Pass, pkg *open) *reader {
	r := &reader{
		open: pkg, calls: pass.ResultOf[calls.Analyzer].(*calls.Package),
		bodies: map[*ssa.Function]*lifetime.Decl{}, sites: map[*ssa.Function]list.Of[Site]{},
	}
	for _, f := range pass.ResultOf[ownership.Summaries].(*ownership.Open).Decls {
		for _, fn := range f.Family {
			r.bodies[fn] = f
		}
	}
	r.summaries = calls.NewSummaries(pass, &pkg.Log, calls.Domain[summary]{OfBody: r.summarise})
	return r
}

// maxSites bounds the events of one function, for a literal that is called twice has them twice.
const maxSites = 1000

// sitesOf returns the events of a declaration or of a literal.
func (r *reader) sitesOf(fn *ssa.Function) list.Of[Site] {
	if sites, begun := r.sites[fn]; begun {
		return sites
	}
	r.sites[fn] = nil // a literal may call itself
	var sites list.Of[Site]
	var deferred []ssa.Instruction
	inLoop := map[*ssa.BasicBlock]bool{}
	add := func(instr ssa.Instruction, found []Site) {
		for _, site := range found[:max(0, min(len(found), maxSites-len(sites)))] {
			site.outer, site.index, site.Repeats = instr, len(sites), site.Repeats || site.Verb == Tells && inLoop[instr.Block()]
			sites = append(sites, site)
			if relay, ok := relayOf(sites, site); ok {
				relay.index = len(sites)
				sites = append(sites, relay)
			}
		}
	}
	for _, block := range ssautil.Ordered(fn) {
		if !inLoop[block] {
			for _, member := range ssautil.LoopAt(block).Blocks() {
				inLoop[member] = true
			}
		}
		add(block.Instrs[0], r.loopAt(block))
		for _, instr := range block.Instrs {
			if _, ok := instr.(*ssa.Defer); ok {
				deferred = append(deferred, instr)
			} else {
				add(instr, r.sitesAt(instr))
			}
		}
	}
	for _, instr := range slices.Backward(deferred) {
		add(instr, r.sitesAt(instr))
	}
	r.followErrors(sites)
	r.sites[fn] = sites
	return sites
}

// relayOf returns a wait for a channel as one for the group that a goroutine awaits before it closes that:
//
//	go func() { workers.Wait(); close(done) }()
//	<-done
func relayOf(earlier []Site, wait Site) (Site, bool) {
	if wait.Verb != Waits || wait.On.Value() == nil || wait.Instr != wait.outer {
		return Site{}, false
	}
	for _, s := range earlier {
		if s.Verb == Waits && s.Group.Is(wait.On) {
			wait.On = s.On
			return wait, true
		}
	}
	return Site{}, false
}

func own(instr ssa.Instruction, e Event) []Site { return []Site{{Event: e, Instr: instr}} }

func (r *reader) sitesAt(instr ssa.Instruction) []Site {
	switch instr := instr.(type) {
	case *ssa.Send:
		return own(instr, Event{Verb: Tells, On: refOf(instr.Chan), Sends: true})
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			return r.receive(instr)
		}
	case *ssa.Select:
		return choose(instr)
	case *ssa.Go:
		return started(r.call(instr), Ref{})
	case ssa.CallInstruction:
		return r.call(instr)
	case *ssa.Store:
		if ssautil.Cell(instr.Addr) == nil {
			return r.mention(instr, instr.Val)
		}
	case *ssa.Return:
		return r.mention(instr, instr.Results...)
	}
	return nil
}

func (r *reader) receive(instr *ssa.UnOp) []Site {
	ctx := contexts.DoneOf(instr.X)
	switch {
	case isTimer(instr.X):
	case ctx != nil:
		return append(own(instr, Event{Verb: Awaits, Context: refOf(ctx)}), r.runs(instr, []Cue{{Ref: refOf(ctx)}})...)
	case carries(instr.X, model.IsSignal):
		return own(instr, Event{Verb: Awaits})
	case !instr.CommaOk:
		return own(instr, Event{Verb: Waits, On: refOf(instr.X)})
	}
	return nil
}

// choose takes a select for the wait for the stop if it has a signal's case, or a context's and only errors besides.
func choose(instr *ssa.Select) (sites []Site) {
	for _, state := range instr.States {
		ctx := contexts.DoneOf(state.Chan)
		switch {
		case state.Dir == types.SendOnly:
			sites = append(sites, own(instr, Event{Verb: Tells, On: refOf(state.Chan), Sends: true})...)
		case !instr.Blocking || isTimer(state.Chan):
		case ctx == nil && !carries(state.Chan, model.IsSignal) && !ssautil.InLoop(instr) && othersAre(instr, state, isLimit):
			sites = append(sites, own(instr, Event{Verb: Waits, On: refOf(state.Chan), GivesUp: true})...)
		case carries(state.Chan, model.IsSignal):
			sites = append(sites, own(instr, Event{Verb: Awaits})...)
		case ctx != nil && (endsOnSignal(ctx) && !ssautil.InLoop(instr) || othersAre(instr, state, isFailure)):
			sites = append(sites, own(instr, Event{Verb: Awaits, Context: refOf(ctx)})...)
		}
	}
	return sites
}

// othersAre reports whether all the cases of a select but one receive from channels that pass a test.
func othersAre(instr *ssa.Select, one *ssa.SelectState, test func(ssa.Value) bool) bool {
	return list.Of[*ssa.SelectState](instr.States).All(func(state *ssa.SelectState) bool {
		return state == one || state.Dir == types.RecvOnly && test(state.Chan)
	})
}

func isFailure(channel ssa.Value) bool { return carries(channel, ssautil.IsError) }

func isLimit(channel ssa.Value) bool { return isTimer(channel) || contexts.DoneOf(channel) != nil }

func carries(channel ssa.Value, test func(types.Type) bool) bool {
	t, ok := channel.Type().Underlying().(*types.Chan)
	return ok && test(t.Elem())
}

func isTimer(channel ssa.Value) bool {
	if ctx := contexts.DoneOf(channel); ctx != nil {
		return len(contexts.Of(ctx).Deadlines) > 0
	}
	return carries(channel, model.IsTime)
}

func (r *reader) call(instr ssa.CallInstruction) []Site {
	common := instr.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		if builtin.Name() == "close" {
			return own(instr, Event{Verb: Tells, On: refOf(common.Args[0])})
		}
		return nil
	}
	callee := r.calls.Resolve(instr)
	if sites, isLibrary := r.callLibrary(instr, callee); isLibrary {
		return sites
	}
	var sites []Site
	switch holder := calls.ReceiverHolder(common); {
	case callee.Func == nil && callee.Body == nil:
		sites = callValue(instr, refOf(common.Value), refsOf(callee.Args))
	case callee.Func == nil || !ssautil.IsAbstract(callee.Func):
		if callee.Func == nil || len(r.summaries.OfCallee(callee).Events) > 0 {
			sites = r.apply(instr, callee, refsOf(callee.Args))
		}
	case mayStartOrStop(callee.Func.Signature()):
		if holder.IsZero() && len(callee.Args) > 0 { // a method value
			holder = calls.ValueHolder(callee.Args[0])
		}
		if !holder.IsZero() {
			sites = own(instr, Event{Verb: invokes, Holder: holder, Method: callee.Func.Name(), Args: refsOf(callee.Args), Fate: Returned})
		}
	}
	for _, arg := range common.Args {
		if ssautil.IsFunc(ssautil.Unwrap(arg).Type()) && !r.isRunBy(callee, arg) {
			sites = append(sites, r.mention(instr, arg)...)
		}
	}
	return sites
}

// callValue is the call of a func value of unknown origin. One with no results may be a cancel func.
func callValue(instr ssa.Instruction, value Ref, args []Ref) (sites []Site) {
	if value.IsParameter() {
		sites = own(instr, Event{Verb: invokes, On: value, Args: args, Fate: Returned})
	}
	if sig := instr.(ssa.CallInstruction).Common().Signature(); sig.Results().Len() == 0 && sig.Params().Len() <= 1 {
		sites = append(sites, own(instr, Event{Verb: Tells, On: value})...)
	}
	return sites
}

func refsOf(values []ssa.Value) []Ref {
	refs := make([]Ref, len(values))
	for i, v := range values {
		refs[i] = refOf(v)
	}
	return refs
}

// mayStartOrStop reports whether a method has the shape of one that serves, runs or stops: it takes
// no data, and gives none. Following all the others through ports would find nothing.
func mayStartOrStop(sig *types.Signature) bool {
	return sig.Results().Len() == ssautil.ErrorIndex(sig)+1 && sig.Results().Len() <= 1 &&
		list.Of[*types.Var](slices.Collect(sig.Params().Variables())).All(func(param *types.Var) bool {
			t := param.Type()
			_, isChan := t.Underlying().(*types.Chan)
			return model.IsContext(t) || model.IsDuration(t) || model.IsListener(t) || model.IsFollowed(t) || isChan || ssautil.IsString(t) && sig.Params().Len() == 1
		})
}

// run returns the events of calling a func value.
func (r *reader) run(instr ssa.Instruction, value ssa.Value, args []Ref) []Site {
	if value == nil {
		return nil
	}
	callee := r.calls.ResolveValue(value)
	args = append(refsOf(callee.Args), args...)
	switch {
	case callee.Func == nil && callee.Body == nil && refOf(value).IsParameter():
		return own(instr, Event{Verb: invokes, On: refOf(value), Args: args, Fate: Returned})
	case callee.Func != nil && ssautil.IsAbstract(callee.Func) && len(callee.Args) > 0:
		if holder := calls.ValueHolder(callee.Args[0]); !holder.IsZero() {
			return own(instr, Event{Verb: invokes, Holder: holder, Method: callee.Func.Name(), Args: args, Fate: Returned})
		}
	}
	if e := r.describe(callee.Func, args); e.Verb != 0 {
		e.Settled = e.Settled || len(args) < callee.Func.Signature().Params().Len()+1
		return own(instr, e)
	}
	return r.apply(instr, callee, args)
}

// mention returns the events of the funcs among some values, which other code may run at any time.
func (r *reader) mention(instr ssa.Instruction, values ...ssa.Value) (sites []Site) {
	for _, v := range values {
		if !ssautil.IsFunc(ssautil.Unwrap(v).Type()) || refOf(v).IsParameter() {
			continue
		}
		for _, site := range r.run(instr, v, nil) {
			if site.Apart, site.Fate = true, site.Fate.unreturned(); site.Verb != Runs || !site.Group.IsZero() {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// isRunBy reports whether a callee is seen to call a func that it is given.
func (r *reader) isRunBy(callee calls.Callee, arg ssa.Value) bool {
	return callee.Func != nil && slices.ContainsFunc(r.summaries.OfCallee(callee).Events, func(e Event) bool {
		return e.Verb == invokes && e.On.Param == slices.Index(callee.Args, arg)+1 && e.On.Param > 0
	})
}

// started returns the events of a goroutine. With no group given, that is what it is done in, or closes, at its end.
func started(events []Site, group Ref) (sites []Site) {
	for i, site := range events {
		if !site.Apart && site.Verb.takesTime() {
			if site.Group = group; group.IsZero() {
				site.Group = toldLast(events, i)
			}
		}
		if site.Apart, site.Fate = true, site.Fate.unreturned(); site.Verb != Runs || !site.Group.IsZero() {
			sites = append(sites, site)
		}
	}
	return sites
}

// toldLast returns the group that a goroutine is done in, or the channel that it closes, after one of its events and at no other time.
func toldLast(events list.Of[Site], i int) Ref {
	for _, tell := range slices.Backward(events[i+1:]) {
		isSame := func(s Site) bool { return s.Verb == Tells && s.On.Is(tell.On) }
		if tell.Verb == Tells && !events[:i].Any(isSame) && !events.Any(func(s Site) bool { return isSame(s) && (s.Apart || s.Repeats || s.Sends) }) {
			return tell.On
		}
	}
	return Ref{}
}
