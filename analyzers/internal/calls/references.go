package calls

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// IsCalled reports whether code outside the package's tests calls a declaration by name.
func (p *Package) IsCalled(decl *ssa.Function) bool { return p.called[decl] }

// IsReferenced reports whether code outside the package's tests mentions a declaration.
func (p *Package) IsReferenced(decl *ssa.Function) bool { return p.referenced[decl] }

// IsRecursive reports whether a call from one declaration to another can come back to the first.
func (p *Package) IsRecursive(caller, callee *ssa.Function) bool {
	return p.cycle[caller] == p.cycle[callee]
}

// Callers returns the calls that name a declaration, and whether nothing else can run it.
func (p *Package) Callers(decl *ssa.Function) (sites []ssa.CallInstruction, complete bool) {
	sites = p.callers[decl]
	return sites, len(sites) > 0 && len(sites) == p.mentions[decl.Name()]
}

// countMentions goes by name, so that calls through an interface count, and reads the bodies that have no SSA too.
func (p *Package) countMentions(info *types.Info) {
	for id, obj := range info.Uses {
		if _, ok := obj.(*types.Func); ok && !obj.Exported() {
			p.mentions[id.Name]++
		}
	}
	for _, code := range p.IllTyped { // the type checker may not know what its names mean
		for node := range ast.Preorder(code) {
			if id, ok := node.(*ast.Ident); ok && info.Defs[id] == nil {
				p.mentions[id.Name]++
			}
		}
	}
}

func (p *Package) findReferences(files source.Files) {
	edges := map[*ssa.Function][]*ssa.Function{}
	var operands []*ssa.Value
	for _, decl := range p.Decls {
		counts := !files.InTest(decl.Pos())
		for _, fn := range ssautil.Family(decl) {
			for instr := range ssautil.Instructions[ssa.Instruction](fn) {
				if conversion, ok := instr.(*ssa.MakeInterface); ok && counts {
					p.noteImplementation(conversion)
				}
				if v, ok := instr.(ssa.Value); ok && p.ReachesDriver {
					p.noteDriverValue(v)
				}
				operands = instr.Operands(operands[:0])
				for i, operand := range operands {
					named, _ := (*operand).(*ssa.Function)
					if named == nil || p.bodies[ssautil.Declared(named)] == nil {
						continue
					}
					target := p.bodies[ssautil.Declared(named)]
					edges[decl] = append(edges[decl], target)
					p.referenced[target] = p.referenced[target] || counts
					if call, ok := instr.(ssa.CallInstruction); ok && i == 0 {
						p.callers[target] = append(p.callers[target], call)
						p.called[target] = p.called[target] || counts
					}
				}
			}
		}
	}
	p.findCycles(edges)
}

// findCycles is Tarjan's algorithm.
func (p *Package) findCycles(edges map[*ssa.Function][]*ssa.Function) {
	entered := map[*ssa.Function]int{}
	var stack []*ssa.Function
	var visit func(fn *ssa.Function) int
	visit = func(fn *ssa.Function) int {
		entered[fn] = len(entered) + 1
		low, depth := entered[fn], len(stack)
		stack = append(stack, fn)
		for _, next := range edges[fn] {
			if entered[next] == 0 {
				low = min(low, visit(next))
			} else if p.cycle[next] == 0 {
				low = min(low, entered[next])
			}
		}
		if low == entered[fn] {
			for _, member := range stack[depth:] {
				p.cycle[member] = low
			}
			stack = stack[:depth]
		}
		return low
	}
	for _, decl := range p.Decls {
		if entered[decl] == 0 {
			visit(decl)
		}
	}
}
