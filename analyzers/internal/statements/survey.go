package statements

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// keywords are those of which a piece of SQL has some, and a secret none.
var keywords = []string{"select", "insert", "update", "delete", "from", "where", "join", "order", "limit", "returning", "values", "and", "or"}

func isOfSQL(part *symbolic.Part) bool {
	return part.Kind == symbolic.Embedded || part.Kind == symbolic.Step || part.Kind == symbolic.Constant && looksLikeSQL(part.Constant)
}

func looksLikeSQL(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if word = strings.Trim(word, "\"`("); len(word) < len(text) && slices.ContainsFunc(keywords, func(keyword string) bool { return len(word) == len(keyword) && strings.EqualFold(word, keyword) }) {
			return true
		}
	}
	return strings.Contains(text, "$1") || strings.Contains(text, "= '") || strings.Contains(text, "='")
}

func (p *openPackage) hasSQLConstant() bool {
	for _, file := range p.files {
		if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"embed"` }) {
			return true
		}
		for node := range ast.Preorder(file.File) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING && selection.MatchString(literal.Value) {
				return true
			}
		}
	}
	return false
}

var selection = regexp.MustCompile(`^.\s*(?i:select|insert|update|delete|with)\s`)

// Contribute lists what the package's own code does with SQL, outside tests.
func (p *openPackage) Contribute(survey *moduleview.Survey) {
	p.Routes.Contribute(survey)
	if !p.calls.Own {
		return
	}
	for _, statement := range p.statements {
		if at := p.Routes.Instruction(statement.Route); at != nil && !p.files.InTest(at.Pos()) && !statement.IsWrapper() && (statement.Inner().Route == "" || statement.Inner().IsWrapper() || statement.Port != nil) {
			survey.Statements = append(survey.Statements, surveyed(statement)...)
		}
	}
	for _, file := range p.files {
		if !file.Test {
			ast.Inspect(file.File, func(node ast.Node) bool { return p.noteStrings(node, survey) })
		}
	}
}

// surveyed takes the first string that a port is given for its statement.
func surveyed(statement *symbolic.Statement) (all []moduleview.Statement) {
	text := statement.Text
	if statement.Port != nil {
		if i := slices.IndexFunc(statement.Port.Args, func(v symbolic.Value) bool { return v.Text != nil }); i >= 0 {
			text = statement.Port.Args[i].Text
		}
	}
	if text.Is(symbolic.Embedded) {
		return []moduleview.Statement{{Call: statement.Route.ID(), File: text[0].File()}}
	}
	variants := text.Expanded(func(moduleview.Object) (string, bool) { return "", false }).Variants()
	if template := variants[0].Template(); len(variants) == 1 && sqltext.Command(string(template)) != "" {
		return []moduleview.Statement{{Call: statement.Route.ID(), Text: template}}
	}
	return nil
}

// noteStrings takes a chain of + as a whole, and reports whether to look inside the node.
func (p *openPackage) noteStrings(node ast.Node, survey *moduleview.Survey) bool {
	var expr ast.Expr
	switch node := node.(type) {
	case *ast.BasicLit:
		expr = node
	case *ast.BinaryExpr:
		expr = node
	default:
		return true
	}
	if p.pass.TypesInfo.TypeOf(expr) == nil || !ssautil.IsString(p.pass.TypesInfo.TypeOf(expr)) {
		return true
	}
	text := p.spell(expr)
	if slices.ContainsFunc(model.TextModeKeys, func(key string) bool { return strings.Contains(text, key) }) {
		survey.Note(string(model.SendsText))
	}
	if migration.IsScript(text) {
		at := p.pass.Fset.PositionFor(expr.Pos(), false)
		survey.DDL = append(survey.DDL, migration.InString(schema.Place{File: at.Filename, Line: at.Line, Column: at.Column + 1}, text))
	}
	return p.pass.TypesInfo.Types[expr].Value == nil && !strings.Contains(text, " ")
}

func (p *openPackage) spell(expr ast.Expr) string {
	if text, ok := ssautil.ConstantText(p.pass.TypesInfo, expr); ok {
		return text
	}
	if join, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		return p.spell(join.X) + p.spell(join.Y)
	}
	return syntax.TextHole
}
