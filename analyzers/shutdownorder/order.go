package shutdownorder

import (
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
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
	f        *ownership.Function
	fn       *ssa.Function
	pool     *ownership.Place
	usesPool func(ownership.Set) bool
	inTest   bool

	starts []ssa.Instruction
	closes map[ssa.Instruction]*closing
	last   *closing
}

// A closing is what the paths show at one Close.
type closing struct {
	running   uint64          // on some path
	stopped   uint64          // on some path, after they had started: the other path is then one on which they failed
	awaitedBy ssa.Instruction // a drain or a wait that comes too late
}

func newOrder(f *ownership.Function, fn *ssa.Function, pool *ownership.Place, inTest bool) *order {
	return &order{f: f, fn: fn, pool: pool, usesPool: pool.Users(), inTest: inTest, closes: map[ssa.Instruction]*closing{}}
}

// replay follows the paths on which nothing fails.
func (o *order) replay() map[ssa.Instruction]*closing {
	if !o.f.Replay(o.fn, ownership.Script{Succeeds: true, Next: o.next}) {
		return nil
	}
	for _, c := range o.closes {
		c.running &^= c.stopped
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

func (o *order) first(state uint64) ssa.Instruction {
	return o.starts[bits.TrailingZeros64(state)%maxStarts]
}

// started returns the bits, in the given roles, of the goroutines with an effect that passes a test.
func (o *order) started(roles uint64, test func(ownership.Effect) bool) (found uint64) {
	for _, start := range o.starts {
		if o.f.OwnEffects(start).Any(func(e ownership.Effect) bool { return e.How.Is(ownership.Async) && test(e) }) {
			found |= o.bit(start, servers) | o.bit(start, workers) | o.bit(start, drainers)
		}
	}
	return found & roles
}

func (o *order) next(state uint64, e ownership.Effect) uint64 {
	_, isGo := e.Site.(*ssa.Go)
	switch {
	case e.How.Is(ownership.InHandler):
		return state
	case closesPool(e) && e.Target() == o.pool:
		return o.close(state, e)
	case isGo, e.How.Is(ownership.Async) && !e.How.Is(ownership.Maybe):
		return o.inGoroutine(state, e)
	case e.Verb == model.Serve && !e.How.Is(ownership.Maybe) && isHTTP(e) && o.servesPool(e):
		// ListenAndServe returns when Shutdown starts, so its requests are now the drainer's.
		inherited := state & drainers >> (2 * maxStarts)
		return state | inherited | inherited<<history
	case e.Verb == model.Kill:
		return state | forced
	case e.Verb == model.Drain:
		o.blame(state, e, o.servesPool(e) || o.mayServePool(e))
		return state &^ o.drainedBy(e)
	case e.Verb == model.AwaitStop && (state&signalled == 0 && !e.How.Is(ownership.Indirect) || !e.How.Is(ownership.Ambiguous)):
		return state | signalled
	case e.Waits():
		after := o.await(state, e)
		o.blame(state, e, e.Verb == model.Wait && (after != state || o.pool.Resource() == nil && e.On.Any((*ownership.Place).IsOpaque)))
		return after
	case e.Verb == model.Stop, e.Verb == model.Call && !e.How.Is(ownership.Maybe), e.Verb == model.Invoke && model.SoundsLikeStop(e.Name):
		return state &^ (servers | workers | drainers)
	}
	return state
}

func isHTTP(e ownership.Effect) bool { return strings.HasPrefix(e.Name, "http.") }

func (o *order) inGoroutine(state uint64, e ownership.Effect) uint64 {
	switch {
	case e.Verb == model.Serve && o.servesPool(e):
		return state | o.bit(e.Site, servers) | o.bit(e.Site, servers)<<history
	case e.Verb == model.Drain:
		return state | o.bit(e.Site, drainers)
	case e.Verb.ReachesServer() && e.On.Has(o.pool), (e.Verb == model.Use || e.Verb == model.Invoke) && o.usesPool(e.On):
		// A test's fixtures start background work that the test does not care to finish.
		if _, isGo := e.Site.(*ssa.Go); o.inTest && !isGo && e.Instr == e.Site {
			return state
		}
		if !o.f.OwnEffects(e.Site).Any(func(other ownership.Effect) bool { return other.Verb == model.Serve || closesPool(other) }) {
			return state | o.bit(e.Site, workers) | o.bit(e.Site, workers)<<history
		}
	}
	return state
}

// mayBeSame reports whether two servers, or two groups, cannot be told apart.
func mayBeSame(a, b ownership.Set) bool {
	return len(a) == 0 || len(b) == 0 || a.Meets(b) || a.Any((*ownership.Place).IsOpaque) || b.Any((*ownership.Place).IsOpaque)
}

func (o *order) drainedBy(drain ownership.Effect) uint64 {
	return o.started(servers, func(e ownership.Effect) bool {
		// A callee's own server is known only by what it uses.
		return e.Verb == model.Serve && (mayBeSame(e.On, drain.On) || e.How.Is(ownership.Indirect) && e.On.Has(o.pool))
	})
}

// await returns the state after a wait. It can be for any goroutine that tells of its end in a way that fits.
func (o *order) await(state uint64, wait ownership.Effect) uint64 {
	ended := o.started(state&(servers|workers|drainers), func(e ownership.Effect) bool {
		if e.Verb == model.Done {
			return wait.Verb != model.Wait || mayBeSame(e.On, wait.On)
		}
		return e.Verb == model.Signal || e.Verb == model.Call || e.Kind == model.Cancel
	})
	if slices.Contains(o.starts, wait.Site) {
		ended |= o.bit(wait.Site, workers) // a callee that starts goroutines and then waits is taken to wait for them
	}
	if state&drainers&^ended != 0 {
		ended &^= o.started(servers, func(e ownership.Effect) bool { return e.Verb == model.Serve && isHTTP(e) })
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
func (o *order) close(state uint64, e ownership.Effect) uint64 {
	if e.How.Is(ownership.Elsewhere) {
		if o.followsSignalAtOnce(e) && o.f.Effects(o.fn).Any(func(other ownership.Effect) bool { return other.Verb == model.Serve && o.servesPool(other) }) {
			o.closes[e.Instr] = &closing{running: servers}
		}
		return state
	}
	if state&closed != 0 || o.f.OwnEffects(e.Site).Any(func(other ownership.Effect) bool { return stops(other) || other.How.Is(ownership.Async) }) {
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

func stops(e ownership.Effect) bool {
	return e.Waits() || e.Verb == model.Drain || e.Verb == model.Stop || e.Verb == model.Invoke && model.SoundsLikeStop(e.Name)
}

// followsSignalAtOnce reports whether a goroutine or a callback closes the pool on the signal, with no drain between.
func (o *order) followsSignalAtOnce(closer ownership.Effect) bool {
	atOnce := closer.How.Is(ownership.OnSignal)
	for _, e := range o.f.OwnEffects(closer.Site) {
		if e.Instr == closer.Instr && closesPool(e) {
			break
		}
		atOnce = e.Verb == model.AwaitStop || atOnce && !stops(e)
	}
	return atOnce
}

// blame notes a drain or a wait that comes after the Close.
func (o *order) blame(state uint64, e ownership.Effect, concernsPool bool) {
	if state&closed != 0 && concernsPool && !e.How.Is(ownership.Maybe) && !ssautil.InLoop(e.Instr) {
		o.last.awaitedBy = e.Instr
	}
}

// servesPool reports whether a server's handlers use the pool. With no handler it serves the default mux.
func (o *order) servesPool(server ownership.Effect) bool {
	if o.usesPool(server.On) {
		return true
	}
	return isHTTP(server) && !server.How.Is(ownership.Indirect) && !server.On.Any(func(p *ownership.Place) bool { return !p.Lacks("Handler") }) &&
		slices.ContainsFunc(slices.Collect(ssautil.Instructions[*ssa.Call](o.f.Decl)), func(call *ssa.Call) bool {
			return ssautil.Calls(call, "net/http", "Handle", "HandleFunc") && o.usesPool(o.f.Places(call.Call.Args[1]))
		})
}

var watchers = []string{"metric", "pprof", "debug", "health", "probe"}

// mayServePool holds for a server that was set up elsewhere, unless its name says that it only watches the service.
func (o *order) mayServePool(server ownership.Effect) bool {
	return server.On.Any(func(p *ownership.Place) bool {
		return p.IsOpaque() && !slices.ContainsFunc(watchers, func(word string) bool { return strings.Contains(strings.ToLower(p.Field()), word) })
	})
}
