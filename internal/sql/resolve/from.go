package resolve

import (
	"cmp"
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// from adds the items of a FROM to a scope.
func (r *resolver) from(items []*ast.Node, in *scope) {
	for _, item := range items {
		added := r.fromItem(item, in)
		r.checkDistinct(*in, added)
		*in = in.plus(added)
	}
}

// fromItem may refer to those before it, which PostgreSQL allows only to a lateral one.
func (r *resolver) fromItem(item *ast.Node, before *scope) scope {
	switch item := item.GetNode().(type) {
	case *ast.Node_RangeVar:
		return r.table(item.RangeVar, before).scope()
	case *ast.Node_RangeTableSample:
		return r.fromItem(item.RangeTableSample.Relation, before)
	case *ast.Node_RangeSubselect:
		visible := before
		if !item.RangeSubselect.Lateral {
			visible = &scope{outer: before.outer, with: before.with}
		}
		return aliased(item.RangeSubselect.Alias, "a subquery", r.query(item.RangeSubselect.Subquery, visible)).scope()
	case *ast.Node_RangeFunction:
		name := ""
		for _, call := range item.RangeFunction.Functions {
			name = r.expression(call.GetList().GetItems()[0], before).Name
		}
		return aliased(item.RangeFunction.Alias, name, Row{Open: true}).scope()
	case *ast.Node_JoinExpr:
		return r.join(item.JoinExpr, before)
	}
	return newSource("", 0, Row{Open: true}, nil).scope()
}

func aliased(alias *ast.Alias, name string, row Row) *source {
	return newSource(cmp.Or(alias.GetAliasname(), name), -1, row.renamed(alias.GetColnames()), nil)
}

// renamed gives the first columns other names.
func (row Row) renamed(names []*ast.Node) Row {
	if row.Open && len(names) > 0 {
		row.Columns = nil
	}
	row.Columns = slices.Clone(row.Columns)
	for i, name := range syntax.Names(names) {
		if i == len(row.Columns) {
			row.Columns = append(row.Columns, Column{})
		}
		row.Columns[i].Name, row.Open = name, row.Open || syntax.IsHole(name)
	}
	return row
}

func (r *resolver) table(name *ast.RangeVar, in *scope) *source {
	for s := in; s != nil && name.Schemaname == ""; s = s.outer {
		if row, ok := s.with[name.Relname]; ok {
			return aliased(name.Alias, name.Relname, row)
		}
	}
	return r.stored(name)
}

// stored returns the source that a relation of the schema is.
func (r *resolver) stored(name *ast.RangeVar) *source {
	relation, row := r.relation(name), Row{Open: true}
	if relation != nil && !relation.Open && !syntax.IsHole(name.Alias.GetAliasname()) {
		row = Row{Columns: make([]Column, len(relation.Columns))}
		for i, c := range relation.Columns {
			row.Columns[i] = Column{Name: c.Name, Type: c.Type, Null: nullOf(relation, c), stored: c}
		}
	}
	s := newSource(cmp.Or(name.Alias.GetAliasname(), name.Relname), name.Location, row.renamed(name.Alias.GetColnames()), relation)
	if s.mayBeEmpty = !isSystems(name); name.Alias == nil && name.Schemaname != "" {
		s.namespace = name.Schemaname
	}
	return s
}

func (r *resolver) checkDistinct(earlier, later scope) {
	for _, s := range later.sources {
		if s.at >= 0 && s.name != "" && !syntax.IsHole(s.name) && slices.ContainsFunc(earlier.sources, func(other *source) bool {
			return other.name == s.name && other.namespace == s.namespace
		}) {
			r.fault(Malformed, s.at, "two tables here are called %q; give one another alias", s.name)
		}
	}
}

func (r *resolver) join(join *ast.JoinExpr, before *scope) scope {
	left := r.fromItem(join.Larg, before)
	right := r.fromItem(join.Rarg, new(before.plus(left)))
	r.checkDistinct(left, right)
	joined := left.plus(right)

	on := joined
	on.outer, on.filtering = &scope{outer: before.outer, with: before.with}, join.Jointype == ast.JoinType_JOIN_INNER
	on.Open = on.Open || r.statement.IsOpen()
	r.expression(join.Quals, &on)
	r.markOptional(join, left, right, &on)

	shared := syntax.Names(join.UsingClause)
	if join.IsNatural {
		shared = slices.DeleteFunc(left.names(), func(name string) bool { return right.named(name) == nil })
	}
	joined.Row = joined.merged(shared)
	if join.JoinUsingAlias != nil {
		joined.sources = append(joined.sources, aliased(join.JoinUsingAlias, "", Row{Open: true}))
	}
	if join.Alias != nil {
		return aliased(join.Alias, "", joined.Row).scope()
	}
	return joined
}

// merged returns the row of a join that has each of some columns once, and first.
func (s scope) merged(shared []string) Row {
	row := Row{Open: s.Open || slices.ContainsFunc(shared, syntax.IsHole)}
	for _, name := range shared {
		merged := Column{Name: name, source: s.sources[0]}
		if found := s.named(name); len(found) > 0 {
			merged.Type = found[0].Type
		}
		row.Columns = append(row.Columns, merged)
	}
	for _, c := range s.Columns {
		if !slices.Contains(shared, c.Name) {
			row.Columns = append(row.Columns, c)
		}
	}
	return row
}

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
	for _, node := range with.Ctes {
		cte := node.GetCommonTableExpr()
		row := r.query(cte.Ctequery, in).renamed(cte.Aliascolnames)
		row.Open = row.Open || cte.SearchClause != nil || cte.CycleClause != nil
		in.with[cte.Ctename] = row
	}
	return &scope{outer: in}
}
