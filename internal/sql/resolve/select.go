package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

func (r *resolver) selectStatement(stmt *ast.SelectStmt, outer *scope) Row {
	in := r.withQueries(stmt.WithClause, outer)
	var row Row
	switch {
	case stmt.Larg != nil:
		return r.setOperation(stmt, r.selectStatement(stmt.Larg, in), in)
	case len(stmt.ValuesLists) > 0:
		row = r.values(stmt.ValuesLists, in)
		*in = in.plus(newSource("*VALUES*", -1, row, nil).scope())
	default:
		r.from(stmt.FromClause, in)
		in.Open = in.Open || len(stmt.FromClause) == 0 && r.hasHole(stmt.TargetList...)
		r.filter(in, stmt.WhereClause, stmt.HavingClause)
		in.aggregates = len(stmt.GroupClause) == 0 && stmt.HavingClause == nil && !r.statement.IsOpen()
		row = r.targets(stmt.TargetList, in)
	}
	return r.ordered(stmt, row, in)
}

// setOperation resolves a UNION or its like, given the row of its first side.
func (r *resolver) setOperation(stmt *ast.SelectStmt, left Row, in *scope) Row {
	row := r.combined(left, r.selectStatement(stmt.Rarg, in))
	return r.ordered(stmt, row, new(in.plus(newSource("the result", -1, row, nil).scope())))
}

// ordered resolves the clauses that may name a column of the result, and returns that.
func (r *resolver) ordered(stmt *ast.SelectStmt, result Row, in *scope) Row {
	for _, key := range stmt.GroupClause { // which prefers a source's column to the result's
		if fields := key.GetColumnRef().GetFields(); len(fields) == 1 && r.afford(len(in.Columns)+len(result.Columns)) && !result.mayHaveAny() {
			if _, name := syntax.Qualified(fields); result.named(name) != nil && in.named(name) != nil {
				r.expression(key, in)
			}
		}
	}
	for _, key := range slices.Concat(stmt.DistinctClause, stmt.GroupClause, stmt.SortClause) {
		key = cmp.Or(key.GetSortBy().GetNode(), key)
		r.checkPosition(key, result)
		r.sortKey(key, result, in)
	}
	r.expressions(in, stmt.WindowClause...)
	r.expressions(in, stmt.LimitCount, stmt.LimitOffset)
	for _, lock := range stmt.LockingClause {
		for _, table := range lock.GetLockingClause().LockedRels {
			if name := table.GetRangeVar(); !syntax.IsHole(name.Relname) {
				r.source(name.Relname, name.Location, in)
			}
		}
	}
	// A hole before a query may make it a part of anything.
	if stmt.IntoClause != nil || stmt.WithClause != nil && in.outer.withHole || r.hasHole(stmt.DistinctClause...) || !r.afford(copyPrice*len(result.Columns)) {
		return Row{Open: true}
	}
	return result
}

// sortKey may name a column of the result.
func (r *resolver) sortKey(key *ast.Node, result Row, in *scope) {
	if !r.afford(len(result.Columns)) {
		return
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

func (r *resolver) values(lists []*ast.Node, in *scope) (row Row) {
	for i, list := range lists {
		values := r.listed(list.GetList().GetItems(), in)
		if i == 0 {
			for n := range values.Columns {
				row.Columns = append(row.Columns, Column{Name: fmt.Sprint("column", n+1)})
			}
			row.Open = values.Open
		} else if !row.Open && !values.Open && len(values.Columns) != len(row.Columns) {
			r.fault(Malformed, offsetOf(list, 0), "this row of VALUES has %d values, and the first has %d", len(values.Columns), len(row.Columns))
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
	row.Open = len(list) > 0 && r.hasHoles && r.afford(r.statement.Holes()) && r.statement.HasHoleInList(int(max(list[0].GetResTarget().Location, 0)))
	for _, node := range list {
		target := node.GetResTarget()
		row.Open = row.Open || r.hasHole(node)
		if !isStar(target.Val) {
			column := r.expression(target.Val, in)
			column.Name, column.isDefault = cmp.Or(target.Name, column.Name), false
			row.Columns = append(row.Columns, column)
			continue
		}
		expanded := r.star(target.Val, in)
		if row.Open = row.Open || expanded.Open; !r.afford(copyPrice * len(expanded.Columns)) {
			return Row{Open: true}
		}
		for _, column := range expanded.Columns {
			row.Columns, row.Open = append(row.Columns, r.withNull(column)), row.Open || column.mayHide
		}
	}
	return row
}

func (r *resolver) star(expr *ast.Node, in *scope) Row {
	ref := expr.GetColumnRef()
	switch {
	case ref == nil:
		r.expression(expr, in)
	case len(ref.Fields) > 1:
		if s := r.qualifier(ref, in); s != nil {
			return Row{s.Columns, s.Open || len(r.schema.Loose) > 0}
		}
	case len(in.sources) == 0 && !r.statement.IsOpen():
		r.fault(Malformed, ref.Location, "* needs a FROM")
	default:
		return Row{in.Columns, in.Open || len(in.sources) == 0 || len(r.schema.Loose) > 0}
	}
	return Row{Open: true}
}

// offsetOf returns where the first name, parameter or constant below a node is, if there is one.
func offsetOf(root *ast.Node, otherwise int32) (at int32) {
	syntax.Inspect(root, func(node *ast.Node) bool {
		at = cmp.Or(at, node.GetColumnRef().GetLocation(), node.GetParamRef().GetLocation(), node.GetAConst().GetLocation(), node.GetFuncCall().GetLocation())
		return at == 0
	})
	if at <= 0 {
		return otherwise
	}
	return at
}
