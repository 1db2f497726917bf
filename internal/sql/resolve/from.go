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
		if !r.afford(copyPrice * (in.size() + added.size())) {
			return
		}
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
		query, visible := item.RangeSubselect.Subquery, before
		at := offsetOf(query, 0)
		if !item.RangeSubselect.Lateral { // but a hole may say so
			visible = &scope{Row: Row{Open: len(before.sources) > 0 && r.statement.OpenFrom < int(at)}, outer: before.outer}
		}
		if item.RangeSubselect.Alias == nil {
			at = -1
		}
		return r.aliased(item.RangeSubselect.Alias, "a subquery", at, r.query(query, visible)).scope()
	case *ast.Node_RangeFunction:
		return r.functionSource(item.RangeFunction, before).scope()
	case *ast.Node_JoinExpr:
		return r.join(item.JoinExpr, before)
	}
	return unknownSource()
}

// unknownSource may have any name, and any column.
func unknownSource() scope { return newSource("", 0, Row{Open: true}, nil).scope() }

func (r *resolver) aliased(alias *ast.Alias, name string, at int32, row Row) *source {
	name = cmp.Or(alias.GetAliasname(), name)
	if syntax.IsHole(name) || !r.afford(copyPrice*len(row.Columns)) {
		row = Row{Open: true}
	}
	return newSource(name, at, r.renamed(row, name, alias.GetColnames(), max(at, 0)), nil)
}

func (r *resolver) table(name *ast.RangeVar, in *scope) *source {
	for s := in; s != nil && name.Schemaname == "" && r.afford(1); s = s.outer {
		if s.withHole {
			return r.aliased(name.Alias, name.Relname, name.Location, Row{Open: true})
		}
		if row, ok := s.with[name.Relname]; ok {
			return r.aliased(name.Alias, name.Relname, name.Location, row)
		}
	}
	return r.stored(name)
}

// stored returns the source that a relation of the schema is.
func (r *resolver) stored(name *ast.RangeVar) *source {
	relation, row := r.relation(name), Row{Open: true}
	if relation != nil && !relation.Open && !syntax.IsHole(name.Alias.GetAliasname()) && r.afford(copyPrice*len(relation.Columns)) {
		row = Row{Columns: make([]Column, len(relation.Columns))}
		for i, c := range relation.Columns {
			row.Columns[i] = Column{Name: c.Name, Type: c.Type, Null: nullOf(relation, c), stored: c}
		}
	}
	s := newSource(cmp.Or(name.Alias.GetAliasname(), name.Relname), name.Location, r.renamed(row, name.Relname, name.Alias.GetColnames(), name.Location), relation)
	s.mayBeEmpty, s.isBare = !isSystems(name), name.Alias == nil
	if s.isBare {
		s.namespace = name.Schemaname
	}
	return s
}

func (r *resolver) checkDistinct(earlier, later scope) {
	for _, s := range later.sources {
		if r.afford(len(earlier.sources)) && s.at >= 0 && s.name != "" && !syntax.IsHole(s.name) && r.statement.OpenFrom > int(s.at) && !r.touchesHole(s.at) && slices.ContainsFunc(earlier.sources, func(other *source) bool {
			return other.name == s.name && other.namespace == s.namespace
		}) {
			r.fault(Malformed, s.at, "two tables here are called %q; give one another alias", s.name)
		}
	}
}

func (r *resolver) join(join *ast.JoinExpr, before *scope) scope {
	left := r.fromItem(join.Larg, before)
	if !r.afford(copyPrice * (before.size() + left.size())) {
		return unknownSource()
	}
	right := r.fromItem(join.Rarg, new(before.plus(left)))
	if !r.afford(copyPrice*(left.size()+right.size())+len(join.UsingClause)*(left.size()+right.size())) || join.IsNatural && !r.afford(left.size()*(left.size()+right.size())) {
		return unknownSource()
	}
	r.checkDistinct(left, right)
	joined := left.plus(right)

	on := joined
	on.outer, on.filtering = before.outer, join.Jointype == ast.JoinType_JOIN_INNER
	on.Open = on.Open || r.statement.IsOpen()
	r.expression(join.Quals, &on)
	r.markOptional(join, left, right, &on)

	shared := syntax.Names(join.UsingClause)
	r.checkUsing(shared, left, right)
	if join.IsNatural {
		shared = slices.DeleteFunc(left.names(), func(name string) bool { return right.named(name) == nil })
	}
	joined.Row = joined.merged(shared)
	joined.Open = joined.Open || join.IsNatural && joined.mayHaveAny() || r.hasHole(join.Quals) // which may hold further joins
	if join.JoinUsingAlias != nil {
		using := Row{joined.Columns[:min(len(shared), len(joined.Columns))], joined.Columns == nil}
		joined.sources = append(joined.sources, r.aliased(join.JoinUsingAlias, "", -1, using))
	}
	if join.Alias != nil {
		return r.aliased(join.Alias, "", -1, joined.Row).scope()
	}
	return joined
}

// checkUsing reports a column of USING that a side lacks. The tree has no place for it, so it is looked for after the second side.
func (r *resolver) checkUsing(names []string, left, right scope) {
	for _, name := range names {
		for _, side := range []scope{left, right} {
			if side.named(name) == nil && !side.mayHaveAny() && !syntax.IsHole(name) {
				r.lacks(name, r.find(name, r.find("using", right.sources[0].at)), side.sources...)
				return
			}
		}
	}
}

// merged returns the row of a join that has each of some columns once, and first.
func (s scope) merged(shared []string) Row {
	if slices.ContainsFunc(shared, syntax.IsHole) {
		return Row{Open: true}
	}
	row := Row{Open: s.Open}
	for _, name := range shared {
		merged := Column{Name: name, source: s.sources[0]}
		if found := s.named(name); len(found) == 2 && found[0].Type == found[1].Type {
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
