// Package export turns what a declaration does into its summary: the part of its graph
// that a caller can reach, the effects on that, and what the caller then owes.
package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/errfate"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// maxNodes bounds a summary, which may otherwise double with each caller in a chain.
const maxNodes = 20_000

// An exporter turns what a function does into its summary.
type exporter struct {
	f       *lifetime.Decl
	out     summary.Func
	nodes   map[*effects.Place]int
	classes map[nodeClass]int
	pending effects.Set // places whose contents are still to be described
	calls   []call      // whose arguments are
	lending bool        // the nodes that are made now are only arguments
	filled  effects.Set // the roots that a callback may fill
	results map[*effects.Place]string
	routes  *route.Recorder

	matters     effects.Region // from which the caller can reach an actor, or a place of its own
	active      effects.Region // that hold an actor: a resource, or a closure that does something
	globalNames map[*effects.Place]string
	onCallersTx list.Of[ssa.Instruction]
}

// Summarise returns a declaration's summary, and an error too if that is too large to show its resources.
func Summarise(f *lifetime.Decl, routes *route.Recorder) (*summary.Func, error) {
	x := &exporter{f: f, routes: routes, classes: map[nodeClass]int{}, nodes: map[*effects.Place]int{}, onCallersTx: onCallersTx(f)}
	actors := f.Roots.Without(func(root *effects.Place) bool {
		return root.Label.Resource == nil && (root.Label.Func == nil || len(root.Label.Func.Effects) == 0)
	})
	x.filled, x.results = filledByCallbacks(f), openResults(f)
	x.matters, x.active, x.globalNames = x.whatMatters(actors), actors.Holders(heap.Holding), globalNames(f.Roots, actors)
	x.describe()
	limitPortCalls(&x.out, maxPortCalls)
	var err error
	if len(x.out.Nodes) > maxNodes {
		x.out = *truncated(f.Decl.Signature)
		if len(f.Resources) > 0 {
			err = fmt.Errorf("it leaves its caller more than the %d objects and fields that pgxlint follows", maxNodes)
		}
	}
	x.out.Halts = halts(f)
	x.out.KeepsErrors = model.Logs(ssautil.Declared(f.Decl)) && slices.ContainsFunc(f.Decl.Params, func(param *ssa.Parameter) bool {
		return ssautil.IsError(param.Type()) && errfate.IsKept(param)
	})
	return &x.out, err
}

// whatMatters returns the holders of the actors and of the caller's places, and what is too deep below those.
func (x *exporter) whatMatters(actors effects.Set) effects.Region {
	seeds := slices.Clone(actors)
	for _, root := range x.f.Roots {
		if x.isNameable(root) {
			root.Each(func(p *effects.Place) {
				seeds = append(seeds, p.HeldBy()...)
				if p.Step() == heap.Beyond {
					seeds = append(seeds, p)
				}
			})
		}
	}
	return seeds.Holders(heap.Using)
}

func (x *exporter) describe() {
	f := x.f
	x.describeResults()
	for _, root := range f.Roots {
		if root.IsShared() && x.matters[root] || root.Label.Resource != nil && root.Label.Resource.Provider != "" {
			x.node(root)
		}
	}
	x.drain()
	x.out.Effects = x.export(whileHeld(f, inTransactions(f)), f.Decl)
	for _, t := range f.Traces {
		if t.IsBorrowed() && t.Place.IsShared() && t.Fn == f.Decl {
			x.out.Transitions = append(x.out.Transitions, summary.Transition{Node: x.node(t.Place), Kind: t.Kind, Outcomes: t.Outcomes})
		}
	}
	x.drain()
	x.describeArguments()
}

func (x *exporter) describeResults() {
	for ret := range ssautil.Instructions[*ssa.Return](x.f.Decl) {
		if ret.Block() == x.f.Decl.Recover {
			continue
		}
		for i, result := range ret.Results {
			for _, p := range x.f.Places(result) {
				for len(x.out.Results) <= i {
					x.out.Results = append(x.out.Results, nil)
				}
				if node := x.valueNode(p); !slices.Contains(x.out.Results[i], node) {
					x.out.Results[i] = append(x.out.Results[i], node)
				}
			}
		}
	}
	if len(x.out.Nodes) == 1 && x.out.Nodes[0].Origin == heap.Opaque && len(x.pending) == 0 {
		x.out.Nodes, x.out.Results = nil, nil
		delete(x.nodes, nil)
	}
}

