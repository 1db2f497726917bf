// Package replay builds a schema by running DDL in its mind.
//
// DDL that may or may not run, as in a DO block, only adds: what it would take away leaves its table open.
// So does a statement that cannot be read, to each table that it names.
package replay

import (
	"regexp"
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
	namespace string
	fresh     map[*schema.Relation][]string // what its script has made: tables, and columns of others
}

// A step is one statement of a script.
type step struct {
	at     schema.Place
	text   string
	script *Script
}

// Run replays scripts in order. The tables of those that are uncertain are created first.
func Run(scripts []Script) (*schema.Schema, []Skip) {
	r := &replayer{Schema: schema.New(), routines: map[string]string{}, defaulted: map[string]bool{}}
	var steps []step
	for i, script := range scripts {
		if script.Refusal != "" {
			r.skips = append(r.skips, Skip{script.Start, script.Refusal})
		} else {
			steps = append(steps, stepsOf(&scripts[i])...)
		}
	}
	if !slices.ContainsFunc(scripts, func(s Script) bool { return !s.Uncertain }) {
		slices.SortStableFunc(steps, func(a, b step) int { return rank(a.text) - rank(b.text) })
	}
	var script *Script
	for _, s := range steps {
		if s.script != script {
			script, r.namespace, r.fresh = s.script, schema.DefaultNamespace, map[*schema.Relation][]string{}
		}
		r.at, r.uncertain = s.at, script.Uncertain
		r.run(s.text)
	}
	return r.Schema, r.skips
}

func stepsOf(script *Script) (steps []step) {
	text, at, from := string(script.Text), script.Start, 0
	for _, span := range sqltext.Statements(text) {
		statement := strings.TrimLeft(text[span.Start:span.End], syntax.TextHole+" \t\r\n")
		start := span.End - len(statement)
		if lines := strings.Count(text[from:start], "\n"); lines > 0 {
			at.Line, at.Column, from = at.Line+lines, 1, strings.LastIndexByte(text[:start], '\n')+1
		}
		at.Column, from = at.Column+start-from, start
		steps = append(steps, step{at: at, text: statement, script: script})
	}
	return steps
}

var creation = regexp.MustCompile(`(?i)^(set|create\s+(type|domain|(\w+\s+)?table))\s`)

// rank puts what makes tables, and what that depends on, before what changes them.
func rank(statement string) int {
	if creation.MatchString(statement) {
		return 0
	}
	return 1
}

func (r *replayer) run(text string) {
	switch sqltext.Command(text) {
	case "CREATE", "ALTER", "DROP", "DO", "SET":
	case "SELECT", "CALL":
		r.callRoutines(text)
		if !strings.Contains(strings.ToLower(text), "into") {
			return
		}
	case "INSERT", "UPDATE", "DELETE", "WITH", "COPY", "COMMENT", "GRANT", "REVOKE", "BEGIN", "COMMIT":
		return
	default: // something may hide DDL from the parser
		if names := sqltext.Names(text); !slices.Contains(names, "create") && !slices.Contains(names, "alter") {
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
}

// causeOf quotes nothing of a statement that has a password, which may lack its quotes.
func causeOf(statement *syntax.Statement) string {
	if len(sqltext.Passwords(statement.Text)) > 0 {
		return "syntax error in a statement with a password"
	}
	return statement.Err.Error()
}

// skip leaves open what a statement that cannot be read may have changed.
func (r *replayer) skip(text, cause string) {
	r.skips = append(r.skips, Skip{r.at, cause})
	names := sqltext.Names(text)
	if !slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains([]string{"table", "view", "unique", "trigger", "rule"}, name)
	}) {
		return
	}
	creates := slices.Contains(names, "create")
	r.Partial = r.Partial || creates
	named := false
	for i, name := range names {
		if i > 0 && names[i-1] == "references" {
			continue
		}
		for _, relation := range r.Relations[name] {
			relation.Open, named = true, true
		}
		delete(r.Gone, name)
	}
	if !named && !creates {
		r.loosen(names...)
	}
}

// loosen notes the names in a change of some table.
func (r *replayer) loosen(names ...string) {
	for _, name := range names {
		r.Loose[name] = true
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
