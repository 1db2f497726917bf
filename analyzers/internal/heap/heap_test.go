package heap_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
)

type (
	place = heap.Place[struct{}]
	set   = heap.Set[struct{}]
)

type graph struct{ *heap.Graph[struct{}] }

var roomy = heap.Limits{Depth: 8, Size: 1000}

func newGraph(limits heap.Limits) graph { return graph{heap.New[struct{}](limits)} }

func (g graph) root(origin heap.Origin, name string) *place {
	return g.Root(heap.Key{Origin: origin, Name: name}, nil)
}

func (g graph) local(name string) *place { return g.root(heap.Local, name) }

// assign does object.step = value.
func (g graph) assign(object *place, step string, value *place) {
	g.Store(g.Slots(set{object}, step), set{value})
}

func want(t *testing.T, got set, expected string) {
	t.Helper()
	var names []string
	for _, p := range got {
		names = append(names, p.Root().Step()+p.Path())
	}
	if text := strings.Join(names, " "); text != expected {
		t.Errorf("got %q, want %q", text, expected)
	}
}

func reach(from *place, edges heap.Edges) (found set) {
	set{from}.Reach(edges, func(p *place) { found = append(found, p) })
	return found
}

func TestStoreAddsAndNeverReplaces(t *testing.T) {
	g := newGraph(roomy)
	repo := g.local("repo")
	for _, name := range []string{"tx", "pool", "tx"} {
		g.assign(repo, "db", g.local(name))
	}
	want(t, g.LoadField(set{repo}, "db"), "tx pool")
	want(t, g.local("tx").HeldBy(), "repo.db")
	want(t, g.LoadField(set{repo}, "log"), "repo.log")
}

func TestSharedAddressMayStillHoldWhatTheCallerPut(t *testing.T) {
	g := newGraph(roomy)
	repo := g.root(heap.Parameter, "repo")
	g.assign(repo, "db", g.local("tx"))
	want(t, g.LoadField(set{repo}, "db"), "repo.db tx")
}

func TestCopyReadsTheOriginalUntilItIsWritten(t *testing.T) {
	g := newGraph(roomy)
	original, clone := g.local("original"), g.local("clone")
	g.assign(original, "db", g.local("pool"))
	g.assign(clone, heap.Copy, original)
	g.assign(original, heap.Copy, clone)
	want(t, g.LoadField(set{clone}, "db"), "pool")
	want(t, g.LoadField(set{clone}, "log"), "clone.log")
	g.assign(clone, "db", g.local("tx"))
	want(t, g.LoadField(set{clone}, "db"), "tx")
}

func TestPassIsOutdatedByNewStoreAfterRead(t *testing.T) {
	for name, read := range map[string]func(graph, *place){
		"load": func(g graph, p *place) { g.LoadField(set{p}, "db") },
		"scan": graph.Scan,
	} {
		g := newGraph(roomy)
		for pass, outdated := range []bool{true, false} {
			g.StartPass()
			read(g, g.local("repo"))
			g.assign(g.local("repo"), "db", g.local("tx"))
			if g.IsOutdated() != outdated {
				t.Errorf("%s, pass %d: outdated is not %t", name, pass, outdated)
			}
		}
	}
}

func TestWhatLiesTooDeepIsOnePlace(t *testing.T) {
	g := newGraph(heap.Limits{Depth: 1, Size: 1000})
	inner := g.Slots(set{g.local("outer")}, "inner")
	want(t, g.Slots(inner, heap.Uses), "outer.inner.~")
	want(t, g.Truncated(), "")
	want(t, g.LoadField(inner, "db"), "")
	want(t, g.Truncated(), "outer.inner")
	want(t, g.Slots(g.Slots(inner, "a"), "b"), "outer.inner.*")
}

func TestFullGraphStopsGrowing(t *testing.T) {
	g := newGraph(heap.Limits{Depth: 8, Size: 3})
	list := g.local("list")
	for i := range 5 {
		g.assign(list, heap.Element, g.local(strconv.Itoa(i)))
	}
	want(t, list.Find(heap.Element).Holds(), "0")
	if !g.IsFull() {
		t.Error("the graph is not full")
	}
	if g.Grow(10); g.IsFull() {
		t.Error("the graph is still full")
	}
}

func TestRepeatedStoresAddNothingAndUseUpTheGraphSlowly(t *testing.T) {
	g := newGraph(roomy)
	list, items := g.Slots(set{g.local("list")}, heap.Element), set{}
	for i := range 100 {
		items = append(items, g.local(strconv.Itoa(i)))
	}
	passes := 0
	for ; !g.IsFull() && passes < 10_000; passes++ {
		g.Store(list, items)
	}
	if held := len(list[0].Holds()); held != len(items) || passes < 100 || !g.IsFull() {
		t.Errorf("it holds %d after %d passes; full: %t", held, passes, g.IsFull())
	}
}

func TestSearchesEndOnCyclesAndTellUsingFromHolding(t *testing.T) {
	g := newGraph(roomy)
	server, pool := g.local("server"), g.local("pool")
	g.assign(server, "self", server)
	g.assign(server, heap.Uses, pool)
	want(t, reach(server, heap.Holding), "server server.self")
	want(t, reach(server, heap.Using), "server server.self server.~ pool")
	if pool.Holders()[server] || !pool.Users()(set{server}) {
		t.Error("the server should use the pool, and not hold it")
	}
	var seen heap.Visited[struct{}]
	seen.Search(set{server}, heap.Holding)
	want(t, seen.Search(set{server, pool}, heap.Holding), "pool")
}

func TestPathInAnotherRoot(t *testing.T) {
	g := newGraph(roomy)
	service, queries := g.local("service"), g.local("queries")
	g.assign(queries, "db", g.local("pool"))
	g.assign(g.Child(service, "q"), heap.Copy, queries)
	q := g.Child(g.root(heap.Parameter, "s"), "q")
	want(t, g.Child(q, "db").In(service), "queries.db pool")
	want(t, g.Child(q, "log").In(service), "")
}

func TestUnionKeepsOrderAndItsOperands(t *testing.T) {
	for _, n := range []int{2, 200} {
		g := newGraph(roomy)
		var all set
		var names []string
		for i := range 3 * n {
			all, names = append(all, g.Child(g.local("app"), strconv.Itoa(i))), append(names, "app."+strconv.Itoa(i))
		}
		want(t, all[:2*n].Union(all[n:]), strings.Join(names, " "))
		want(t, all[:n].Union(all[2*n:])[n:], strings.Join(names[2*n:], " "))
		want(t, all, strings.Join(names, " "))
		want(t, set{g.local("app").Find("1")}, "app.1")
	}
}
