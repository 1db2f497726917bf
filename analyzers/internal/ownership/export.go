package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A summary is bounded, or a long chain of callers would cost its square.
// What does not fit is reported to the caller as out of sight.
const (
	maxNodes          = 400
	maxUnrelatedNodes = 24 // if none of it shows pgx, a cancel func or a server
	maxEffects        = 64
)

// An exporter turns what a function does into its summary.
type exporter struct {
	f       *Function
	summary Summary
	limit   int
	nodes   map[*Place]int
	matters map[*Place]bool // from which the caller can reach something that it cares about
	// triesContext holds what the function does on a transaction or a connection that it takes from a context.
	triesContext map[model.Verb]bool
	pending      Set // nodes whose contents are still to be described
}

func (f *Function) summarise() *Summary {
	x := &exporter{f: f, nodes: map[*Place]int{}, triesContext: map[model.Verb]bool{}, limit: maxUnrelatedNodes}
	if f.handlesResources() {
		x.limit = maxNodes
	}
	for _, e := range f.Effects(f.Decl) {
		if e.Verb.ReachesServer() && e.On.Any((*Place).FromContext) {
			x.triesContext[e.Verb] = true
		}
	}
	x.findWhatMatters()
	x.describe()
	if len(x.summary.Nodes) > x.limit {
		x.summary = f.opaqueSummary()
	}
	x.summary.Halts = f.halts()
	return &x.summary
}

func (f *Function) handlesResources() bool {
	if len(f.Resources) > 0 || f.Effects(f.Decl).Any(func(e Effect) bool {
		return e.Verb.IsOnResource() || e.Verb == model.Serve || e.Verb == model.Drain
	}) {
		return true
	}
	found := false
	for _, root := range f.roots {
		root.each(func(p *Place) { found = found || p.kind != 0 })
	}
	return found
}

// opaqueSummary says only that the arguments may be ended or kept, and used by the first result.
func (f *Function) opaqueSummary() Summary {
	const result, uses, pools = 0, 1, 2
	s := Summary{
		Nodes:   []Node{result: {Origin: opaque}, uses: {Parent: result + 1, Step: stepUses}, pools: {Parent: result + 1, Step: stepEnds}},
		Results: [][]int{{result}},
	}
	add := func(holder int, node Node) int {
		s.Nodes[holder].Holds, s.Nodes = append(s.Nodes[holder].Holds, len(s.Nodes)), append(s.Nodes, node)
		return len(s.Nodes) - 1
	}
	for _, root := range f.roots {
		if root.origin == parameter {
			on := []int{add(uses, Node{Origin: parameter, Param: root.index})}
			s.Effects = append(s.Effects, NodeEffect{Action: Action{Verb: model.Escape}, On: on})
		}
	}
	for _, e := range f.Effects(f.Decl) {
		if !e.Verb.IsOnResource() && e.Verb != model.Serve && !e.Verb.NeedsObject() && !slices.ContainsFunc(s.Effects, func(other NodeEffect) bool { return other.Verb == e.Verb }) {
			s.Effects = append(s.Effects, NodeEffect{Action: e.Action})
		}
	}
	// The caller still owns the pools.
	for _, r := range f.Resources {
		if r.Kind == model.Pool && f.returns(f.Decl, holders(r.Place, false)) {
			duty := f.dutyOf(r)
			duty.Exposed = true
			add(pools, Node{Kind: r.Kind, Duty: duty})
		}
	}
	return s
}

func (f *Function) halts() bool {
	return !f.returnsWithout(func(instr ssa.Instruction) bool { return f.sites[instr] != nil && f.sites[instr].halts }) &&
		(len(f.Decl.AnonFuncs) == 0 || f.Decl.Recover == nil)
}

// returnsWithout reports whether some path reaches a return without running a matching instruction.
func (f *Function) returnsWithout(matches func(ssa.Instruction) bool) bool {
	seen := map[*ssa.BasicBlock]bool{}
	for pending := f.Decl.Blocks[:1:1]; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if seen[block] || slices.ContainsFunc(block.Instrs, matches) {
			continue
		}
		if _, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return); returns {
			return true
		}
		seen[block] = true
		pending = append(pending, block.Succs...)
	}
	return false
}