// valueNode gives one node to all that does not matter, so the caller still sees that there is something else.
func (x *exporter) valueNode(p *effects.Place) int {
	if x.isNameable(p) || x.matters[p] {
		return x.node(p)
	}
	if _, known := x.nodes[nil]; !known {
		x.nodes[nil] = len(x.out.Nodes)
		x.out.Nodes = append(x.out.Nodes, summary.Node{Origin: heap.Opaque})
	}
	return x.nodes[nil]
}

// node returns the node for a place, and makes it if need be.
func (x *exporter) node(p *effects.Place) int { return x.nodeAt(nil, p) }

// nodeAt lets a place that is found at an address share the node of others of its class.
func (x *exporter) nodeAt(address, p *effects.Place) int {
	if i, known := x.nodes[p]; known {
		return i
	}
	node := summary.Node{Origin: p.Origin(), Kind: p.Label.Kind, Step: p.Step(), Types: p.Label.Types}
	var class nodeClass
	switch {
	case p.Parent() != nil:
		node.Parent, node.Open = x.node(p.Parent())+1, x.isOpen(p) && len(p.Holds()) == 0
		class = nodeClass{below: node.Parent, step: p.Step()}
	case x.results[p] != "":
		node.Open, class = true, nodeClass{origin: heap.Opaque, step: x.results[p]}
	case p.Origin() == heap.Parameter:
		node.Param = p.Index()
	case x.globalNames[p] != "":
		node.Origin, node.Step = heap.Global, x.globalNames[p]
		class = nodeClass{step: node.Step, types: strings.Join(node.Types, " ")}
	case address != nil && !x.isNameable(p) && !x.active[p] && p.Label.Kind == 0 && p.Label.Func == nil:
		class = nodeClass{heldAt: x.node(address) + 1, origin: p.Origin(), types: strings.Join(node.Types, " ")}
	}
	i, merged := x.classes[class]
	if !merged || class == (nodeClass{}) {
		i, x.out.Nodes = len(x.out.Nodes), append(x.out.Nodes, node)
	}
	x.nodes[p], x.classes[class], x.pending = i, i, append(x.pending, p)
	return i
}

// drain describes the contents of each node, which may add more.
func (x *exporter) drain() {
	for ; len(x.pending) > 0 && len(x.out.Nodes) <= maxNodes; x.pending = x.pending[1:] {
		p := x.pending[0]
		node := x.out.Nodes[x.nodes[p]]
		for _, child := range p.Children() {
			if x.matters[child] && child.Step() != heap.Ends {
				x.node(child)
			}
		}
		node.Holds = distinct(append(node.Holds, x.held(p)...))
		if c := p.Label.Func; c != nil {
			if ends := p.Find(heap.Ends); ends != nil {
				x.held(ends)
			}
			node.IsFunc, node.Effects, node.Held = true, x.export(c.Effects, nil), x.heldByIterator(c)
			for _, param := range c.Fills {
				node.Fills = append(node.Fills, x.node(param))
				x.out.Nodes[x.nodes[param]].Origin = heap.Local // storing there hands nothing on yet
			}
		}
		if r := p.Label.Resource; r != nil && r.Body == nil && !x.lending {
			node.Obligation, node.From = obligationOf(x.f, r), x.known(r.From)
			node.Obligation.Route = x.routes.Through(r.At, r.Route)
			if r.Config != nil {
				node.Config = []int{x.node(r.Config)}
			}
		}
		x.out.Nodes[x.nodes[p]] = node
	}
}

// held returns the nodes for what an address holds. Of what it merely uses,
// only the ends of each chain are kept: the caller's places, and pools.
func (x *exporter) held(address *effects.Place) []int {
	var nodes []int
	if address.Step() == heap.Uses {
		address.Holds().Reach(heap.Using, func(p *effects.Place) {
			if p.Origin() == heap.Parameter && len(p.HeldBy()) > 0 || p.Label.Kind.Has(model.LongLived) && p.Label.Resource != nil {
				nodes = append(nodes, x.node(p))
			}
		})
		return nodes
	}
	for _, p := range address.Holds() {
		if x.isNameable(p) || x.matters[p] {
			nodes = append(nodes, x.nodeAt(address, p))
		}
	}
	return nodes
}

// known returns the nodes for those places that the caller can reach.
func (x *exporter) known(places effects.Set) []int {
	var nodes []int
	for _, p := range places {
		if _, exported := x.nodes[p]; exported || x.isNameable(p) {
			nodes = append(nodes, x.node(p))
		}
	}
	return nodes
}

// distinct drops repeats, and keeps the order.
func distinct(nodes []int) []int {
	if len(nodes) < 2 {
		return nodes
	}
	seen := make(map[int]bool, len(nodes))
	return slices.DeleteFunc(nodes, func(node int) bool {
		repeated := seen[node]
		seen[node] = true
		return repeated
	})
}
