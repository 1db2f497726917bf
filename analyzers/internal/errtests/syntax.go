package errtests

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// Syntax is a test as it is written.
type Syntax struct {
	At       ast.Node // the comparison, call or assertion, or the expression or clause of a case
	Whole    ast.Node // the switch that the case belongs to, or else the condition that the test is an operand of
	Sentinel ast.Expr // nil in a test of type or text
	err      ast.Expr // of a comparison
}

// Syntax finds the test in the source. At is nil if it is not there.
func (t *Test) Syntax(pass *rule.Pass) Syntax {
	path := pass.Path(t.Instr.Pos())
	if len(path) == 0 {
		return Syntax{}
	}
	found := Syntax{At: path[0], Whole: condition(path)}
	var operands []ast.Expr
	switch node := path[0].(type) {
	case *ast.BinaryExpr:
		operands = []ast.Expr{node.X, node.Y}
	case *ast.CallExpr:
		operands = node.Args
	case *ast.TypeAssertExpr:
	default: // SSA places the test of a case at the case's start
		i := slices.IndexFunc(path, func(node ast.Node) bool {
			_, ok := node.(*ast.CaseClause)
			return ok
		})
		if i >= 0 {
			found.At, found.Whole = path[max(i-1, 0)], path[i+2]
		}
		if i > 0 && !t.first {
			operands = []ast.Expr{nil, found.At.(ast.Expr)}
		}
	}
	if len(operands) == 2 && t.Means != ByText && t.Target.Has(model.NoRows|model.ContextError|model.Sentinel) {
		found.err, found.Sentinel = operands[0], operands[1]
		if t.first {
			found.err, found.Sentinel = found.Sentinel, found.err
		}
	}
	return found
}

// condition returns the outermost expression that joins a test with others, or the test itself.
func condition(path []ast.Node) ast.Node {
	for i, node := range path[1:] {
		switch node.(type) {
		case *ast.BinaryExpr, *ast.UnaryExpr, *ast.ParenExpr:
		default:
			return path[i]
		}
	}
	return path[0]
}

// UseIs returns the edits that turn a comparison into errors.Is with the given
// sentinel; nil if the test is of another form, or has comments that would be lost.
func (s Syntax) UseIs(pass *rule.Pass, sentinel string) []analysis.TextEdit {
	comparison, ok := s.At.(*ast.BinaryExpr)
	if !ok || hasComment.MatchString(edit.Text(pass.Pass, comparison)) {
		return nil
	}
	if _, named := pass.TypesInfo.TypeOf(comparison).(*types.Named); named { // a call's bool would not convert by itself
		return nil
	}
	errors, edits := edit.Import(pass.Pass, comparison.Pos(), "errors")
	if comparison.Op == token.NEQ {
		errors = "!" + errors
	}
	// The error's own text stays in place, where another fix may change it.
	return append(edits,
		analysis.TextEdit{Pos: comparison.Pos(), End: s.err.Pos(), NewText: []byte(errors + "Is(")},
		analysis.TextEdit{Pos: s.err.End(), End: comparison.End(), NewText: []byte(", " + sentinel + ")")})
}

var hasComment = regexp.MustCompile(`/[/*]`)
