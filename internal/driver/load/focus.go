package load

import "slices"

// focus leaves the packages outside the query's Focus to give their facts alone, and drops their tests with all that only those import.
func (g *Graph) focus() {
	if len(g.Focus) == 0 {
		return
	}
	needed := make([]bool, len(g.Packages))
	for i, p := range slices.Backward(g.Packages) {
		p.Quiet = !slices.Contains(g.Focus, p.Dir)
		needed[i] = needed[i] || p.Root && (!p.Quiet || p.ID == p.Path)
		for _, edge := range p.Imports {
			needed[edge.Index] = needed[edge.Index] || needed[i]
		}
	}
	var kept []*Package
	index := make([]int, len(g.Packages))
	for i, p := range g.Packages {
		if needed[i] {
			for j, edge := range p.Imports {
				p.Imports[j].Index = index[edge.Index]
			}
			index[i], kept = len(kept), append(kept, p)
		}
	}
	g.Packages = kept
}
