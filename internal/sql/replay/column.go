package replay

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

func (r *replayer) alterTable(stmt *ast.AlterTableStmt) {
	if stmt.Objtype == ast.ObjectType_OBJECT_INDEX || stmt.Objtype == ast.ObjectType_OBJECT_SEQUENCE || stmt.Objtype == ast.ObjectType_OBJECT_TYPE {
		return
	}
	for _, node := range stmt.Cmds {
		switch cmd := node.GetAlterTableCmd(); cmd.Subtype {
		case ast.AlterTableType_AT_AddColumn:
			r.alterAddColumn(stmt.Relation, cmd.Def.GetColumnDef())
		case ast.AlterTableType_AT_DropColumn:
			r.takeColumn(stmt.Relation, cmd.Name, "", cmd.MissingOk)
		case ast.AlterTableType_AT_AddConstraint:
			if syntax.IsHole(stmt.Relation.Relname) {
				r.loosen(syntax.Names(cmd.Def.GetConstraint().GetKeys())...)
			}
			r.constrain(r.changed(stmt.Relation), cmd.Def.GetConstraint(), nil)
		case ast.AlterTableType_AT_DropConstraint:
			r.dropKey(r.find(stmt.Relation), cmd.Name)
		case ast.AlterTableType_AT_ColumnDefault, ast.AlterTableType_AT_AddIdentity, ast.AlterTableType_AT_DropIdentity, ast.AlterTableType_AT_DropExpression,
			ast.AlterTableType_AT_SetNotNull, ast.AlterTableType_AT_DropNotNull, ast.AlterTableType_AT_AlterColumnType:
			r.alterColumn(stmt.Relation, cmd)
		case ast.AlterTableType_AT_AttachPartition:
			r.changed(cmd.Def.GetPartitionCmd().GetName()).Open = true
		case ast.AlterTableType_AT_AddInherit:
			r.changed(stmt.Relation).Open = true
		default:
		}
	}
}

// columnOf returns the table and the column that DDL changes. The column is nil if either is not known.
func (r *replayer) columnOf(name *ast.RangeVar, column string) (*schema.Relation, *schema.Column) {
	table := r.changed(name)
	if syntax.IsHole(name.Relname) {
		r.loosen(column)
	}
	table.Open = table.Open || syntax.IsHole(column)
	return table, table.Column(column)
}

func (r *replayer) alterAddColumn(name *ast.RangeVar, def *ast.ColumnDef) {
	if table, existing := r.columnOf(name, def.Colname); existing == nil {
		added := r.addColumn(table, def)
		added.HasDefault, r.fresh[table] = added.HasDefault || r.uncertain && added.NotNull, append(r.fresh[table], def.Colname)
	} else if existing.Type != resolve.TypeOf(def.TypeName, r.Schema) {
		existing.Type = schema.Type{}
	}
}

func (r *replayer) addColumn(table *schema.Relation, def *ast.ColumnDef) *schema.Column {
	_, typeName := syntax.Qualified(def.TypeName.GetNames())
	c := &schema.Column{Name: def.Colname, Type: resolve.TypeOf(def.TypeName, r.Schema), NotNull: schema.IsSerial(typeName)}
	c.HasDefault = c.NotNull || r.defaulted[typeName] || syntax.IsHole(typeName)
	table.Columns, table.Open = append(table.Columns, c), table.Open || isInlineIndex(def)
	if syntax.IsHole(typeName) { // it may bring its constraints
		table.Keys = append(table.Keys, schema.Key{Columns: []*schema.Column{c}})
	}
	delete(table.Gone, c.Name)
	for _, constraint := range def.Constraints {
		r.constrain(table, constraint.GetConstraint(), c)
	}
	return c
}

// isInlineIndex recognises another dialect's INDEX name (column), which the parser takes for a column with a type.
func isInlineIndex(def *ast.ColumnDef) bool {
	return slices.Contains([]string{"index", "key", "family"}, def.Colname) &&
		slices.ContainsFunc(def.TypeName.GetTypmods(), func(modifier *ast.Node) bool { return modifier.GetColumnRef() != nil })
}

// takeColumn drops a column, or renames it.
func (r *replayer) takeColumn(name *ast.RangeVar, column, to string, ifExists bool) {
	table, c := r.columnOf(name, column)
	if syntax.IsHole(name.Relname) && to != "" {
		r.loosen(to)
	}
	switch {
	case c == nil:
		table.Open = table.Open || !ifExists
		return
	case r.uncertain || syntax.IsHole(to) || to == "" && slices.Contains(r.fresh[table], column) || r.undoes(table.Gone[to], column):
		table.Open = true
		return
	case to != "":
		c.Name, r.fresh[table] = to, slices.DeleteFunc(r.fresh[table], func(made string) bool { return made == column })
		delete(table.Gone, to)
	default:
		table.Columns = slices.DeleteFunc(table.Columns, func(other *schema.Column) bool { return other == c })
		table.Keys = slices.DeleteFunc(table.Keys, func(key schema.Key) bool { return slices.Contains(key.Columns, c) })
	}
	table.Gone[column] = schema.Change{At: r.at, To: to}
}

// alterColumn takes a change that may not happen to leave a column with a default, which makes no claim of it.
func (r *replayer) alterColumn(name *ast.RangeVar, cmd *ast.AlterTableCmd) {
	table, c := r.columnOf(name, cmd.Name)
	if c == nil {
		table.Open = true
		return
	}
	switch cmd.Subtype {
	case ast.AlterTableType_AT_AlterColumnType:
		if c.Type = resolve.TypeOf(cmd.Def.GetColumnDef().GetTypeName(), r.Schema); r.uncertain {
			c.Type = schema.Type{}
		}
	case ast.AlterTableType_AT_SetNotNull, ast.AlterTableType_AT_DropNotNull:
		c.NotNull, c.HasDefault = cmd.Subtype == ast.AlterTableType_AT_SetNotNull, c.HasDefault || r.uncertain
	default:
		c.HasDefault = r.uncertain || cmd.MissingOk && c.HasDefault || cmd.Def != nil && !cmd.Def.GetAConst().GetIsnull()
	}
}
