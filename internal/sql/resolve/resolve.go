// Package resolve binds the names of a statement to a schema, as PostgreSQL's parse analysis does.
//
// It is tolerant. A relation that the schema lacks, most functions in FROM and a hole in the text
// are open: they may have any column. A fault is one that no such unknown could mend.
package resolve

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Result is what a statement means under one schema.
type Result struct {
	Row

	Faults   []Fault
	Bindings []Binding
	Writes   []Write
	Known    []string // the relations that it names and the schema has
	Unknown  []string // and the others
	TooLarge bool     // so nothing is known
}

// A Row is the columns that a statement returns, or that a source has.
type Row struct {
	Columns []Column
	Open    bool // there may be others, anywhere among them
}

// A Column is one of a row.
type Column struct {
	Name string // "" if it is not known
	Type schema.Type
	Null Null

	source    *source // that it is read from
	stored    *schema.Column
	mayHide   bool // * has it only at some levels, as for SEARCH and CYCLE
	isDefault bool // its name gives way to that of a cast's type, or of a function's alias
}

// A Fault is a reason for PostgreSQL to refuse a statement.
type Fault struct {
	Kind    Kind
	At      int // an offset in the statement's text
	Message string
	Name    string        // the column or the table that is not there
	Cause   schema.Change // that took it away
	Table   string        // that lacks the column, for a [Lacking]
}

// A Kind is what a fault depends on.
type Kind uint8

// The kinds.
const (
	Malformed    Kind = iota + 1 // under any schema
	NotPrepared                  // likewise, unless the driver puts the arguments into the text
	Mismatched                   // under this schema
	Lacking                      // the same, and the schema has never had the column
	UnknownTable                 // the same, unless another schema has the table
)

// A Binding is a parameter that is written to a column, or compared with one.
type Binding struct {
	At      int // of its marker
	Column  string
	Written bool
}

type resolver struct {
	Result

	schema    *schema.Schema
	statement *syntax.Statement
	hasHoles  bool
	work      int // see [resolver.afford]
}

// Statement resolves a statement that has been parsed. Its row is that of its last part.
// Nothing is known of one that takes too much work.
func Statement(statement *syntax.Statement, s *schema.Schema) *Result {
	r := &resolver{schema: s, statement: statement, hasHoles: statement.Holes() > 0}
	for _, part := range statement.Parts {
		r.Row = r.top(part)
	}
	r.checkPreparable()
	if !r.afford(0) {
		return &Result{Row: Row{Open: true}, TooLarge: true}
	}
	return &r.Result
}

// Query returns the row of a view's query.
func Query(query *ast.Node, s *schema.Schema) Row {
	r := &resolver{schema: s, statement: &syntax.Statement{}}
	if row := r.query(query, nil); r.afford(0) && len(row.Columns) <= maxColumns {
		return row
	}
	return Row{Open: true}
}

// maxColumns is PostgreSQL's limit for a relation.
const maxColumns = 1600

func (r *resolver) top(part *ast.RawStmt) Row {
	switch stmt := part.Stmt.GetNode().(type) {
	case *ast.Node_SelectStmt, *ast.Node_InsertStmt, *ast.Node_UpdateStmt, *ast.Node_DeleteStmt, *ast.Node_MergeStmt:
		return r.query(part.Stmt, nil)
	case *ast.Node_CopyStmt:
		r.copyStatement(stmt.CopyStmt)
	case *ast.Node_ExplainStmt:
		r.query(stmt.ExplainStmt.Query, nil)
	case *ast.Node_DeclareCursorStmt:
		r.query(stmt.DeclareCursorStmt.Query, nil)
	case *ast.Node_TruncateStmt:
		for _, table := range stmt.TruncateStmt.Relations {
			r.relation(table.GetRangeVar())
		}
	case *ast.Node_CreateTableAsStmt, *ast.Node_CallStmt, *ast.Node_ExecuteStmt: // these take parameters
		r.schema = schema.New()
	default:
		r.checkNoParams(part)
		if part.Stmt.GetVariableSetStmt() == nil && part.Stmt.GetTransactionStmt() == nil {
			r.schema = schema.New() // it may have changed what the parts after it see
		}
	}
	return Row{Open: true}
}

func (r *resolver) query(node *ast.Node, outer *scope) Row {
	switch stmt := node.GetNode().(type) {
	case *ast.Node_SelectStmt:
		return r.selectStatement(stmt.SelectStmt, outer)
	case *ast.Node_InsertStmt:
		return r.insert(stmt.InsertStmt, outer)
	case *ast.Node_UpdateStmt:
		return r.update(stmt.UpdateStmt, outer)
	case *ast.Node_DeleteStmt:
		return r.deleteStatement(stmt.DeleteStmt, outer)
	case *ast.Node_MergeStmt:
		return r.merge(stmt.MergeStmt, outer)
	}
	return Row{Open: true}
}

func (r *resolver) checkNoParams(part *ast.RawStmt) {
	if !r.afford(len(r.statement.Markers)) {
		return
	}
	for _, marker := range r.statement.Markers {
		if marker.Number > 0 && marker.Start >= int(part.StmtLocation) && (part.StmtLen == 0 || marker.Start < int(part.StmtLocation+part.StmtLen)) {
			r.fault(NotPrepared, int32(marker.Start), "this kind of statement takes no parameters")
			return
		}
	}
}

// checkNoParam reports a parameter where the parser takes one, and PostgreSQL only a string.
func (r *resolver) checkNoParam(value *ast.Node, message string) {
	if param := value.GetParamRef(); param != nil && int(param.Location) < r.statement.OpenFrom {
		r.fault(NotPrepared, param.Location, "%s", message)
	}
}

func (r *resolver) checkPreparable() {
	if parts := r.statement.Parts; len(parts) > 1 && len(r.statement.Markers) > 0 {
		r.fault(NotPrepared, parts[1].StmtLocation, "a second statement starts here, and a text with parameters can hold only one")
	}
}

func (r *resolver) fault(kind Kind, at int32, format string, args ...any) {
	r.missing(kind, at, "", schema.Change{}, format, args...)
}

// hasHole spares a text without holes the search.
func (r *resolver) hasHole(nodes ...*ast.Node) bool {
	return r.hasHoles && slices.ContainsFunc(nodes, syntax.HasHole)
}

func (r *resolver) touchesHole(name int32) bool {
	return r.hasHoles && name >= 0 && r.afford(r.statement.Holes()) && r.statement.TouchesHole(int(name))
}

// find returns where a name is next written, for those that the tree has no place for.
func (r *resolver) find(name string, from int32) int32 {
	if from = max(from, 0); !r.afford(0) || int(from) > len(r.statement.Text) { // a view's query has no text
		return from
	}
	at := r.statement.Find(name, int(from))
	if r.afford(at - int(from)); at == len(r.statement.Text) {
		return from
	}
	return int32(at)
}
