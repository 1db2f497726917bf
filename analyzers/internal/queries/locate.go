package queries

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/statements"
	"github.com/pgxlint/pgxlint/internal/litpos"
)

// A span is a part of a literal.
type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }

// locate returns where some bytes of a constant are written, and the literal that has them; nil if that is in another package.
// SSA keeps only the constant's value, so its expression is the nearest to its user that has that value.
func locate(pass *rule.Pass, site statements.Site, offset, size int) (ast.Node, *ast.BasicLit) {
	near := ssautil.Position(site.User)
	path := pass.Path(near)
	if len(path) < 2 || site.Whole == "" {
		return nil, nil
	}
	var nearest ast.Expr
	ast.Inspect(path[len(path)-2], func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if !ok || valueOf(pass, expr) != site.Whole {
			return true
		}
		if nearest == nil || distance(expr, near) < distance(nearest, near) {
			nearest = expr
		}
		return false
	})
	literal, offset := literalAt(pass, nearest, offset)
	if literal == nil {
		return nil, nil
	}
	return span{litpos.Of(pass.Fset, literal, offset), litpos.Of(pass.Fset, literal, offset+size)}, literal
}

// distance is 0 inside an expression. What is written after its user is an argument, and follows at once.
func distance(expr ast.Expr, user token.Pos) token.Pos {
	return max(0, user-expr.End(), expr.Pos()-user)
}

func valueOf(pass *rule.Pass, expr ast.Expr) string {
	text, _ := ssautil.ConstantText(pass.TypesInfo, expr)
	return text
}

// literalAt returns the literal that gives a constant expression the byte at an offset, and the offset in that.
func literalAt(pass *rule.Pass, expr ast.Expr, offset int) (*ast.BasicLit, int) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return expr, offset
	case *ast.ParenExpr:
		return literalAt(pass, expr.X, offset)
	case *ast.CallExpr: // a conversion
		return literalAt(pass, expr.Args[0], offset)
	case *ast.BinaryExpr:
		if left := len(valueOf(pass, expr.X)); offset >= left {
			return literalAt(pass, expr.Y, offset-left)
		}
		return literalAt(pass, expr.X, offset)
	case *ast.Ident:
		return literalAt(pass, definitionOf(pass, pass.TypesInfo.Uses[expr]), offset)
	}
	return nil, 0
}

func definitionOf(pass *rule.Pass, obj types.Object) ast.Expr {
	if obj == nil || obj.Pkg() != pass.Pkg {
		return nil
	}
	for _, node := range pass.Path(obj.Pos()) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
			return spec.Values[slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Pos() == obj.Pos() })]
		}
	}
	return nil
}
