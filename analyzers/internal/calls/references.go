package calls

import (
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
				operands = instr.Operands(operands[:0])
				for i, operand := range operands {
					named, _ := (*operand).(*ssa.Function)
					if named == nil || p.bodies[ssautil.Declared(named)] == nil {
						continue
					}
					target := p.bodies[ssautil.Declared(named)]
					edges[decl] = append(edges[decl], target)
					if _, isCall := instr.(ssa.CallInstruction); counts {
						p.referenced[target] = true
						p.called[target] = p.called[target] || isCall && i == 0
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
