package replay

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// hidesHole reports whether the statement was read with nothing in place of a hole, which may hold columns or constraints.
func hidesHole(template string, statement *syntax.Statement) bool {
	if !statement.IsOpen() {
		return false
	}
	const mark = "$hole$"
	holes := slices.DeleteFunc(sqltext.Names(strings.ReplaceAll(template, syntax.TextHole, "_"+mark)), func(name string) bool { return !strings.Contains(name, mark) })
	return len(holes) > len(slices.DeleteFunc(sqltext.Names(statement.Text), func(name string) bool { return !syntax.IsHole(name) }))
}

func isAboutColumns(parts []*ast.RawStmt) bool {
	return slices.ContainsFunc(parts, func(part *ast.RawStmt) bool {
		return part.Stmt.GetCreateStmt() != nil || part.Stmt.GetAlterTableStmt() != nil || part.Stmt.GetViewStmt() != nil
	})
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
	names := looseNames(text)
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

// looseNames also divides words at what only looks like a space, as in text that is pasted from a web page.
func looseNames(text string) []string {
	return sqltext.Names(strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Zs, unicode.Cf) {
			return ' '
		}
		return c
	}, text))
}

// loosen notes the names in a change of some table.
func (r *replayer) loosen(names ...string) {
	for _, name := range names {
		r.Loose[name] = true
	}
}
