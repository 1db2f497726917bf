package shutdownorder

import (
	"math/bits"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A path's state has one bit of each role for each instruction that starts
// goroutines, three flags, and above them which servers and workers there have been.
const (
	maxStarts = 12
	history   = 3*maxStarts + 3

	servers  uint64 = 1<<maxStarts - 1           // it serves requests that use the pool
	workers         = servers << maxStarts       // it uses the pool itself
	drainers        = servers << (2 * maxStarts) // it will shut a server down

	forced    uint64 = 1 << (3 * maxStarts) // a server was stopped without waiting
	signalled        = forced << 1          // the stop signal has come
	closed           = forced << 2
)

// An order is the shutdown of one pool in one function.
type order struct {
	f        *lifetime.Decl
	fn       *ssa.Function
	pool     *effects.Place
	usesPool func(effects.Set) bool
	inTest   bool
	relays   list.Of[list.Of[effects.Effect]] // what each call does that starts a goroutine which waits

	workers []ssa.Instruction // the starts of all that have been seen
	turn    int               // the index of the one that this walk follows
	starts  []ssa.Instruction // of this walk, in the order of their bits
	fed     int               // how many effects of the instruction at hand have been seen
	closes  map[ssa.Instruction]*closing
	last    *closing
}

// A closing is what the paths show at one Close.
type closing struct {
	running   uint64          // on some path
	stopped   uint64          // on some path, after they had started: the other path is then one on which they failed
	awaitedBy ssa.Instruction // a drain or a wait that comes too late
	worker    ssa.Instruction // the start of the first that still runs
	server    ssa.Instruction // likewise
	beside    bool            // the Close is in a goroutine that waits for nothing
}

func newOrder(f *lifetime.Decl, fn *ssa.Function, pool *effects.Place, inTest bool) *order {
	o := &order{f: f, fn: fn, pool: pool, usesPool: pool.Users(), inTest: inTest, closes: map[ssa.Instruction]*closing{}}
	for _, member := range f.Family {
		for call := range ssautil.Instructions[ssa.CallInstruction](member) {
			if f.OwnEffects(call).Any(isRelayed) {
				o.relays = append(o.relays, f.OwnEffects(call).Without(func(e effects.Effect) bool {
					return !e.Runs(summary.Elsewhere) || !isRelayed(e) && !mayTell(e)
				}))
			}
		}
	}
	return o
}

// follow walks the paths on which nothing fails. Workers do not bear on each
// other, so each has a walk of its own, and n optional ones do not make 2^n states.
func (o *order) follow(gaps *incomplete.Log) map[ssa.Instruction]*closing {
	for ; o.turn < max(1, len(o.workers)); o.turn++ {
		o.starts = nil
		for _, c := range o.closes {
			c.running, c.stopped = 0, 0
		}
		if !o.f.Run(o.fn, gaps, effects.Automaton{Succeeds: true, At: o.arrive, Next: o.step}) {
			return nil
		}
		if len(o.starts) > maxStarts {
			gaps.Add(o.fn.Pos(), "this function starts or drains servers in more than %d goroutines, which is all that pgxlint follows", maxStarts-1)
			return nil
		}
		for _, c := range o.closes {
			if c.running &^= c.stopped; c.running&workers != 0 && c.worker == nil {
				c.worker = o.workers[o.turn]
			}
			if first := bits.TrailingZeros64(c.running & servers); first < len(o.starts) && c.server == nil {
				c.server = o.starts[first]
			}
		}
	}
	return o.closes
}

// bit returns the bit of a start in one role; 0 if there are too many to follow.
func (o *order) bit(start ssa.Instruction, role uint64) uint64 {
	if !slices.Contains(o.starts, start) {
		o.starts = append(o.starts, start)
	}
	return role & (role & -role << slices.Index(o.starts, start))
}

// isFollowed notes a worker, and reports whether it is this walk's.
func (o *order) isFollowed(worker ssa.Instruction) bool {
	if !slices.Contains(o.workers, worker) {
		o.workers = append(o.workers, worker)
	}
	return o.workers[o.turn] == worker
}

// started returns the bits, in the given roles, of the goroutines with an effect that passes a test.
func (o *order) started(roles uint64, test func(effects.Effect) bool) (found uint64) {
	for _, start := range o.starts {
		if o.f.OwnEffects(start).Any(func(e effects.Effect) bool { return e.Runs(summary.InGoroutine) && test(e) }) {
			found |= o.bit(start, servers) | o.bit(start, workers) | o.bit(start, drainers)
		}
	}
	return found & roles
}

func (o *order) arrive(state uint64, _ ssa.Instruction) uint64 {
	o.fed = 0
	return state
}

// step takes a callee's waits again after its last effect, for what a literal does in the callee's goroutine is listed after them.
func (o *order) step(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	state = o.next(state, site, e)
	own := o.f.OwnEffects(site)
	if o.fed++; o.fed < len(own) || !slices.Contains(o.starts, site) {
		return state
	}
	for _, wait := range own {
		if wait.Waits() && !wait.Runs(summary.Elsewhere|summary.InHandler) && (wait.Verb != model.AwaitStop || wait.Ambiguous) {
			state = o.await(state, site, wait)
		}
	}
	return state
}

func (o *order) next(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	_, isGo := site.(*ssa.Go)
	switch {
	case e.Runs(summary.InHandler):
		return state
	case closesPool(e) && poolOf(e) == o.pool:
		return o.close(state, site, e)
	case isGo, e.Runs(summary.InGoroutine) && !e.Runs(summary.InCallback):
		return o.inGoroutine(state, site, e)
	case !e.Runs(summary.InCallback) && returnsEarly(e) && o.servesPool(e):
		// ListenAndServe returns when Shutdown starts, so its requests are now the drainer's.
		inherited := state & drainers >> (2 * maxStarts)
		return state | inherited | inherited<<history
	case e.Verb == model.Kill:
		return state | forced
	case e.Verb == model.Drain:
		o.blame(state, e, o.servesPool(e) || pools.MayUseAny(e))
		return state &^ o.drainedBy(e)
	case e.Verb == model.AwaitStop && (state&signalled == 0 && !e.InCallee || !e.Ambiguous) && !o.marksEnd(e.Instr):
		return state | signalled
	case takesSlot(e):
		return state &^ o.holdersOfSlot(e)
	case e.Waits():
		after := o.await(state, site, e)
		o.blame(state, e, e.Verb == model.Wait && (after != state || o.pool.Label.Resource == nil && e.On.Any((*effects.Place).IsOpaque)))
		return after
	case e.Verb == model.Stop, e.Verb == model.Call && !e.Runs(summary.InCallback), e.Verb == model.Invoke && model.SoundsLikeStop(e.Name):
		return state &^ (servers | workers | drainers)
	}
	return state
}

func (o *order) inGoroutine(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	switch {
	case e.Verb == model.Serve && o.servesPool(e):
		return state | o.bit(site, servers) | o.bit(site, servers)<<history
	case e.Verb == model.Drain:
		return state | o.bit(site, drainers)
	case o.works(e):
		// A test's fixtures start background work that the test does not care to finish.
		if _, isGo := site.(*ssa.Go); o.inTest && !isGo && e.Instr == site {
			return state
		}
		if !o.f.OwnEffects(site).Any(func(other effects.Effect) bool { return other.Verb == model.Serve || closesPool(other) }) && o.isFollowed(site) {
			return state | o.bit(site, workers) | o.bit(site, workers)<<history
		}
	}
	return state
}

// works reports whether an effect may be work on the pool. A Ping that fails loses none.
func (o *order) works(e effects.Effect) bool {
	return e.Verb.ReachesServer() && !e.Pings() && e.On.Has(o.pool) || (e.Verb == model.Use || e.Verb == model.Invoke) && o.usesPool(e.On)
}

func returnsEarly(e effects.Effect) bool { return e.Server.Has(model.ReturnsEarly) }

// mayBeSame reports whether two servers, or two groups, cannot be told apart.
func mayBeSame(a, b effects.Set) bool {
	return len(a) == 0 || len(b) == 0 || a.Meets(b) || a.Any((*effects.Place).IsOpaque) || b.Any((*effects.Place).IsOpaque)
}

func (o *order) drainedBy(drain effects.Effect) uint64 {
	return o.started(servers, func(e effects.Effect) bool {
		// A callee's own server is known only by what it uses.
		return e.Verb == model.Serve && (mayBeSame(e.On, drain.On) || e.InCallee && e.On.Has(o.pool))
	})
}

// await returns the state after a wait. It can be for any goroutine that tells of its end in a way that fits.
func (o *order) await(state uint64, site ssa.Instruction, wait effects.Effect) uint64 {
	waits := o.relayed(wait)
	ended := o.started(state&(servers|workers|drainers), func(e effects.Effect) bool {
		return waits.Any(func(wait effects.Effect) bool { return mayEnd(e, wait) })
	})
	if slices.Contains(o.starts, site) {
		ended |= o.bit(site, workers) // a callee that starts goroutines and then waits is taken to wait for them
	}
	if state&(forced|drainers)&^ended != 0 {
		ended &^= o.started(servers, returnsEarly)
	}
	for _, start := range o.starts {
		for _, e := range o.f.OwnEffects(start) {
			if e.Verb == model.Drain && ended&o.bit(start, drainers) != 0 {
				ended |= o.drainedBy(e)
			}
		}
	}
	return state &^ ended
}

// mayEnd reports whether what a goroutine does may be what a wait is for.
func mayEnd(e, wait effects.Effect) bool {
	switch {
	case e.Verb == model.Done && wait.Verb == model.Wait:
		return mayBeSame(e.On, wait.On)
	case e.Verb == model.Done:
		return wait.Name == "" // a library may pass it on
	case e.Verb == model.Signal:
		return wait.Verb == model.AwaitStop || wait.Verb == model.Receive && e.MayWake(wait)
	}
	return mayTell(e)
}

// mayTell reports whether a goroutine may tell of its end by an effect.
func mayTell(e effects.Effect) bool {
	return e.Verb == model.Done || e.Verb == model.Signal || e.Verb == model.Call || e.Kind == model.Cancel
}

// relayed returns a wait, and those of the goroutines that it may be for:
//
//	go func() { jobs.Wait(); close(done) }()
//	<-done
func (o *order) relayed(wait effects.Effect) list.Of[effects.Effect] {
	waits, pending := list.Of[effects.Effect]{wait}, o.relays
	for i := 0; i < len(waits); i++ {
		pending = pending.Without(func(relay list.Of[effects.Effect]) bool {
			awaited := relay.Any(func(e effects.Effect) bool { return mayEnd(e, waits[i]) })
			if awaited {
				for _, e := range relay {
					if isRelayed(e) && !waits.Any(func(known effects.Effect) bool { return known.Action == e.Action && slices.Equal(known.On, e.On) }) {
						waits = append(waits, e)
					}
				}
			}
			return awaited
		})
	}
	return waits
}

func isRelayed(e effects.Effect) bool {
	return (e.Verb == model.Wait || e.Verb == model.Receive) && e.Runs(summary.Elsewhere) && !e.Runs(summary.InHandler)
}

// close notes a Close, unless its callee also starts or stops the users and so fixes the order itself.
func (o *order) close(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	if e.Runs(summary.Elsewhere) {
		o.closeBeside(state, site, e)
		return state
	}
	if state&closed != 0 || o.f.OwnEffects(site).Any(func(other effects.Effect) bool { return stops(other) || other.Runs(summary.InGoroutine) }) {
		return state
	}
	o.last = o.closingAt(e)
	o.last.running |= state
	o.last.stopped |= state >> history &^ state
	return state | closed
}

func stops(e effects.Effect) bool {
	return e.Waits() || e.Verb == model.Drain || e.Verb == model.Stop || e.Verb == model.Invoke && model.SoundsLikeStop(e.Name)
}

// blame notes a drain or a wait that comes after the Close.
func (o *order) blame(state uint64, e effects.Effect, concernsPool bool) {
	if state&closed != 0 && concernsPool && !e.Runs(summary.InCallback) && !ssautil.InLoop(e.Instr) && !ssautil.InLoop(ssautil.Outermost(e.Instr, o.fn)) {
		o.last.awaitedBy = e.Instr
	}
}

func (o *order) servesPool(server effects.Effect) bool { return o.usesPool(pools.Routes(o.f, server)) }
