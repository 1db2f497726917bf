package shutdownorder

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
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

	workers []ssa.Instruction // the starts of all that have been seen
	turn    int               // the index of the one that this walk follows
	starts  []ssa.Instruction // of this walk, in the order of their bits
	closes  map[ssa.Instruction]*closing
	last    *closing
}

// A closing is what the paths show at one Close.
type closing struct {
	running   uint64          // on some path
	stopped   uint64          // on some path, after they had started: the other path is then one on which they failed
	awaitedBy ssa.Instruction // a drain or a wait that comes too late
	worker    ssa.Instruction // the start of the first that still runs
}

func newOrder(f *lifetime.Decl, fn *ssa.Function, pool *effects.Place, inTest bool) *order {
	return &order{f: f, fn: fn, pool: pool, usesPool: pool.Users(), inTest: inTest, closes: map[ssa.Instruction]*closing{}}
}

// follow walks the paths on which nothing fails. Workers do not bear on each
// other, so each has a walk of its own, and n optional ones do not make 2^n states.
func (o *order) follow(gaps *incomplete.Log) map[ssa.Instruction]*closing {
	for ; o.turn < max(1, len(o.workers)); o.turn++ {
		o.starts = nil
		for _, c := range o.closes {
			c.running, c.stopped = 0, 0
		}
		if !o.f.Run(o.fn, gaps, effects.Automaton{Succeeds: true, Next: o.next}) {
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

func (o *order) next(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	_, isGo := site.(*ssa.Go)
	switch {
	case e.Runs(summary.InHandler):
		return state
	case closesPool(e) && e.Target() == o.pool:
		return o.close(state, site, e)
	case isGo, e.Runs(summary.InGoroutine) && !e.Runs(summary.InCallback):
		return o.inGoroutine(state, site, e)
	case e.Verb == model.Serve && !e.Runs(summary.InCallback) && isHTTP(e) && o.servesPool(e):
		// ListenAndServe returns when Shutdown starts, so its requests are now the drainer's.
		inherited := state & drainers >> (2 * maxStarts)
		return state | inherited | inherited<<history
	case e.Verb == model.Kill:
		return state | forced
	case e.Verb == model.Drain:
		o.blame(state, e, o.servesPool(e) || o.mayServePool(e))
		return state &^ o.drainedBy(e)
	case e.Verb == model.AwaitStop && (state&signalled == 0 && !e.InCallee || !e.Ambiguous):
		return state | signalled
	case e.Waits():
		after := o.await(state, site, e)
		o.blame(state, e, e.Verb == model.Wait && (after != state || o.pool.Label.Resource == nil && e.On.Any((*effects.Place).IsOpaque)))
		return after
	case e.Verb == model.Stop, e.Verb == model.Call && !e.Runs(summary.InCallback), e.Verb == model.Invoke && model.SoundsLikeStop(e.Name):
		return state &^ (servers | workers | drainers)
	}
	return state
}

func isHTTP(e effects.Effect) bool { return strings.HasPrefix(e.Name, "http.") }

func (o *order) inGoroutine(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	switch {
	case e.Verb == model.Serve && o.servesPool(e):
		return state | o.bit(site, servers) | o.bit(site, servers)<<history
	case e.Verb == model.Drain:
		return state | o.bit(site, drainers)
	case e.Verb.ReachesServer() && e.On.Has(o.pool), (e.Verb == model.Use || e.Verb == model.Invoke) && o.usesPool(e.On):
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
	ended := o.started(state&(servers|workers|drainers), func(e effects.Effect) bool {
		if e.Verb == model.Done {
			return wait.Verb != model.Wait || mayBeSame(e.On, wait.On)
		}
		return e.Verb == model.Signal || e.Verb == model.Call || e.Kind == model.Cancel
	})
	if slices.Contains(o.starts, site) {
		ended |= o.bit(site, workers) // a callee that starts goroutines and then waits is taken to wait for them
	}
	if state&drainers&^ended != 0 {
		ended &^= o.started(servers, func(e effects.Effect) bool { return e.Verb == model.Serve && isHTTP(e) })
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

// close notes a Close, unless its callee also starts or stops the users and so fixes the order itself.
func (o *order) close(state uint64, site ssa.Instruction, e effects.Effect) uint64 {
	if e.Runs(summary.Elsewhere) {
		if o.followsSignalAtOnce(site, e) && o.f.Effects(o.fn).Any(func(other effects.Effect) bool { return other.Verb == model.Serve && o.servesPool(other) }) {
			o.closes[e.Instr] = &closing{running: servers}
		}
		return state
	}
	if state&closed != 0 || o.f.OwnEffects(site).Any(func(other effects.Effect) bool { return stops(other) || other.Runs(summary.InGoroutine) }) {
		return state
	}
	if o.closes[e.Instr] == nil {
		o.closes[e.Instr] = &closing{}
	}
	o.last = o.closes[e.Instr]
	o.last.running |= state
	o.last.stopped |= state >> history &^ state
	return state | closed
}

func stops(e effects.Effect) bool {
	return e.Waits() || e.Verb == model.Drain || e.Verb == model.Stop || e.Verb == model.Invoke && model.SoundsLikeStop(e.Name)
}

// followsSignalAtOnce reports whether a goroutine or a callback closes the pool on the signal, with no drain between.
func (o *order) followsSignalAtOnce(site ssa.Instruction, closer effects.Effect) bool {
	atOnce := closer.Runs(summary.InSignalHook)
	for _, e := range o.f.OwnEffects(site) {
		if e.Instr == closer.Instr && closesPool(e) {
			break
		}
		atOnce = e.Verb == model.AwaitStop || atOnce && !stops(e)
	}
	return atOnce
}

// blame notes a drain or a wait that comes after the Close.
func (o *order) blame(state uint64, e effects.Effect, concernsPool bool) {
	if state&closed != 0 && concernsPool && !e.Runs(summary.InCallback) && !ssautil.InLoop(e.Instr) {
		o.last.awaitedBy = e.Instr
	}
}

// servesPool reports whether a server's handlers use the pool. With no handler it serves the default mux.
func (o *order) servesPool(server effects.Effect) bool {
	if o.usesPool(server.On) {
		return true
	}
	return isHTTP(server) && !server.InCallee && !server.On.Any(func(p *effects.Place) bool { return !p.Lacks("Handler") }) &&
		slices.ContainsFunc(slices.Collect(ssautil.Instructions[*ssa.Call](o.f.Decl)), func(call *ssa.Call) bool {
			return ssautil.Calls(call, "net/http", "Handle", "HandleFunc") && o.usesPool(o.f.Places(call.Call.Args[1]))
		})
}

// mayServePool holds for a server that was set up elsewhere, unless its name says that it only watches the service.
func (o *order) mayServePool(server effects.Effect) bool {
	return server.On.Any(func(p *effects.Place) bool {
		return p.IsOpaque() && !model.OnlyWatches(p.Step())
	})
}
