package resolve

import (
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Write is what an INSERT or an UPDATE does to the columns of a known table.
type Write struct {
	Table    string
	IsInsert bool
	Set      []string // the columns that it gives a value
	Constant []string // those of them whose value is written out
	Null     []string // the columns that it sets to NULL, or leaves so
}

func (w *Write) note(column string, value *ast.Node) {
	switch constant := value.GetAConst(); {
	case constant.GetIsnull():
		w.Null = append(w.Null, column)
	case constant != nil:
		w.Constant = append(w.Constant, column)
		fallthrough
	default:
		w.Set = append(w.Set, column)
	}
}

func (r *resolver) record(table *source, w Write) {
	if table.relation != nil && !table.Open && !table.relation.Triggered {
		w.Table = table.relation.Name
		r.Writes = append(r.Writes, w)
	}
}

func (r *resolver) insert(stmt *ast.InsertStmt, outer *scope) Row {
	in := r.withQueries(stmt.WithClause, outer)
	table := r.stored(stmt.Relation)
	var write Write
	if stmt.SelectStmt != nil {
		write = r.newRows(table, stmt.Cols, stmt.SelectStmt, stmt.SelectStmt.GetSelectStmt().GetValuesLists(), r.query(stmt.SelectStmt, in))
	}
	r.onConflict(stmt.OnConflictClause, table, in)

	for i := range table.Columns {
		c := &table.Columns[i]
		if c.Null = (Null{}); stmt.OnConflictClause == nil && slices.Contains(write.Null, c.Name) {
			c.Null = Null{Reason: Omitted, Name: c.Name}
		}
	}
	return r.returning(stmt.ReturningClause, new(in.plus(table.scope())))
}

// newRows checks the columns of an INSERT against the values that a query gives them, which may be written as lists.
func (r *resolver) newRows(table *source, targets []*ast.Node, query *ast.Node, lists []*ast.Node, values Row) Write {
	columns := r.assigned(targets, table)
	isKnown := !r.hasHole(targets...) && r.afford(len(columns)*len(lists)+len(table.Columns)*max(len(columns), len(values.Columns)))
	switch {
	case !isKnown || values.Open:
	case len(columns) > 0 && len(columns) != len(values.Columns):
		r.fault(kindOfCount(query), table.at, "the INSERT names %s but gives %s", english.Count(len(columns), "column"), english.Count(len(values.Columns), "value"))
	case len(columns) > 0 || table.Open || len(r.schema.Loose) > 0:
	case len(values.Columns) > len(table.Columns):
		r.fault(Mismatched, table.at, "%s has %s but the INSERT gives %s", table.relation.Name, english.Count(len(table.Columns), "column"), english.Count(len(values.Columns), "value"))
	default:
		columns = table.names()[:len(values.Columns)]
	}
	if !isKnown || values.Open {
		lists = nil
	}

	write := Write{IsInsert: true}
	for i, column := range columns {
		var value *ast.Node
		for _, list := range lists {
			if items := list.GetList().GetItems(); len(items) == len(columns) {
				value = items[i]
				r.bind(value, true, Binding{Column: column, Written: true})
			}
		}
		write.note(column, value)
	}
	if isKnown && len(columns) > 0 {
		write.Null = append(write.Null, r.omitted(table, columns)...)
		r.record(table, write)
	}
	return write
}

// assigned checks the columns that an INSERT or a SET names, and returns them.
func (r *resolver) assigned(targets []*ast.Node, table *source) (names []string) {
	isWhole := map[string]bool{} // of those so far; several parts of one may be assigned
	for _, node := range targets {
		target := node.GetResTarget()
		switch wasWhole, isRepeated := isWhole[target.Name]; {
		case syntax.IsHole(target.Name), isRepeated && r.touchesHole(target.Location):
		case target.Name == table.name && len(target.Indirection) > 0 && table.named(target.Name) == nil && !table.Open:
			r.fault(Mismatched, target.Location, "a column that is assigned cannot be qualified by its table")
		case isRepeated && (wasWhole || len(target.Indirection) == 0):
			r.fault(Malformed, target.Location, "column %q is assigned twice", target.Name)
		default:
			r.columnOf(table, target.Name, target.Location)
		}
		names, isWhole[target.Name] = append(names, target.Name), len(target.Indirection) == 0 && !r.touchesHole(target.Location)
	}
	return names
}

// omitted checks that a new row has what its table requires, and returns the columns that are left NULL.
func (r *resolver) omitted(table *source, given []string) (null []string) {
	if table.Open || table.relation.IsView || table.relation.Triggered || slices.ContainsFunc(given, func(name string) bool { return table.named(name) == nil }) {
		return nil
	}
	var required []string
	for _, c := range table.relation.Columns {
		switch {
		case c.HasDefault || slices.Contains(given, c.Name) || r.schema.Loose[c.Name]:
		case c.NotNull:
			required = append(required, c.Name)
		default:
			null = append(null, c.Name)
		}
	}
	if len(required) > 0 {
		r.fault(Mismatched, table.at, "no value is given for %s, which %s declares NOT NULL with no default", strings.Join(required, ", "), table.relation.Name)
	}
	return null
}

func (r *resolver) onConflict(clause *ast.OnConflictClause, table *source, outer *scope) {
	if clause == nil {
		return
	}
	if clause.Infer == nil && clause.Action == ast.OnConflictAction_ONCONFLICT_UPDATE && r.statement.OpenFrom > int(clause.Location)+len("ON CONFLICT ") {
		r.fault(Malformed, clause.Location, "ON CONFLICT DO UPDATE needs the columns or the constraint that may conflict")
	}
	r.conflictTarget(clause.Infer, table)
	alone := table.scope()
	r.expressions(&alone, append([]*ast.Node{clause.Infer.GetWhereClause()}, clause.Infer.GetIndexElems()...)...)
	in := outer.plus(table.scope()).plus(newSource("excluded", -1, table.Row, table.relation).scope())
	r.record(table, r.set(clause.TargetList, table, &in))
	r.expression(clause.WhereClause, &in)
}

func (r *resolver) conflictTarget(target *ast.InferClause, table *source) {
	if len(target.GetIndexElems()) == 0 || table.Open || table.relation.IsView || len(r.schema.Loose) > 0 || r.hasHole(target.IndexElems...) {
		return
	}
	var names []string
	for _, element := range target.IndexElems {
		name := element.GetIndexElem().Name
		if name == "" || r.columnOf(table, name, target.Location).stored == nil {
			return
		}
		names = append(names, name)
	}
	matches := func(key schema.Key) bool {
		return (!key.Partial || target.WhereClause != nil || r.statement.IsOpen()) &&
			!slices.ContainsFunc(key.Columns, func(c *schema.Column) bool { return c == nil || !slices.Contains(names, c.Name) }) &&
			!slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(key.Columns, table.relation.Column(name)) })
	}
	if !slices.ContainsFunc(table.relation.Keys, matches) {
		r.fault(Mismatched, target.Location, "no unique index of %s matches ON CONFLICT (%s)", table.relation.Name, strings.Join(names, ", "))
	}
}

