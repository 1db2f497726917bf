package resolve

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// kindOfCount tells whether the number of a query's columns depends on the schema.
func kindOfCount(query *ast.Node) Kind {
	kind := Malformed
	syntax.Inspect(query, func(node *ast.Node) bool {
		if isStar(node) {
			kind = Mismatched
		}
		return kind == Malformed
	})
	return kind
}

// listed returns the row of some expressions. A star or a hole among them may be any number.
func (r *resolver) listed(exprs []*ast.Node, in *scope) Row {
	return Row{r.expressions(in, exprs...), slices.ContainsFunc(exprs, isStar) || r.hasHole(exprs...)}
}

// anyWidth is that of an operand with a star in it, or near a hole.
const anyWidth = -1

// widthOf returns how many values an operand is written as.
func (r *resolver) widthOf(operand *ast.Node) int {
	switch row := operand.GetRowExpr(); {
	case r.statement.IsOpen() || slices.ContainsFunc(row.GetArgs(), isStar):
		return anyWidth
	case row != nil:
		return len(row.Args)
	}
	return 1
}

// checkRows compares the two sides of an operator, if both are written as rows.
func (r *resolver) checkRows(op *ast.A_Expr) {
	if op.Lexpr.GetRowExpr() == nil || op.Rexpr.GetRowExpr() == nil {
		return
	}
	if left, right := r.widthOf(op.Lexpr), r.widthOf(op.Rexpr); left != anyWidth && right != anyWidth && left != right {
		r.fault(Malformed, op.Location, "a row of %s is compared with one of %d", english.Count(left, "value"), right)
	}
}

// checkWidth reports a subquery that returns more or fewer columns than its place takes.
func (r *resolver) checkWidth(link *ast.SubLink, row Row, wanted int) {
	if !row.Open && !r.statement.IsOpen() && wanted != anyWidth && len(row.Columns) != wanted {
		r.fault(kindOfCount(link.Subselect), offsetOf(link.Subselect, link.Location), "the subquery returns %s, and must return %d", english.Count(len(row.Columns), "column"), wanted)
	}
}

// checkPosition reports a number in ORDER BY or its like that is no column's.
func (r *resolver) checkPosition(key *ast.Node, result Row) {
	if number := key.GetAConst().GetIval(); number != nil && !result.Open && !r.hasHoles && int(number.Ival) > len(result.Columns) {
		r.fault(Mismatched, key.GetAConst().Location, "the result has %s, so none is number %d", english.Count(len(result.Columns), "column"), number.Ival)
	}
}

// renamed gives the first columns of a source other names.
func (r *resolver) renamed(row Row, owner string, names []*ast.Node, at int32) Row {
	switch {
	case len(names) == 0:
		return row
	case row.Open || r.hasHole(names...):
		row = Row{Open: true}
	case len(names) > len(row.Columns):
		r.fault(Mismatched, at, "%s has %s but is given %d names", owner, english.Count(len(row.Columns), "column"), len(names))
	}
	row.Columns = slices.Clone(row.Columns)
	for i, name := range syntax.Names(names) {
		if i == len(row.Columns) {
			row.Columns = append(row.Columns, Column{})
		}
		row.Columns[i].Name = name
	}
	return row
}
