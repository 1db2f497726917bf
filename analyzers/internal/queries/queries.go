// Package queries parses a package's statements and resolves them against the module's schemas, once for all the rules about SQL.
package queries

import (
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/statements"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// Analyzer judges the statements of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintqueries",
	Doc:        "parse and resolve a package's statements",
	Requires:   []*analysis.Analyzer{statements.Analyzer, source.Analyzer, wiring.Analyzer, Setting},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// A SchemaOf says where the schema of a Go file's statements is.
type SchemaOf func(file string) migration.Selection

// Setting has every schema looked for. A host that has settings puts another analyzer in its place.
var Setting = &analysis.Analyzer{
	Name:       "pgxlintschema",
	Doc:        "say where pgxlint finds a schema",
	ResultType: reflect.TypeFor[SchemaOf](),
	Run: func(*analysis.Pass) (any, error) {
		return SchemaOf(func(string) migration.Selection { return migration.Selection{} }), nil
	},
}

// A Package holds the statements that one package sends from files that are not generated.
type Package struct {
	incomplete.Log
	*statements.Sites

	Queries []*Query
	View    *moduleview.View

	driver model.SQLDriver // asked only if a statement goes through database/sql
}

// A Query is a statement at one call.
type Query struct {
	*symbolic.Statement

	Call     ssa.Instruction // nil in another package
	Expanded symbolic.Text
	Forms    []*Form  // one for each text that it may have
	Inner    []*Query // the callee's that it completes

	pkg       *Package
	selection migration.Selection
	readings  func() map[*symbolic.Reader][]Reading
}

// A Form is one text of a query.
type Form struct {
	*syntax.Statement

	Variant symbolic.Variant
	IsSQL   bool              // and not unknown, or the name of a prepared statement
	Results []*resolve.Result // see [catalog.Catalog.Resolve]; none if it cannot be parsed
}

type judge struct {
	*Package

	pass      *analysis.Pass
	files     source.Files
	migrating map[*ssa.Function]bool
	judged    map[*symbolic.Statement][]*Query
}

func run(pass *analysis.Pass) (any, error) {
	found := pass.ResultOf[statements.Analyzer].(*statements.Package)
	j := &judge{
		Package: &Package{Sites: found.Sites, View: wiring.Of(pass)}, pass: pass, files: pass.ResultOf[source.Analyzer].(source.Files),
		migrating: map[*ssa.Function]bool{}, judged: map[*symbolic.Statement][]*Query{},
	}
	j.Include(found.Gaps())
	if slices.ContainsFunc(found.Statements, func(s *symbolic.Statement) bool { return s.Version == model.Std }) {
		j.driver = wiring.SQLDriver(j.View, pass.Pkg)
	}
	for _, statement := range found.Statements {
		if call := j.Routes.Instruction(statement.Route); call != nil && len(statement.Text) > 0 && sqltext.IsDDL(statement.Text[0].Constant) {
			j.migrating[ssautil.DeclarationOf(call.Parent())] = true
		}
	}
	for _, statement := range found.Statements {
		if call := j.Routes.Instruction(statement.Route); call != nil && j.isChecked(statement, j.files.At(call.Pos())) {
			j.Guard(call.Pos(), func() { j.Queries = append(j.Queries, j.queriesOf(statement, j.selectionAt(call), call.Pos())...) })
		}
	}
	if len(j.Queries) > 0 {
		wiring.NoteFailure(j.View, &j.Log, pass.Files[0].Package)
	}
	return j.Package, nil
}

// isChecked asks of database/sql that it be known to reach PostgreSQL. A test may open any driver.
func (j *judge) isChecked(statement *symbolic.Statement, file *source.File) bool {
	return file != nil && !file.Generated && (statement.Version != model.Std || !file.Test && j.driver.IsPostgres())
}

// selectionAt gives no schema to code that runs between two, as a function that sends DDL does.
func (j *judge) selectionAt(call ssa.Instruction) migration.Selection {
	file, dir := j.files.At(call.Pos()).Path(), j.pass.Pkg.Path()
	if j.pass.Module != nil {
		dir = strings.TrimPrefix(dir, j.pass.Module.Path)
	}
	if decl := ssautil.DeclarationOf(call.Parent()); j.migrating[decl] || model.SoundsLikeMigration(decl.Name()) || model.SoundsLikeMigration(dir+"/"+filepath.Base(file)) {
		return migration.Selection{Off: true}
	}
	return j.pass.ResultOf[Setting].(SchemaOf)(file)
}

// queriesOf makes a query of each whole text that a function chooses from.
func (j *judge) queriesOf(statement *symbolic.Statement, selection migration.Selection, at token.Pos) []*Query {
	if statement == nil || statement.Route == "" {
		return nil
	}
	if known, ok := j.judged[statement]; ok {
		return known
	}
	texts := []symbolic.Text{statement.Text}
	if len(statement.Text) == 1 && statement.Text[0].Free {
		texts = statement.Text[0].Options
	}
	inner := j.queriesOf(statement.Inner(), selection, at)
	for _, text := range texts {
		q := Query{Statement: statement, Call: j.Routes.Instruction(statement.Route), Expanded: text.Expanded(j.read), Inner: inner, pkg: j.Package, selection: selection}
		var forms []*Form
		for _, variant := range q.Expanded.Variants() {
			forms = append(forms, j.formOf(variant, selection, at))
		}
		j.judged[statement] = append(j.judged[statement], withForms(q, forms))
	}
	return j.judged[statement]
}

func (j *judge) read(name moduleview.Object) (string, bool) {
	file, ok := j.View.File(name)
	return file.Text, ok
}

func (j *judge) formOf(variant symbolic.Variant, selection migration.Selection, at token.Pos) *Form {
	template := variant.Template()
	form := &Form{Variant: variant, Statement: syntax.Read(template)}
	if form.IsSQL = sqltext.IsSQL(form.Text) && slices.ContainsFunc(variant, isConstant); !form.IsSQL || form.Err != nil {
		return form
	}
	var err error
	if form.Results, err = j.View.Resolve(selection, template, form.Statement); err != nil {
		j.Add(j.files.At(at).Package, "%s%v", incomplete.OfSettings, err)
	}
	return form
}

func isConstant(part *symbolic.Part) bool { return part.Kind == symbolic.Constant }

// Usage returns what all the module's statements show together, and where those are.
func (q *Query) Usage() (*catalog.Usage, []moduleview.Statement) {
	return q.pkg.View.Usage(q.selection)
}

// ProgramHas reports whether some package of the module has a habit.
func (q *Query) ProgramHas(habit model.Habit) bool { return wiring.Has(q.pkg.View, habit) }

// IsThrough reports whether the query goes through database/sql, to one driver.
func (q *Query) IsThrough(driver model.SQLDriver) bool {
	return q.Version == model.Std && q.pkg.driver == driver
}

// GoesAsText reports whether the driver may put the arguments into the text, and get the results as text.
func (q *Query) GoesAsText() bool {
	return q.Args != nil && slices.ContainsFunc(q.Args.Items, func(arg symbolic.Value) bool { return arg.Option&(model.ModeOption|model.FormatsOption) != 0 }) ||
		q.ProgramHas(model.SendsText)
}

// IsOnStaleTable reports whether the schema of one of the query's tables is behind the code.
func (q *Query) IsOnStaleTable() bool {
	var tables []string
	for _, form := range q.Forms {
		for _, result := range form.Results {
			tables = append(tables, result.Known...)
		}
	}
	if tables == nil {
		return false
	}
	usage, _ := q.Usage()
	return slices.ContainsFunc(usage.Staleness().Tables, func(table string) bool { return slices.Contains(tables, table) })
}

// withoutSchema keeps only the typos, which no missing migration explains.
func (q *Query) withoutSchema() *Query {
	var forms []*Form
	for _, form := range q.Forms {
		alone := *form
		if form.Results != nil {
			alone.Results = new(catalog.Catalog).Resolve(form.Statement)
			slips := slices.DeleteFunc(slices.Clone(form.Results[0].Faults), func(f resolve.Fault) bool { return !catalog.IsSlip(f) })
			alone.Results[0].Faults = append(alone.Results[0].Faults, slips...)
		}
		forms = append(forms, &alone)
	}
	return withForms(*q, forms)
}

// Values returns the arguments that are values for the markers, and whether it is known which those are.
func (q *Query) Values() ([]symbolic.Value, bool) {
	if q.Args == nil || q.Args.Rest != 0 {
		return nil, false
	}
	values := q.Args.Items
	for len(values) > 0 && values[0].Option&q.Options&^model.RewriterOption != 0 {
		values = values[1:]
	}
	if len(values) > 0 && values[0].Anything || slices.ContainsFunc(values, func(v symbolic.Value) bool { return v.Option == model.RewriterOption }) {
		return nil, false
	}
	return values, true
}
