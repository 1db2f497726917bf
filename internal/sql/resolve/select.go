package resolve

import (
	"cmp"
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

func (r *resolver) selectStatement(stmt *ast.SelectStmt, outer *scope) Row {
	in := r.withQueries(stmt.WithClause, outer)
	var row Row
	switch {
	case stmt.Larg != nil:
		row = r.combined(r.selectStatement(stmt.Larg, in), r.selectStatement(stmt.Rarg, in))
		*in = in.plus(newSource("the result", -1, row, nil).scope())
	case len(stmt.ValuesLists) > 0:
		row = r.values(stmt.ValuesLists, in)
		in.Open = true
	default:
		r.from(stmt.FromClause, in)
		in.Open = in.Open || len(stmt.FromClause) == 0 && r.hasHole(stmt.TargetList...)
		r.filter(in, stmt.WhereClause, stmt.HavingClause)
		in.aggregates = len(stmt.GroupClause) == 0 && stmt.HavingClause == nil && !r.statement.IsOpen()
		row = r.targets(stmt.TargetList, in)
	}
	for _, key := range slices.Concat(stmt.DistinctClause, stmt.GroupClause, stmt.SortClause) {
		r.sortKey(key, row, in)
	}
	r.expressions(in, stmt.WindowClause...)
	r.expressions(in, stmt.LimitCount, stmt.LimitOffset)
	if stmt.IntoClause != nil {
		return Row{Open: true}
	}
	return row
}

// sortKey may name a column of the result.
func (r *resolver) sortKey(key *ast.Node, result Row, in *scope) {
	if by := key.GetSortBy(); by != nil {
		key = by.Node
	}
	if inner := slices.Concat(key.GetGroupingSet().GetContent(), key.GetRowExpr().GetArgs()); len(inner) > 0 {
		for _, key := range inner {
			r.sortKey(key, result, in)
		}
	} else if qualifier, name := syntax.Qualified(key.GetColumnRef().GetFields()); name == "" || qualifier != "" || !result.mayHaveAny() && result.named(name) == nil {
		r.expression(key, in)
	}
}

// filter resolves the conditions that decide which rows are returned.
func (r *resolver) filter(in *scope, conditions ...*ast.Node) {
	in.filtering = true
	r.expressions(in, conditions...)
	in.filtering = false
}

// combined returns the row of a UNION and its like.
func (r *resolver) combined(left, right Row) Row {
	if !left.Open && !right.Open && len(left.Columns) != len(right.Columns) {
		r.fault(Mismatched, 0, "one side of a UNION, INTERSECT or EXCEPT has %d columns and the other %d", len(left.Columns), len(right.Columns))
	}
	row := Row{Open: left.Open}
	for i, c := range left.Columns {
		column := Column{Name: c.Name}
		if !right.Open && i < len(right.Columns) && right.Columns[i].Type == c.Type {
			column.Type = c.Type
		}
		row.Columns = append(row.Columns, column)
	}
	return row
}

func (r *resolver) values(lists []*ast.Node, in *scope) Row {
	width := len(lists[0].GetList().GetItems())
	row := Row{Columns: make([]Column, width), Open: r.hasHole(lists[0])}
	for _, list := range lists {
		items := list.GetList().GetItems()
		r.expressions(in, items...)
		row.Open = row.Open || slices.ContainsFunc(items, isStar)
		if !row.Open && len(items) != width && !r.hasHole(list) {
			r.fault(Malformed, offsetOf(list), "this row of VALUES has %d values, and the first has %d", len(items), width)
		}
	}
	return row
}

// isStar reports whether an expression stands for several columns.
func isStar(expr *ast.Node) bool {
	parts := slices.Concat(expr.GetColumnRef().GetFields(), expr.GetAIndirection().GetIndirection())
	return len(parts) > 0 && parts[len(parts)-1].GetAStar() != nil
}

// targets returns the row of a select list or a RETURNING.
func (r *resolver) targets(list []*ast.Node, in *scope) (row Row) {
	for _, node := range list {
		target := node.GetResTarget()
		row.Open = row.Open || r.hasHole(node)
		if !isStar(target.Val) {
			column := r.expression(target.Val, in)
			column.Name = cmp.Or(target.Name, column.Name)
			row.Columns = append(row.Columns, column)
			continue
		}
		expanded := r.star(target.Val, in)
		row.Open = row.Open || expanded.Open
		for _, column := range expanded.Columns {
			row.Columns = append(row.Columns, r.withNull(column))
		}
	}
	return row
}

func (r *resolver) star(expr *ast.Node, in *scope) Row {
	ref := expr.GetColumnRef()
	switch qualifier, _ := syntax.Qualified(ref.GetFields()); {
	case len(ref.GetFields()) == 1:
		return Row{in.Columns, in.Open || len(r.schema.Loose) > 0}
	case len(ref.GetFields()) == 2:
		if s := r.source(qualifier, ref.Location, in); s != nil {
			return Row{s.Columns, s.Open || len(r.schema.Loose) > 0}
		}
	}
	return Row{Open: true}
}

// offsetOf returns where the first name, parameter or constant below a node is.
func offsetOf(root *ast.Node) (at int32) {
	syntax.Inspect(root, func(node *ast.Node) bool {
		at = cmp.Or(at, node.GetColumnRef().GetLocation(), node.GetParamRef().GetLocation(), node.GetAConst().GetLocation(), node.GetFuncCall().GetLocation())
		return at == 0
	})
	return max(at, 0)
}
