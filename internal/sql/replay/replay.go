// Package replay builds a schema by running DDL in its mind.
//
// DDL that may or may not run, as in a DO block, only adds: what it would take away leaves its table open.
// So does a statement that cannot be read, to each table that it names.
package replay

import (
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Script is statements to replay, with holes for what a template fills in.
type Script struct {
	Start     schema.Place
	Text      syntax.Template
	Uncertain bool   // its statements may not run, or not in this order
	Refusal   string // why it is not to be replayed
}

// A Skip is a statement that could not be replayed.
type Skip struct {
	At    schema.Place
	Cause string
}

type replayer struct {
	*schema.Schema

	skips     []Skip
	routines  map[string]string // the bodies that hold DDL
	defaulted map[string]bool   // the domains that have a default or a constraint

	// Of the statement at hand.
	at        schema.Place
	uncertain bool
	called    map[string]bool // the routines, which may call each other
	namespace string
	temporary []*schema.Relation
	fresh     map[*schema.Relation][]string // what its script has made: tables, and columns of others
}

// Run replays scripts in order. If all are uncertain, their statements run by rank.
func Run(scripts []Script) (*schema.Schema, []Skip) {
	r := &replayer{Schema: schema.New(), routines: map[string]string{}, called: map[string]bool{}, defaulted: map[string]bool{}}
	if slices.ContainsFunc(scripts, func(s Script) bool { return !s.Uncertain }) {
		for _, script := range scripts {
			r.runScript(script, stepsOf(script))
		}
		return r.Schema, r.skips
	}
	steps := make([][]step, len(scripts))
	for i, script := range scripts {
		steps[i] = stepsOf(script)
	}
	for pass := range ranks {
		for i, script := range scripts {
			if pass == 0 || script.Refusal == "" {
				r.runScript(script, slices.DeleteFunc(slices.Clone(steps[i]), func(s step) bool { return s.rank != pass && s.rank != everyRank }))
			}
		}
	}
	return r.Schema, r.skips
}

func (r *replayer) runScript(script Script, steps []step) {
	if script.Refusal != "" {
		r.skips = append(r.skips, Skip{script.Start, script.Refusal})
		return
	}
	r.namespace, r.fresh, r.temporary = schema.DefaultNamespace, map[*schema.Relation][]string{}, nil
	r.uncertain = script.Uncertain || slices.ContainsFunc(steps, func(s step) bool { return sqltext.Command(s.text) == "ROLLBACK" })
	for _, s := range steps {
		r.at = s.at
		clear(r.called)
		r.run(s.text)
	}
	if !script.Uncertain {
		r.endSession()
	}
}

func (r *replayer) run(text string) {
	switch sqltext.Command(text) {
	case "CREATE", "ALTER", "DROP", "DO", "SET":
	case "SELECT", "CALL":
		r.runBlock(text)
		if !strings.Contains(strings.ToLower(text), "into") {
			return
		}
	case "INSERT", "UPDATE", "DELETE", "WITH", "COPY", "COMMENT", "GRANT", "REVOKE", "BEGIN", "COMMIT":
		return
	default: // something may hide DDL from the parser
		if names := looseNames(text); !slices.Contains(names, "create") && !slices.Contains(names, "alter") {
			return
		}
	}
	statement := syntax.Read(syntax.Template(text))
	if statement.Err != nil {
		r.skip(statement.Text, causeOf(statement))
	}
	for _, part := range statement.Parts {
		r.apply(part.Stmt)
	}
	if statement.Err == nil && hidesHole(text, statement) && isAboutColumns(statement.Parts) {
		r.skip(statement.Text, "a part of it is not known")
	}
}

func (r *replayer) apply(node *ast.Node) {
	switch stmt := node.GetNode().(type) {
	case *ast.Node_CreateStmt:
		r.createTable(stmt.CreateStmt)
	case *ast.Node_CreateForeignTableStmt:
		r.create(stmt.CreateForeignTableStmt.BaseStmt.Relation, &schema.Relation{Open: true})
	case *ast.Node_ViewStmt:
		r.createFromQuery(stmt.ViewStmt.View, stmt.ViewStmt.Aliases, stmt.ViewStmt.Query, true)
	case *ast.Node_CreateTableAsStmt:
		as := stmt.CreateTableAsStmt
		r.createFromQuery(as.Into.Rel, as.Into.ColNames, as.Query, as.Objtype == ast.ObjectType_OBJECT_MATVIEW)
	case *ast.Node_SelectStmt:
		if into := stmt.SelectStmt.IntoClause; into != nil {
			r.create(into.Rel, &schema.Relation{Open: true})
		}
	case *ast.Node_AlterTableStmt:
		r.alterTable(stmt.AlterTableStmt)
	case *ast.Node_IndexStmt:
		r.createIndex(stmt.IndexStmt)
	case *ast.Node_RenameStmt:
		r.rename(stmt.RenameStmt)
	case *ast.Node_AlterObjectSchemaStmt:
		if relation := r.find(stmt.AlterObjectSchemaStmt.Relation); relation != nil {
			relation.Namespace = stmt.AlterObjectSchemaStmt.Newschema
		}
	case *ast.Node_DropStmt:
		r.drop(stmt.DropStmt)
	case *ast.Node_CreateTrigStmt:
		if stmt.CreateTrigStmt.Events&onInsert != 0 {
			r.trigger(stmt.CreateTrigStmt.Relation)
		}
	case *ast.Node_RuleStmt:
		r.trigger(stmt.RuleStmt.Relation)
	default:
		r.applyOther(node)
	}
}

// onInsert is PostgreSQL's TRIGGER_TYPE_INSERT.
const onInsert = 1 << 2

// applyOther takes the statements that name no relation.
func (r *replayer) applyOther(node *ast.Node) {
	switch stmt := node.GetNode().(type) {
	case *ast.Node_CreateEnumStmt:
		_, name := syntax.Qualified(stmt.CreateEnumStmt.TypeName)
		r.Types[name] = schema.Type{Name: name, Family: schema.Enum}
	case *ast.Node_CreateDomainStmt:
		_, name := syntax.Qualified(stmt.CreateDomainStmt.Domainname)
		r.Types[name], r.defaulted[name] = resolve.TypeOf(stmt.CreateDomainStmt.TypeName, r.Schema), len(stmt.CreateDomainStmt.Constraints) > 0
	case *ast.Node_CreateSchemaStmt:
		outer := r.namespace
		r.namespace = stmt.CreateSchemaStmt.Schemaname
		for _, element := range stmt.CreateSchemaStmt.SchemaElts {
			r.apply(element)
		}
		r.namespace = outer
	case *ast.Node_VariableSetStmt:
		if stmt.VariableSetStmt.Name == "search_path" {
			r.setSearchPath(stmt.VariableSetStmt.Args)
		}
	case *ast.Node_DoStmt:
		r.runBlock(bodyOf(stmt.DoStmt.Args))
	case *ast.Node_CreateFunctionStmt:
		_, name := syntax.Qualified(stmt.CreateFunctionStmt.Funcname)
		r.defineRoutine(name, bodyOf(stmt.CreateFunctionStmt.Options))
	}
}

func (r *replayer) setSearchPath(path []*ast.Node) {
	r.namespace = schema.DefaultNamespace
	for _, entry := range slices.Backward(path) {
		if name := entry.GetAConst().GetSval().GetSval(); name != "" && name != "$user" && name != "pg_catalog" && !syntax.IsHole(name) {
			r.namespace = name
		}
	}
}
