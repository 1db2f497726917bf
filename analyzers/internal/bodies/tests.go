package bodies

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A testReader tells from types alone whether a test may have a resource to answer for.
type testReader struct {
	info          *types.Info
	reachesDriver bool
	mentions      map[typeAtDepth]bool
}

type typeAtDepth struct {
	types.Type

	depth int
}

// mayObtain reports whether a declaration calls something whose result may be a cancel func that it does not
// defer at once, is a resource, or has one of a driver's types in it.
func (r testReader) mayObtain(decl *ast.FuncDecl) bool {
	deferred := map[*ast.CallExpr]int{}
	for node := range ast.Preorder(decl.Body) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			noteDeferred(node.List, deferred)
		case *ast.CallExpr:
			if r.obtains(node, deferred[node]-1) {
				return true
			}
		}
	}
	return false
}

// noteDeferred gives 1 + the result that is deferred, for each call as in:
//
//	ctx, cancel := context.WithCancel(ctx)
//	defer cancel()
func noteDeferred(list []ast.Stmt, deferred map[*ast.CallExpr]int) {
	for i := 1; i < len(list); i++ {
		assignment, isAssignment := list[i-1].(*ast.AssignStmt)
		next, isDefer := list[i].(*ast.DeferStmt)
		if !isAssignment || !isDefer || len(assignment.Rhs) != 1 {
			continue
		}
		if call, ok := assignment.Rhs[0].(*ast.CallExpr); ok {
			deferred[call] = 1 + slices.IndexFunc(assignment.Lhs, func(result ast.Expr) bool { return types.ExprString(result) == types.ExprString(next.Call.Fun) })
		}
	}
}

// obtains passes over one result, by its index.
func (r testReader) obtains(call *ast.CallExpr, deferred int) bool {
	sig, ok := r.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok {
		return false
	}
	for i := range sig.Results().Len() {
		if t := sig.Results().At(i).Type(); i != deferred && (mayBeEnd(t) || model.KindOf(t) != 0 || r.mentionsDriver(t, 3)) {
			return true
		}
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return r.mentionsDriver(r.info.TypeOf(arg), 1) })
}

// mayBeEnd tells a func that may end something from an option, which takes a struct of its own package to fill in.
func mayBeEnd(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() != 1 {
		return ok && sig.Params().Len() == 0
	}
	name, param := ssautil.TypeName(t), ssautil.TypeName(sig.Params().At(0).Type())
	return name == nil || param == nil || name.Pkg() != param.Pkg() || !ssautil.IsStruct(param.Type())
}

// mentionsDriver looks into fields to the given depth.
func (r testReader) mentionsDriver(t types.Type, depth int) bool {
	if !r.reachesDriver {
		return false
	}
	mentions, known := r.mentions[typeAtDepth{t, depth}]
	if known {
		return mentions
	}
	if _, version := model.NameOfType(t); version != 0 {
		mentions = true
	} else if fields, ok := ssautil.Elem(t).Underlying().(*types.Struct); ok && depth > 0 {
		mentions = slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return r.mentionsDriver(field.Type(), depth-1) })
	} else if methods, ok := t.Underlying().(*types.Interface); ok && depth > 1 {
		mentions = model.MayWrapResource(methods)
	}
	r.mentions[typeAtDepth{t, depth}] = mentions
	return mentions
}
