// Package dsnliteral reports connection strings and passwords that are written in the source.
package dsnliteral

import (
	_ "embed"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/settings"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/dsn"
)

//go:embed page.md
var page string

// Rule is the dsnliteral rule.
var Rule = rule.Define(rule.Rule{
	Name:     "dsnliteral",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-3"},
	Page:     page,
	Requires: []*analysis.Analyzer{settings.Analyzer},
	Check:    check,
})

// The messages quote nothing of the string.
var messages = map[dsn.Verdict]string{
	dsn.Address:  "a connection string is written in the source, which ties the build to one database; read it from the environment, with no default",
	dsn.Password: "a connection string is written in the source with its password, for anyone with the code or binary to read; read it from the environment, with no default",
}

// A checker remembers the connection strings that it has reported.
type checker struct {
	*rule.Pass
	reported []ast.Node
}

func check(pass *rule.Pass) {
	c := &checker{Pass: pass}
	c.checkStrings()
	for _, site := range pass.ResultOf[settings.Analyzer].(*settings.Package).Sites {
		if site.Wrong && site.Field == model.PasswordField {
			c.reportPassword(site)
		}
	}
}

func (c *checker) reportPassword(site settings.Site) {
	at := site.Syntax(c.Pass)
	if at != nil && !slices.ContainsFunc(c.reported, func(text ast.Node) bool { return at.Pos() < text.End() && text.Pos() < at.End() }) {
		c.Report(rule.Finding{At: at, Message: "the database's password" + site.Provenance() +
			" is written in the source, for anyone with the code or binary to read; read it from the environment, with no default"})
	}
}

func (c *checker) checkStrings() {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			if node.Tag != nil {
				c.report(node.Tag, judgeTag(node.Tag))
			}
		case *ast.BasicLit:
			c.report(node, dsn.Judge(textOf(c.Pass, node)))
		case *ast.BinaryExpr:
			if node.Op != token.ADD {
				break
			}
			operands := flatten(nil, node)
			c.checkJoin(node, operands)
			for _, operand := range operands {
				if !isLiteral(operand) {
					ast.Inspect(operand, visit)
				}
			}
			return false
		}
		return true
	}
	for _, file := range c.ReportedFiles() {
		ast.Inspect(file, visit)
	}
}

func (c *checker) report(at ast.Node, verdict dsn.Verdict) {
	if verdict != dsn.Harmless {
		c.reported = append(c.reported, at)
		c.Report(rule.Finding{At: at, Message: messages[verdict]})
	}
}

func (c *checker) checkJoin(join ast.Expr, operands []ast.Expr) {
	var text strings.Builder
	for _, operand := range operands {
		part := textOf(c.Pass, operand)
		if !isLiteral(operand) && dsn.Judge(part) != dsn.Harmless {
			return // reported where that constant is written
		}
		text.WriteString(part)
	}
	var at ast.Node = join
	if i := slices.IndexFunc(operands, isLiteral); i >= 0 && c.TypesInfo.Types[join].Value == nil {
		at = operands[i]
	}
	c.report(at, dsn.Judge(text.String()))
}

// flatten appends the operands of a chain of +.
func flatten(operands []ast.Expr, expr ast.Expr) []ast.Expr {
	if join, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok && join.Op == token.ADD {
		return flatten(flatten(operands, join.X), join.Y)
	}
	return append(operands, ast.Unparen(expr))
}

func isLiteral(expr ast.Expr) bool {
	_, ok := expr.(*ast.BasicLit)
	return ok
}

func textOf(pass *rule.Pass, expr ast.Expr) string {
	if text, ok := ssautil.ConstantText(pass.TypesInfo, expr); ok {
		return text
	}
	return dsn.Hole
}

func judgeTag(tag *ast.BasicLit) dsn.Verdict {
	worst := dsn.Harmless
	text, _ := strconv.Unquote(tag.Value)
	for _, value := range dsn.Defaults(text) {
		worst = max(worst, dsn.Judge(value))
	}
	return worst
}
