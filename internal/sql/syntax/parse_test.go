package syntax

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sqlc-dev/oliphant/ast"
)

func TestErrorsAreAtTheirToken(t *testing.T) {
	for _, c := range []struct{ sql, rest, message string }{
		{"SELECT a, FROM t", "FROM t", `syntax error at "FROM"`},
		{"SELECT 'é', b c d FROM t", "d FROM t", `syntax error at "d"`},
		{"/* \xe9\xe9 */ SELECT a, FROM t", "FROM t", `syntax error at "FROM"`},
		{"SELECT a FROM t WHERE", "", "syntax error at end of input"},
		{"SELECT a FROM t WHERE a = 1 AND", "", "syntax error at end of input"},
		{"SELECT * FROM (SELECT a, FROM t) s", "FROM t) s", `syntax error at "FROM"`},
		{"SELECT (SELECT (SELECT a FROM t WHERE))", "))", `syntax error at ")"`},
		{"ALTER ROLE r 'secret'", "'secret'", "syntax error at a string"},
		{"SELECT operator, FROM t", "FROM t", `syntax error at "FROM"`},
		{"SELECT a at, b IS NULL IS TRUE FROM t u operator", "operator", `syntax error at "operator"`},
		{"INSERT INTO t VALUES (1) = 2", "= 2", `syntax error at "="`},
		{"SELECT a = b = c", "= c", `syntax error at "="`},
	} {
		_, err := new(maxTokens).parse(c.sql)
		if refusal, ok := errors.AsType[*Error](err); !ok || c.sql[refusal.At.Start:] != c.rest || refusal.Message != c.message {
			t.Errorf("%q: got %#v, want %q before %q", c.sql, err, c.message, c.rest)
		}
	}
}

func TestWhatOnlyTheParserRefusesIsRead(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT operator FROM t":                          "operator",
		"SELECT a FROM t WHERE b = operator GROUP BY a":   "a b operator a",
		"INSERT INTO t (values, b) SELECT c, d":           "values b c d",
		"SELECT a at, b in, c LIKE FROM t":                "at a in b like c",
		"WITH recursive AS (SELECT a) SELECT b":           "b a",
		"SELECT a IS NOT NULL IS TRUE, b ISNULL IS FALSE": "a b",
		"SELECT a = ANY (b) <> c":                         "a b c",
	} {
		stmts, err := new(maxTokens).parse(sql)
		if err != nil {
			t.Errorf("%s: %v", sql, err)
		} else if got := strings.Join(columnNames(stmts[0].Stmt), " "); got != want {
			t.Errorf("%s has the names %q, want %q", sql, got, want)
		}
	}
}

func columnNames(root *ast.Node) (names []string) {
	Inspect(root, func(node *ast.Node) bool {
		names = append(append(names, node.GetResTarget().GetName()), Names(node.GetColumnRef().GetFields())...)
		return true
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func nested(start, opening, core, closing string, depth int) string {
	return start + strings.Repeat(opening, depth) + core + strings.Repeat(closing, depth)
}

// Without the limits, most of these would not end.
func TestTextPastALimitIsSkippedAndNotRefused(t *testing.T) {
	for _, c := range []struct{ sql, cause string }{
		{"SELECT 1" + strings.Repeat(" ", maxSize), "longer than 256 KB"},
		{nested("SELECT ", "(", "1", ")", maxDepth+1), "nest more than 64"},
		{nested("SELECT ", "ARRAY[", "1", "]", 20000), "nest more than 64"},
		{nested("SELECT ", "((SELECT ", "1 1 1", ") + 1)", maxDepth/2), "too long"},
		{nested("SELECT * FROM ", "((SELECT * FROM ", "t", ") s JOIN t ON true)", maxDepth/2), "too long"},
		{nested("SELECT ", "(VALUES (", "1 1 1", "))", maxDepth/2), "too long"},
		{nested("SELECT ", "substring(", "a", ", 1)", maxDepth), "too long"},
		{nested("SELECT ", "overlay(", "a", ", b, 1)", maxDepth), "too long"},
		{nested("SELECT ", "json_object(", "a", ")", maxDepth), "too long"},
		{"SELECT 1" + strings.Repeat(", 1 at", 20000), "too long"},
		{"SELECT a IN (1) IN (true)", "the parser lacks"},
	} {
		_, err := new(maxTokens).parse(c.sql)
		if _, isRefused := errors.AsType[*Error](err); isRefused || err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.60s: got %#v, want a skip for %q", c.sql, err, c.cause)
		}
	}
}

func TestTextWithinTheLimitsIsParsed(t *testing.T) {
	for _, sql := range []string{
		nested("SELECT ", "(", "1", ")", maxDepth),
		nested("SELECT ", "(SELECT ", "1", ")", maxDepth),
		nested("SELECT * FROM ", "(", "(SELECT 1) s", " JOIN t ON true)", maxDepth-1),
		nested("SELECT ", "substring(", "a", ", 1)", 8),
		"SELECT '" + strings.Repeat("(", 1000) + "'",
		"INSERT INTO t VALUES (0)" + strings.Repeat(",(1)", maxSize/5),
	} {
		if stmts, err := new(maxTokens).parse(sql); err != nil || len(stmts) != 1 {
			t.Errorf("%.60s: got %d statements and %v", sql, len(stmts), err)
		}
	}
}

func TestASharedSourceIsVisitedOnce(t *testing.T) {
	stmts, err := new(maxTokens).parse("UPDATE t SET (a, b) = (c, d)")
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(columnNames(stmts[0].Stmt), " "); got != "a c d b" {
		t.Errorf("got %q", got)
	}
}