// findWhatMatters marks the holders of resources, of the caller's places and of closures.
func (x *exporter) findWhatMatters() {
	x.matters = map[*Place]bool{}
	var pending Set
	for _, root := range x.f.roots {
		if root.resource != nil || root.callable != nil && len(root.callable.effects) > 0 {
			pending = append(pending, root)
		}
		if root.isShared() {
			root.each(func(p *Place) { pending = append(pending, p.heldBy...) })
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if p := pending[0]; p != nil && !x.matters[p] {
			x.matters[p] = true
			pending = append(append(pending, p.heldBy...), p.parent)
		}
	}
}

func (x *exporter) describe() {
	f := x.f
	x.describeResults()
	for _, root := range f.roots {
		if root.isShared() && root.written && x.matters[root] || root.resource != nil && root.resource.Provider != "" {
			x.node(root)
		}
	}
	x.drain()
	x.summary.Effects = x.effects(f.Effects(f.Decl), f.Decl)
	for _, t := range f.Traces {
		if t.IsBorrowed() && t.Place.isShared() && t.Fn == f.Decl {
			x.summary.Handlings = append(x.summary.Handlings, Handling{x.node(t.Place), t.Kind, t.outcomes})
		}
	}
	x.drain()
}

func (x *exporter) describeResults() {
	for ret := range ssautil.Instructions[*ssa.Return](x.f.Decl) {
		if ret.Block() == x.f.Decl.Recover {
			continue
		}
		for i, result := range ret.Results {
			for _, p := range x.f.of(result) {
				for len(x.summary.Results) <= i {
					x.summary.Results = append(x.summary.Results, nil)
				}
				if node := x.valueNode(p); !slices.Contains(x.summary.Results[i], node) {
					x.summary.Results[i] = append(x.summary.Results[i], node)
				}
			}
		}
	}
	if len(x.summary.Nodes) == 1 && x.summary.Nodes[0].Origin == opaque && len(x.pending) == 0 {
		x.summary.Nodes, x.summary.Results = nil, nil
		delete(x.nodes, nil)
	}
}

// valueNode gives one node to all that does not matter, so the caller still sees that there is something else.
func (x *exporter) valueNode(p *Place) int {
	if p.isShared() || x.matters[p] {
		return x.node(p)
	}
	if _, known := x.nodes[nil]; !known {
		x.nodes[nil] = len(x.summary.Nodes)
		x.summary.Nodes = append(x.summary.Nodes, Node{Origin: opaque})
	}
	return x.nodes[nil]
}

func (x *exporter) node(p *Place) int {
	if i, known := x.nodes[p]; known {
		return i
	}
	node := Node{Origin: p.root.origin, Kind: p.kind, Step: p.step, Boxed: p.boxed}
	if p.parent != nil {
		node.Parent = x.node(p.parent) + 1
	} else if p.origin == parameter {
		node.Param = p.index
	}
	x.nodes[p] = len(x.summary.Nodes)
	x.summary.Nodes = append(x.summary.Nodes, node)
	x.pending = append(x.pending, p)
	return x.nodes[p]
}

// drain describes the contents of each node, which may add more.
func (x *exporter) drain() {
	for ; len(x.pending) > 0 && len(x.summary.Nodes) <= x.limit; x.pending = x.pending[1:] {
		p := x.pending[0]
		node := x.summary.Nodes[x.nodes[p]]
		for _, child := range p.children {
			if x.matters[child] && child.step != stepEnds {
				x.node(child)
			}
		}
		node.Holds = x.held(p)
		if c := p.callable; c != nil {
			if ends := p.find(stepEnds); ends != nil {
				x.held(ends)
			}
			node.IsFunc, node.Effects = true, x.effects(c.effects, nil)
		}
		if r := p.resource; r != nil && r.Body == nil {
			node.Duty, node.From = x.f.dutyOf(r), x.known(r.From)
			if r.config != nil {
				node.Config = []int{x.node(r.config)}
			}
		}
		x.summary.Nodes[x.nodes[p]] = node
	}
}

// held returns the nodes for what an address holds. Of what it merely uses,
// only the ends of each chain are kept: the caller's places, and pools.
func (x *exporter) held(address *Place) []int {
	var nodes []int
	add := func(p *Place) {
		if node := x.node(p); !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	if address.step == stepUses {
		reach(address.holds, true, func(p *Place) {
			if p.root.origin == parameter && len(p.heldBy) > 0 || p.kind == model.Pool && p.resource != nil {
				add(p)
			}
		})
		return nodes
	}
	for _, p := range address.holds {
		if p.isShared() || x.matters[p] {
			add(p)
		}
	}
	return nodes
}

// known returns the nodes for those places that the caller can reach.
func (x *exporter) known(places Set) []int {
	var nodes []int
	for _, p := range places {
		if _, exported := x.nodes[p]; exported || p.isShared() {
			nodes = append(nodes, x.node(p))
		}
	}
	return nodes
}
