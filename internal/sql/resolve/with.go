package resolve

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// withQueries returns a scope that has the queries of a WITH.
func (r *resolver) withQueries(with *ast.WithClause, outer *scope) *scope {
	in := &scope{outer: outer}
	if with == nil {
		return in
	}
	in.with = map[string]Row{}
	for _, node := range with.Ctes {
		if with.Recursive {
			in.with[node.GetCommonTableExpr().Ctename] = Row{Open: true}
		}
	}
	defined := map[string]bool{}
	for _, node := range with.Ctes {
		cte := node.GetCommonTableExpr()
		if defined[cte.Ctename] && !syntax.IsHole(cte.Ctename) {
			r.fault(Malformed, cte.Location, "two queries of this WITH are called %q", cte.Ctename)
		}
		in.with[cte.Ctename], defined[cte.Ctename] = r.withQuery(cte, with.Recursive, in), true
		in.withHole = in.withHole || syntax.IsHole(cte.Ctename)
	}
	return &scope{outer: in}
}

func (r *resolver) withQuery(cte *ast.CommonTableExpr, recursive bool, in *scope) (row Row) {
	named := func(row Row) Row {
		row = r.renamed(row, cte.Ctename, cte.Aliascolnames, cte.Location)
		for _, name := range []string{cte.SearchClause.GetSearchSeqColumn(), cte.CycleClause.GetCycleMarkColumn(), cte.CycleClause.GetCyclePathColumn()} {
			if name != "" {
				row.Columns, row.Open = append(slices.Clip(row.Columns), Column{Name: name, mayHide: true}), row.Open || syntax.IsHole(name)
			}
		}
		return row
	}
	union := cte.Ctequery.GetSelectStmt()
	if !recursive || union.GetLarg() == nil {
		return named(r.query(cte.Ctequery, in))
	}
	// The second half reads the columns of the first.
	inner := r.withQueries(union.WithClause, in)
	first := r.selectStatement(union.Larg, inner)
	in.with[cte.Ctename] = named(r.combined(first, first))
	row = r.setOperation(union, first, inner)
	if len(row.Columns) < len(cte.Aliascolnames) { // which has been reported
		return in.with[cte.Ctename]
	}
	return named(row)
}
