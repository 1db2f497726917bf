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
	columns := r.assigned(stmt.Cols, table)
	values := r.query(stmt.SelectStmt, in)
	isKnown := !r.hasHole(stmt.Cols...) && stmt.SelectStmt != nil
	switch {
	case !isKnown || values.Open:
	case len(columns) > 0 && len(columns) != len(values.Columns):
		r.fault(kindOfCount(stmt.SelectStmt), stmt.Relation.Location, "the INSERT names %s but gives %s", english.Count(len(columns), "column"), english.Count(len(values.Columns), "value"))
	case len(columns) > 0 || table.Open || len(r.schema.Loose) > 0:
	case len(values.Columns) > len(table.Columns):
		r.fault(Mismatched, stmt.Relation.Location, "%s has %s but the INSERT gives %s", stmt.Relation.Relname, english.Count(len(table.Columns), "column"), english.Count(len(values.Columns), "value"))
	default:
		columns = table.names()[:len(values.Columns)]
	}

	write := Write{IsInsert: true}
	for i, column := range columns {
		var value *ast.Node
		for _, list := range stmt.SelectStmt.GetSelectStmt().GetValuesLists() {
			if items := list.GetList().GetItems(); len(items) == len(columns) && isKnown && !values.Open {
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
	r.onConflict(stmt.OnConflictClause, table, in)

	for i := range table.Columns {
		c := &table.Columns[i]
		if c.Null = (Null{}); stmt.OnConflictClause == nil && slices.Contains(write.Null, c.Name) {
			c.Null = Null{Reason: Omitted, Name: c.Name}
		}
	}
	return r.returning(stmt.ReturningClause, new(in.plus(table.scope())))
}

// kindOfCount tells whether the number of a query's columns depends on the schema.
func kindOfCount(query *ast.Node) Kind {
	kind := Malformed
	syntax.Inspect(query, func(node *ast.Node) bool {
		if isStar(node) {
			kind = Mismatched
		}
		return true
	})
	return kind
}

// assigned checks the columns that an INSERT or a SET names, and returns them.
func (r *resolver) assigned(targets []*ast.Node, table *source) (names []string) {
	for _, node := range targets {
		target := node.GetResTarget()
		switch {
		case syntax.IsHole(target.Name):
		case target.Name == table.name && len(target.Indirection) > 0 && table.named(target.Name) == nil && !table.Open:
			r.fault(Mismatched, target.Location, "a column that is assigned cannot be qualified by its table")
		case len(target.Indirection) == 0 && slices.Contains(names, target.Name):
			r.fault(Malformed, target.Location, "column %q is assigned twice", target.Name)
		default:
			r.columnOf(table, target.Name, target.Location)
		}
		names = append(names, target.Name)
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
		if value.GetMultiAssignRef().GetColno() <= 1 { // the others share its source
			r.expression(value, in)
		}
		r.bind(value, true, Binding{Column: column, Written: true})
		write.note(column, value)
	}
	return write
}

func (r *resolver) update(stmt *ast.UpdateStmt, outer *scope) Row {
	table := r.stored(stmt.Relation)
	in := r.withQueries(stmt.WithClause, outer).plus(table.scope())
	r.from(stmt.FromClause, &in)
	in.Open = in.Open || r.hasHole(stmt.TargetList...) // it may hold a FROM
	write := r.set(stmt.TargetList, table, &in)
	r.record(table, write)
	r.filter(&in, stmt.WhereClause)
	table.filtered = append(table.filtered, write.Set...)
	return r.returning(stmt.ReturningClause, &in)
}

func (r *resolver) deleteStatement(stmt *ast.DeleteStmt, outer *scope) Row {
	table := r.stored(stmt.Relation)
	in := r.withQueries(stmt.WithClause, outer).plus(table.scope())
	r.from(stmt.UsingClause, &in)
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
	at := int(stmt.Relation.Location)
	for _, name := range names { // the tree has no place for them
		at += max(0, strings.Index(r.statement.Text[at:], name))
		targets = append(targets, &ast.Node{Node: &ast.Node_ResTarget{ResTarget: &ast.ResTarget{Name: name, Location: int32(at)}}})
	}
	if r.assigned(targets, table); stmt.IsFrom && len(names) > 0 && !r.hasHole(stmt.Attlist...) {
		r.record(table, Write{IsInsert: true, Set: names, Null: r.omitted(table, names)})
	}
}
