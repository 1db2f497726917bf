// Package queryargs reports constant SQL that is given the wrong number of arguments.
package queryargs

import (
	_ "embed"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/statements"
)

//go:embed page.md
var page string

// Rule is the queryargs rule.
var Rule = rule.Define(rule.Rule{
	Name:     "queryargs",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{bodies.Analyzer, statements.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	for _, call := range pass.ResultOf[statements.Analyzer].(*statements.Package).Statements {
		sql, _ := ssautil.String(call.SQL)
		params, isSQL := sqltext.ParamsOf(sql)
		given, known := count(call.Args)
		switch {
		case !isSQL || !known:
		case params.QuestionMark && given > 0:
			call.Report(pass, "the SQL marks its arguments with ?, which PostgreSQL does not accept; write $1, $2 and so on")
		case params.Highest != given:
			call.Report(pass, fmt.Sprintf("the SQL takes %s but is given %d, so the statement fails", arguments(params.Highest), given))
		}
	}
}

// count returns how many of args are values for the SQL, if that is known.
func count(args []ssa.Value) (int, bool) {
	if slices.ContainsFunc(args, isRewriter) {
		return 0, false
	}
	for len(args) > 0 && isOption(args[0]) {
		args = args[1:]
	}
	return len(args), len(args) == 0 || !mayBeAnything(args[0])
}

func isOption(arg ssa.Value) bool { return model.IsQueryOption(ssautil.Unwrap(arg).Type()) }

func isRewriter(arg ssa.Value) bool { return model.IsRewriter(ssautil.Unwrap(arg).Type()) }

// mayBeAnything reports whether arg is an interface, which may hold an option or a rewriter.
func mayBeAnything(arg ssa.Value) bool {
	return types.IsInterface(ssautil.Unwrap(arg).Type()) && !ssautil.IsNil(arg)
}

func arguments(n int) string {
	switch n {
	case 0:
		return "no arguments"
	case 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", n)
}
