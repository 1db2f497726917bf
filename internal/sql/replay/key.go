package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// constrain applies a constraint of a table, or of one column.
func (r *replayer) constrain(table *schema.Relation, constraint *ast.Constraint, of *schema.Column) {
	if constraint.Indexname != "" {
		adoptIndex(table, constraint)
		return
	}
	columns := []*schema.Column{of}
	if of == nil {
		columns = columnsNamed(table, syntax.Names(slices.Concat(constraint.Keys, constraint.FkAttrs)))
	}
	if slices.Contains(columns, nil) {
		table.Open = true
		return
	}
	switch constraint.GetContype() {
	case ast.ConstrType_CONSTR_PRIMARY:
		table.Keys = append(table.Keys, schema.Key{Name: cmp.Or(constraint.Conname, defaultName(table, nil, "pkey")), Columns: columns})
		fallthrough
	case ast.ConstrType_CONSTR_NOTNULL:
		for _, c := range columns {
			c.NotNull = true
		}
	case ast.ConstrType_CONSTR_UNIQUE:
		table.Keys = append(table.Keys, schema.Key{Name: cmp.Or(constraint.Conname, defaultName(table, columns, "key")), Columns: columns})
	case ast.ConstrType_CONSTR_DEFAULT:
		of.HasDefault = !constraint.RawExpr.GetAConst().GetIsnull()
	case ast.ConstrType_CONSTR_IDENTITY:
		of.NotNull, of.HasDefault = true, true
	case ast.ConstrType_CONSTR_GENERATED:
		of.HasDefault = true
	case ast.ConstrType_CONSTR_FOREIGN:
		reference := &schema.Reference{Name: cmp.Or(constraint.Conname, defaultName(table, columns, "fkey")), To: r.find(constraint.Pktable), At: r.at}
		if reference.SetsNull = constraint.FkDelAction == "n" && len(constraint.FkDelSetCols) == 0; constraint.Pktable.Relname == table.Name {
			reference.To = table
		}
		for _, c := range columns {
			c.Reference = reference
		}
	default:
	}
}

func columnsNamed(table *schema.Relation, names []string) []*schema.Column {
	columns := make([]*schema.Column, len(names))
	for i, name := range names {
		columns[i] = table.Column(name)
	}
	return columns
}

// maxName is the most bytes that PostgreSQL keeps of a name.
const maxName = 63

// defaultName is PostgreSQL's for a constraint or an index, as long as that is free.
func defaultName(table *schema.Relation, columns []*schema.Column, suffix string) string {
	var names []string
	for _, c := range columns {
		names = append(names, cmp.Or(c, &schema.Column{Name: "expr"}).Name)
	}
	first, second := table.Name, strings.Join(names, "_")
	if second != "" {
		suffix = "_" + suffix
	}
	for len(first)+len("_")+len(second)+len(suffix) > maxName {
		if len(first) > len(second) {
			first = first[:len(first)-1]
		} else {
			second = second[:len(second)-1]
		}
	}
	return first + "_" + second + suffix
}

func (r *replayer) createIndex(stmt *ast.IndexStmt) {
	if !stmt.Unique {
		return
	}
	table := r.changed(stmt.Relation)
	var names []string
	for _, element := range stmt.IndexParams {
		_, parenthesised := syntax.Qualified(element.GetIndexElem().GetExpr().GetColumnRef().GetFields())
		name := cmp.Or(element.GetIndexElem().GetName(), parenthesised)
		if names = append(names, name); name != "" {
			_, c := r.columnOf(stmt.Relation, name)
			table.Open = table.Open || c == nil
		}
	}
	columns := columnsNamed(table, names)
	table.Keys = append(table.Keys, schema.Key{Name: cmp.Or(stmt.Idxname, defaultName(table, columns, "idx")), Columns: columns, Partial: stmt.WhereClause != nil})
}

// dropKey drops the index or the constraint with a name. A foreign key is forgotten even if that is uncertain.
func (r *replayer) dropKey(table *schema.Relation, name string) {
	if table == nil {
		return
	}
	table.Keys = slices.DeleteFunc(table.Keys, func(key schema.Key) bool { return key.Name == name && !r.uncertain })
	for _, c := range table.Columns {
		if c.Reference != nil && c.Reference.Name == name {
			c.Reference = nil
		}
	}
}

// renameKey renames the index or the constraint with a name.
func renameKey(table *schema.Relation, name, to string) {
	if table == nil {
		return
	}
	if key := keyNamed(table, name); key != nil {
		key.Name = to
	}
	for _, c := range table.Columns {
		if c.Reference != nil && c.Reference.Name == name {
			c.Reference.Name = to
		}
	}
}

func keyNamed(table *schema.Relation, name string) *schema.Key {
	if i := slices.IndexFunc(table.Keys, func(key schema.Key) bool { return key.Name == name }); i >= 0 {
		return &table.Keys[i]
	}
	return nil
}

// indexed returns the one table with a unique index of a name, or nil. Each namespace may have such an index.
func (r *replayer) indexed(index *ast.RangeVar) *schema.Relation {
	var here, anywhere []*schema.Relation
	for table := range r.All() {
		if keyNamed(table, index.Relname) == nil {
			continue
		}
		if anywhere = append(anywhere, table); table.Namespace == r.namespaceOf(index) {
			here = append(here, table)
		}
	}
	switch {
	case len(here) == 1:
		return here[0]
	case len(anywhere) == 1 && index.Schemaname != r.namespaceOf(index):
		return anywhere[0]
	}
	return nil
}

// adoptIndex makes a constraint of a unique index, which takes its name.
func adoptIndex(table *schema.Relation, constraint *ast.Constraint) {
	key := keyNamed(table, constraint.Indexname)
	if key == nil || slices.Contains(key.Columns, nil) {
		table.Open = true
		return
	}
	key.Name = cmp.Or(constraint.Conname, key.Name)
	for _, c := range key.Columns {
		c.NotNull = c.NotNull || constraint.Contype == ast.ConstrType_CONSTR_PRIMARY
	}
}
