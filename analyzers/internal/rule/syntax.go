package rule

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/ssa"
)

// Path returns the nodes that enclose pos, innermost first.
func (p *Pass) Path(pos token.Pos) []ast.Node {
	file := p.files.At(pos)
	if file == nil {
		return nil
	}
	path, _ := astutil.PathEnclosingInterval(file.File, pos, pos+1)
	return path
}

// Syntax returns the innermost node at an instruction's position: the call for
// a call, go or defer, the statement for a return, the expression for an
// operator. It is nil for an instruction that stands for no source.
func (p *Pass) Syntax(instr ssa.Instruction) ast.Node {
	pos := instr.Pos()
	if call, ok := instr.(ssa.CallInstruction); ok {
		pos = call.Common().Pos()
	}
	if path := p.Path(pos); len(path) > 0 {
		return path[0]
	}
	return nil
}
