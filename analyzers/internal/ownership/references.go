package ownership

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/code"
)

// references is who mentions whom among a package's declarations.
type references struct {
	referenced map[*ssa.Function]bool
	called     map[*ssa.Function]bool
	cycle      map[*ssa.Function]int // equal for functions that reach each other
}

// IsCalled reports whether code outside the package's tests calls a declaration by name.
func (p *Package) IsCalled(decl *ssa.Function) bool { return p.called[decl] }

func (p *Package) findReferences(decls []*ssa.Function) {
	p.references = references{map[*ssa.Function]bool{}, map[*ssa.Function]bool{}, map[*ssa.Function]int{}}
	edges := map[*ssa.Function][]*ssa.Function{}
	var operands []*ssa.Value
	for _, decl := range decls {
		counts := !p.inTestFile(decl.Pos())
		for _, fn := range code.Family(decl) {
			for instr := range code.Instructions[ssa.Instruction](fn) {
				if conversion, ok := instr.(*ssa.MakeInterface); ok && counts {
					p.noteImplementation(conversion)
				}
				operands = instr.Operands(operands[:0])
				for i, operand := range operands {
					named, _ := (*operand).(*ssa.Function)
					if named == nil || p.decls[code.Declared(named)] == nil {
						continue
					}
					target := p.decls[code.Declared(named)]
					edges[decl] = append(edges[decl], target)
					if _, isCall := instr.(ssa.CallInstruction); counts {
						p.referenced[target] = true
						p.called[target] = p.called[target] || isCall && i == 0
					}
				}
			}
		}
	}
	p.findCycles(decls, edges)
}

// findCycles is Tarjan's algorithm.
func (p *Package) findCycles(decls []*ssa.Function, edges map[*ssa.Function][]*ssa.Function) {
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
	for _, decl := range decls {
		if entered[decl] == 0 {
			visit(decl)
		}
	}
}