func (r *resolver) set(targets []*ast.Node, table *source, in *scope) (write Write) {
	for i, column := range r.assigned(targets, table) {
		value := targets[i].GetResTarget().Val
		if several := value.GetMultiAssignRef(); several == nil {
			r.expression(value, in)
		} else if several.Colno == 1 { // the others share its source
			r.setSeveral(several, targets[i].GetResTarget().Location, in)
		}
		r.bind(value, true, Binding{Column: column, Written: true})
		write.note(column, value)
	}
	return write
}

// setSeveral resolves the source of SET (a, b) = ...
func (r *resolver) setSeveral(assignment *ast.MultiAssignRef, at int32, in *scope) {
	columns := int(assignment.Ncolumns)
	if link := assignment.Source.GetSubLink(); link != nil {
		r.subquery(link, columns, in)
		return
	}
	r.expression(assignment.Source, in)
	if values := r.widthOf(assignment.Source); values != anyWidth && values != columns {
		r.fault(Malformed, at, "the SET names %s but gives %s", english.Count(columns, "column"), english.Count(values, "value"))
	}
}

func (r *resolver) update(stmt *ast.UpdateStmt, outer *scope) Row {
	table := r.stored(stmt.Relation)
	in := r.withQueries(stmt.WithClause, outer).plus(table.scope())
	r.from(stmt.FromClause, &in)
	in.Open = in.Open || r.hasHole(stmt.TargetList...) || r.mayHideTables(table)
	write := r.set(stmt.TargetList, table, &in)
	r.record(table, write)
	r.filter(&in, stmt.WhereClause)
	table.filtered = append(table.filtered, write.Set...)
	return r.returning(stmt.ReturningClause, &in)
}

// mayHideTables reports whether an UPDATE or a DELETE has a hole before its WHERE, which may hold a FROM or a USING.
func (r *resolver) mayHideTables(target *source) bool {
	if !r.statement.IsOpen() {
		return false
	}
	where := r.find("where", target.at)
	return where == target.at || r.statement.OpenFrom < int(where)
}

func (r *resolver) deleteStatement(stmt *ast.DeleteStmt, outer *scope) Row {
	table := r.stored(stmt.Relation)
	in := r.withQueries(stmt.WithClause, outer).plus(table.scope())
	r.from(stmt.UsingClause, &in)
	in.Open = in.Open || r.mayHideTables(table)
	r.filter(&in, stmt.WhereClause)
	return r.returning(stmt.ReturningClause, &in)
}

func (r *resolver) returning(clause *ast.ReturningClause, in *scope) Row {
	if clause == nil {
		return Row{Open: r.statement.IsOpen()}
	}
	versions := &scope{outer: in.outer, sources: []*source{newSource("old", -1, Row{Open: true}, nil), newSource("new", -1, Row{Open: true}, nil)}}
	if len(clause.Options) > 0 { // they have other names
		versions.sources[0].name = ""
	}
	in.outer = versions
	return r.targets(clause.Exprs, in)
}

func (r *resolver) copyStatement(stmt *ast.CopyStmt) {
	if stmt.Relation == nil {
		r.query(stmt.Query, nil)
		return
	}
	table, names := r.stored(stmt.Relation), syntax.Names(stmt.Attlist)
	var targets []*ast.Node
	at := stmt.Relation.Location
	for _, name := range names {
		at = r.find(name, at)
		targets = append(targets, &ast.Node{Node: &ast.Node_ResTarget{ResTarget: &ast.ResTarget{Name: name, Location: at}}})
	}
	if r.assigned(targets, table); stmt.IsFrom && len(names) > 0 && !r.hasHole(stmt.Attlist...) {
		r.record(table, Write{IsInsert: true, Set: names, Null: r.omitted(table, names)})
	}
}
