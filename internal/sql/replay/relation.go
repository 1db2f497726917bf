package replay

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

func (r *replayer) namespaceOf(name *ast.RangeVar) string {
	if name.GetSchemaname() == "" || syntax.IsHole(name.Schemaname) {
		return r.namespace
	}
	return name.Schemaname
}

func (r *replayer) find(name *ast.RangeVar) *schema.Relation {
	relation := r.Find(r.namespaceOf(name), name.GetRelname())
	if relation == nil && r.namespaceOf(name) != name.GetSchemaname() {
		return r.Find("", name.GetRelname())
	}
	return relation
}

// changed returns the relation that DDL changes. One that was made elsewhere is added, as open.
func (r *replayer) changed(name *ast.RangeVar) *schema.Relation {
	relation := r.find(name)
	if relation == nil {
		for _, namesake := range r.Relations[name.Relname] { // the search_path may lead to any
			namesake.Open = namesake.Open || name.Schemaname != r.namespaceOf(name)
		}
		relation = &schema.Relation{Open: true}
		r.create(name, relation)
	}
	return relation
}

// create adds a relation. Where one of its name differs from it, either may be the one in use.
func (r *replayer) create(name *ast.RangeVar, relation *schema.Relation) {
	relation.Namespace, relation.Name, relation.Gone = r.namespaceOf(name), name.Relname, map[string]schema.Change{}
	switch existing := r.Find(relation.Namespace, relation.Name); {
	case syntax.IsHole(relation.Name):
		r.Partial = true
	case existing == nil:
		r.Relations[relation.Name], r.fresh[relation] = append(r.Relations[relation.Name], relation), []string{wholeTable}
		delete(r.Gone, relation.Name)
		if name.Relpersistence == "t" {
			r.temporary = append(r.temporary, relation)
		}
	case existing.IsView && relation.IsView && !r.uncertain:
		*existing = *relation
	default:
		existing.Open = existing.Open || relation.Open || !slices.EqualFunc(existing.Columns, relation.Columns, areAlike) ||
			slices.ContainsFunc(relation.Keys, func(key schema.Key) bool { return keyNamed(existing, key.Name) == nil })
	}
}

// wholeTable is in [replayer.fresh] for a table that the script has made.
const wholeTable = ""

func areAlike(a, b *schema.Column) bool {
	return a.Name == b.Name && a.Type == b.Type && a.NotNull == b.NotNull && a.HasDefault == b.HasDefault
}

// createTable leaves open a table that takes columns from another, since that may change later.
func (r *replayer) createTable(stmt *ast.CreateStmt) {
	table := &schema.Relation{Name: stmt.Relation.Relname, Open: len(stmt.InhRelations) > 0 || stmt.OfTypename != nil}
	for _, element := range stmt.TableElts {
		if column := element.GetColumnDef(); column != nil {
			r.addColumn(table, column)
		}
		table.Open = table.Open || element.GetTableLikeClause() != nil || syntax.IsHole(element.GetColumnDef().GetColname())
	}
	for _, element := range stmt.TableElts {
		if constraint := element.GetConstraint(); constraint != nil {
			r.constrain(table, constraint, nil)
		}
	}
	r.create(stmt.Relation, table)
}

func (r *replayer) createFromQuery(name *ast.RangeVar, names []*ast.Node, query *ast.Node, isView bool) {
	row := resolve.Query(query, r.Schema)
	relation := &schema.Relation{IsView: isView, Open: row.Open || syntax.HasHole(query)}
	for i, c := range row.Columns {
		if i < len(names) {
			c.Name = syntax.Names(names)[i]
		}
		relation.Columns, relation.Open = append(relation.Columns, &schema.Column{Name: c.Name, Type: c.Type}), relation.Open || c.Name == ""
	}
	r.create(name, relation)
}

func (r *replayer) trigger(name *ast.RangeVar) {
	if !syntax.IsHole(name.Relname) {
		r.changed(name).Triggered = true
		return
	}
	for relation := range r.All() {
		relation.Triggered = true
	}
}

func (r *replayer) remove(relation *schema.Relation, to string) {
	if r.Relations[relation.Name] = slices.DeleteFunc(r.Relations[relation.Name], func(other *schema.Relation) bool { return other == relation }); len(r.Relations[relation.Name]) == 0 {
		delete(r.Relations, relation.Name)
		r.Gone[relation.Name] = schema.Change{At: r.at, To: to}
	}
}

