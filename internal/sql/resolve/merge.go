package resolve

import "github.com/sqlc-dev/oliphant/ast"

func (r *resolver) merge(stmt *ast.MergeStmt, outer *scope) Row {
	in := r.withQueries(stmt.WithClause, outer)
	table := r.stored(stmt.Relation)
	given := r.fromItem(stmt.SourceRelation, in)
	r.checkDistinct(table.scope(), given)
	given.Open = given.Open || r.statement.IsOpen()
	both := in.plus(given).plus(table.scope())
	r.expression(stmt.JoinCondition, &both)

	for _, node := range stmt.MergeWhenClauses {
		when, visible := node.GetMergeWhenClause(), both
		switch {
		case r.statement.IsOpen():
		case when.MatchKind == ast.MergeMatchKind_MERGE_WHEN_NOT_MATCHED_BY_TARGET:
			visible = in.plus(given)
		case when.MatchKind == ast.MergeMatchKind_MERGE_WHEN_NOT_MATCHED_BY_SOURCE:
			visible = in.plus(table.scope())
		}
		r.expression(when.Condition, &visible)
		if when.CommandType == ast.CmdType_CMD_UPDATE {
			r.record(table, r.set(when.TargetList, table, &visible))
		} else if len(when.Values) > 0 {
			list := &ast.Node{Node: &ast.Node_List{List: &ast.List{Items: when.Values}}}
			r.newRows(table, when.TargetList, list, []*ast.Node{list}, r.listed(when.Values, &visible))
		}
	}
	row := r.returning(stmt.ReturningClause, &both)
	for i := range row.Columns {
		row.Columns[i].Null = Null{} // which actions run is not known
	}
	return row
}
