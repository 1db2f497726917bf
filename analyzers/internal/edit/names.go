package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// FreshName returns base, or base with a number, such that declaring it at a
// position neither hides a name nor collides with a later declaration.
func FreshName(pass *analysis.Pass, at token.Pos, base string) string {
	scope := pass.Pkg.Scope().Innermost(at)
	for name, n := base, 2; ; name, n = base+strconv.Itoa(n), n+1 {
		if _, obj := scope.LookupParent(name, token.NoPos); obj == nil {
			return name
		}
	}
}

// A Namer hands out names for new variables. Its fixes may be applied together, so no two in a declaration get the same.
type Namer struct {
	pass  *analysis.Pass
	taken map[variable]bool
}

type variable struct {
	in   ast.Decl
	name string
}

// NewNamer returns a namer for one rule's fixes.
func NewNamer(pass *analysis.Pass) Namer { return Namer{pass, map[variable]bool{}} }

// Declare returns the first of the names that is free at a position, or else the last with a number.
// It fails where a goto might jump over the declaration.
func (n Namer) Declare(at token.Pos, names ...string) (string, bool) {
	path := source.Enclosing(syntaxAt(n.pass, at), at)
	decl := path[len(path)-2].(ast.Decl)
	for node := range ast.Preorder(decl) {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
			return "", false
		}
	}
	for i := 0; ; i++ {
		name := names[min(i, len(names)-1)]
		if i >= len(names) {
			name += strconv.Itoa(i - len(names) + 2)
		}
		if FreshName(n.pass, at, name) == name && !n.taken[variable{decl, name}] {
			n.taken[variable{decl, name}] = true
			return name, true
		}
	}
}

// Lookup returns what a name means at a position, or nil.
func Lookup(pass *analysis.Pass, at token.Pos, name string) types.Object {
	_, obj := pass.Pkg.Scope().Innermost(at).LookupParent(name, at)
	return obj
}

// ReturnError returns the statement that leaves the function around a position
// with err and zero values. It fails if the last result is not an error.
func ReturnError(pass *analysis.Pass, at token.Pos, err string) (stmt string, ok bool) {
	results := enclosingResults(pass, at)
	if len(results) == 0 || !ssautil.IsError(pass.TypesInfo.TypeOf(results[len(results)-1])) {
		return "", false
	}
	var values []string
	for _, result := range results[:len(results)-1] {
		value, ok := zero(pass, at, result)
		if !ok {
			return "", false
		}
		values = append(values, value)
	}
	return "return " + strings.Join(append(values, err), ", "), true
}

// enclosingResults returns the type of each result of the innermost function around a position.
func enclosingResults(pass *analysis.Pass, at token.Pos) []ast.Expr {
	for _, node := range source.Enclosing(syntaxAt(pass, at), at) {
		var signature *ast.FuncType
		var body *ast.BlockStmt
		switch fn := node.(type) {
		case *ast.FuncDecl:
			signature, body = fn.Type, fn.Body
		case *ast.FuncLit:
			signature, body = fn.Type, fn.Body
		}
		if body == nil || at <= body.Lbrace || at > body.Rbrace {
			continue
		}
		var results []ast.Expr
		if signature.Results != nil {
			for _, field := range signature.Results.List {
				results = append(results, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
			}
		}
		return results
	}
	return nil
}

func zero(pass *analysis.Pass, at token.Pos, typ ast.Expr) (string, bool) {
	t := pass.TypesInfo.TypeOf(typ)
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + Text(pass, typ) + ")", MeansTheSame(pass, at, typ) && Lookup(pass, at, "new").Pkg() == nil
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return Text(pass, ast.Unparen(typ)) + "{}", MeansTheSame(pass, at, typ)
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "false", true
		case t.Info()&types.IsString != 0:
			return `""`, true
		case t.Info()&types.IsNumeric != 0:
			return "0", true
		}
	}
	return "nil", true
}

// MeansTheSame reports whether each name that code takes from its surroundings means the same at a position.
func MeansTheSame(pass *analysis.Pass, at token.Pos, code ast.Node) bool {
	for node := range ast.Preorder(code) {
		if id, ok := node.(*ast.Ident); ok {
			if obj := pass.TypesInfo.Uses[id]; obj != nil && Lookup(pass, code.Pos(), id.Name) == obj && Lookup(pass, at, id.Name) != obj {
				return false
			}
		}
	}
	return true
}