func (r *replayer) drop(stmt *ast.DropStmt) {
	for _, object := range stmt.Objects {
		namespace, name := syntax.Qualified(slices.Concat(object.GetList().GetItems(), object.GetTypeName().GetNames()))
		switch stmt.RemoveType {
		case ast.ObjectType_OBJECT_TABLE, ast.ObjectType_OBJECT_VIEW, ast.ObjectType_OBJECT_MATVIEW, ast.ObjectType_OBJECT_FOREIGN_TABLE:
			r.dropRelation(r.find(&ast.RangeVar{Schemaname: namespace, Relname: name}))
		case ast.ObjectType_OBJECT_INDEX:
			r.dropKey(r.indexed(&ast.RangeVar{Schemaname: namespace, Relname: name}), name)
		case ast.ObjectType_OBJECT_SCHEMA:
			for _, relation := range slices.Collect(r.All()) {
				if relation.Namespace == object.GetString_().GetSval() {
					r.dropRelation(relation)
				}
			}
		case ast.ObjectType_OBJECT_TYPE, ast.ObjectType_OBJECT_DOMAIN:
			r.dropType(name, stmt.Behavior == ast.DropBehavior_DROP_CASCADE)
		default:
		}
	}
}

// dropRelation keeps, as open, one that its own script has made: that may be the way down, under a mark that is not known.
func (r *replayer) dropRelation(relation *schema.Relation) {
	switch {
	case relation == nil || r.uncertain:
	case slices.Contains(r.fresh[relation], wholeTable):
		relation.Open = true
	default:
		r.remove(relation, "")
		for table := range r.All() {
			for _, c := range table.Columns {
				if c.Reference != nil && c.Reference.To == relation {
					c.Reference = nil
				}
			}
		}
	}
}

// undoes reports whether a renaming from a name takes back a change in its own file, as the way down does.
func (r *replayer) undoes(earlier schema.Change, from string) bool {
	return earlier.To == from && earlier.At.File == r.at.File
}

// endSession forgets the temporary tables of a migration. The program may have its own of those names.
func (r *replayer) endSession() {
	for _, table := range r.temporary {
		r.remove(table, "")
		delete(r.Gone, table.Name)
	}
}

func (r *replayer) dropType(name string, withColumns bool) {
	if r.uncertain {
		return
	}
	delete(r.Types, name)
	for relation := range r.All() {
		relation.Open = relation.Open || withColumns && slices.ContainsFunc(relation.Columns, func(c *schema.Column) bool { return c.Type.Name == name })
	}
}

func (r *replayer) rename(stmt *ast.RenameStmt) {
	switch stmt.RenameType {
	case ast.ObjectType_OBJECT_TABLE, ast.ObjectType_OBJECT_VIEW, ast.ObjectType_OBJECT_MATVIEW, ast.ObjectType_OBJECT_FOREIGN_TABLE:
		r.renameRelation(stmt.Relation, stmt.Newname)
	case ast.ObjectType_OBJECT_COLUMN:
		r.takeColumn(stmt.Relation, stmt.Subname, stmt.Newname, false)
	case ast.ObjectType_OBJECT_INDEX:
		renameKey(r.indexed(stmt.Relation), stmt.Relation.Relname, stmt.Newname)
	case ast.ObjectType_OBJECT_TABCONSTRAINT:
		renameKey(r.find(stmt.Relation), stmt.Subname, stmt.Newname)
	case ast.ObjectType_OBJECT_SCHEMA:
		for relation := range r.All() {
			if relation.Namespace == stmt.Subname {
				relation.Namespace = stmt.Newname
			}
		}
	case ast.ObjectType_OBJECT_TYPE, ast.ObjectType_OBJECT_DOMAIN:
		_, name := syntax.Qualified(stmt.Object.GetList().GetItems())
		r.Types[stmt.Newname] = r.Types[name]
	default:
	}
}

func (r *replayer) renameRelation(name *ast.RangeVar, to string) {
	renamed := &ast.RangeVar{Schemaname: name.Schemaname, Relname: to}
	relation := r.find(name)
	if relation == nil || r.uncertain || r.undoes(r.Gone[to], name.Relname) {
		r.create(renamed, &schema.Relation{Open: true})
		if relation != nil {
			relation.Open = true // another may take its name
		}
		return
	}
	r.remove(relation, to)
	gone, made := relation.Gone, r.fresh[relation]
	renamed.Schemaname = relation.Namespace
	r.create(renamed, relation)
	relation.Gone, r.fresh[relation] = gone, made
}
