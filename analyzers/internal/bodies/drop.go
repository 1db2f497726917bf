package bodies

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// buildable drops the functions on which ssa fails, finding them by halving. Not every type error
// leaves a trace: gopls withholds some, and any value passes for a field whose type is invalid.
func (p *Package) buildable(b builder, fns []*ast.FuncDecl) []*ast.FuncDecl {
	_, err := b.build(fns)
	switch {
	case err == nil:
		return fns
	case len(fns) > 1:
		return slices.Concat(p.buildable(b, fns[:len(fns)/2]), p.buildable(b, fns[len(fns)/2:]))
	case !p.ReachesDamage: // or else the compiler's errors tell the story
		p.Add(fns[0].Name.Pos(), "%s: %v", fns[0].Name, err)
	}
	p.drop(fns[0], b.pass.TypesInfo)
	return nil
}

func (p *Package) drop(fn *ast.FuncDecl, info *types.Info) {
	if declared, ok := info.Defs[fn.Name].(*types.Func); ok {
		// The command blanks a body that has a syntax error, so any that could halt may.
		isBlank := fn.Body != nil && len(fn.Body.List) == 0 && declared.Signature().Results().Len() == 0
		p.Dropped[declared] = Sketch{Halts: isBlank || model.Library(declared).Verb == model.Halt || endsInHalt(fn.Body, info)}
		p.Refused = append(p.Refused, declared)
	}
}

// endsInHalt reports whether a body has no return, and its last statement panics or exits.
func endsInHalt(body *ast.BlockStmt, info *types.Info) bool {
	if body == nil || len(body.List) == 0 {
		return false
	}
	for node := range ast.Preorder(body) {
		if _, returns := node.(*ast.ReturnStmt); returns {
			return false
		}
	}
	last, ok := body.List[len(body.List)-1].(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := last.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	switch callee := typeutil.Callee(info, call).(type) {
	case *types.Builtin:
		return callee.Name() == "panic"
	case *types.Func:
		return model.Library(callee).Verb == model.Halt
	}
	return false
}
