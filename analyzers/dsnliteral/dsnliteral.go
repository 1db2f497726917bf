// Package dsnliteral reports connection strings that are written in the source.
package dsnliteral

import (
	_ "embed"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/internal/dsn"
)

//go:embed page.md
var page string

// Rule is the dsnliteral rule.
var Rule = rule.Define(rule.Rule{
	Name:  "dsnliteral",
	Group: rule.Policy,
	IDs:   []string{"R-SQLC-POOL-3"},
	Page:  page,
	Check: check,
})

// The messages quote nothing of the string.
var messages = map[dsn.Verdict]string{
	dsn.Address:  "a connection string is written in the source, which ties the build to one database; read it from the environment",
	dsn.Password: "a connection string is written in the source with its password, for anyone with the code or binary to read; read it from the environment",
}

func check(pass *rule.Pass) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			if node.Tag != nil {
				report(pass, node.Tag, judgeTag(node.Tag))
			}
		case *ast.BasicLit:
			report(pass, node, dsn.Judge(textOf(pass, node)))
		case *ast.BinaryExpr:
			if node.Op != token.ADD {
				break
			}
			operands := flatten(nil, node)
			checkJoin(pass, node, operands)
			for _, operand := range operands {
				if !isLiteral(operand) {
					ast.Inspect(operand, visit)
				}
			}
			return false
		}
		return true
	}
	for _, file := range pass.ReportedFiles() {
		ast.Inspect(file, visit)
	}
}

func report(pass *rule.Pass, at ast.Node, verdict dsn.Verdict) {
	if verdict != dsn.Harmless {
		pass.Report(rule.Finding{At: at, Message: messages[verdict]})
	}
}

func checkJoin(pass *rule.Pass, join ast.Expr, operands []ast.Expr) {
	var text strings.Builder
	for _, operand := range operands {
		part := textOf(pass, operand)
		if !isLiteral(operand) && dsn.Judge(part) != dsn.Harmless {
			return // reported where that constant is written
		}
		text.WriteString(part)
	}
	var at ast.Node = join
	if i := slices.IndexFunc(operands, isLiteral); i >= 0 && pass.TypesInfo.Types[join].Value == nil {
		at = operands[i]
	}
	report(pass, at, dsn.Judge(text.String()))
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
	if value := pass.TypesInfo.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return dsn.Hole
}

// judgeTag judges the defaults in a struct tag; its other keys hold examples and help.
func judgeTag(tag *ast.BasicLit) dsn.Verdict {
	worst := dsn.Harmless
	text, _ := strconv.Unquote(tag.Value)
	defaults, _ := dsn.TagValues(text)
	for _, r := range defaults {
		value, _ := strconv.Unquote(`"` + text[r.Start:r.End] + `"`) // empty if malformed, as for reflect
		worst = max(worst, dsn.Judge(value))
	}
	return worst
}
