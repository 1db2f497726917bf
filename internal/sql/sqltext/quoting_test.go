package sqltext

import (
	"slices"
	"strings"
	"testing"
)

func TestQuotings(t *testing.T) {
	const sql = `# 'a''#' "#" $a$ '#' $a$ /* /* */ # */ e'\'#' # -- #`
	var offsets []int
	for at, c := range sql {
		if c == '#' {
			offsets = append(offsets, at)
		}
	}
	if got, want := Quotings(sql, offsets), []Quoting{Bare, InString, InName, InBody, InComment, InString, Bare, InComment}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDepth(t *testing.T) {
	if got := Depth("select (a[1]), '((((', ((b) + (c[(1)]))"); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

func TestTokensByPlace(t *testing.T) {
	const sql = "select /* a */ 'b c' -- d"
	spans := []Span{TokenAt(sql, 2), TokenAt(sql, 6), TokenAt(sql, 17), TokenAt(sql, 21), LastToken(sql)}
	if got, want := textsOf(sql, spans), "select|'b c'|'b c'||'b c'"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeywordsAsNames(t *testing.T) {
	const sql = "create table IF not exists t (Operator text, If int, Exclude bool, EXCLUDE using gist (a with OPERATOR(=))); drop table IF exists u"
	if got, want := textsOf(sql, KeywordsAsNames(sql)), "Operator|If|Exclude"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCommand(t *testing.T) {
	for _, c := range []struct {
		sql, command       string
		isDDL, takesParams bool
	}{
		{"/* a */ ((select 1))", "SELECT", false, true},
		{"-- a\nAlter table t", "ALTER", true, false},
		{"create table t as select $1", "CREATE", true, true},
		{"listen $1", "LISTEN", false, false},
		{"'drop'", "", false, true},
	} {
		if Command(c.sql) != c.command || IsDDL(c.sql) != c.isDDL || TakesParams(c.sql) != c.takesParams {
			t.Errorf("%q: Command = %q, IsDDL = %t, TakesParams = %t", c.sql, Command(c.sql), IsDDL(c.sql), TakesParams(c.sql))
		}
	}
}

func TestSubquery(t *testing.T) {
	for marked, want := range map[string]string{
		"select ( ^select f(')') from t) + 1": "select f(')') from t",
		"select (^with a as (select 1":        "with a as (select 1",
		"select 1 union ^select 2":            "",
		"select (^1)":                         "",
		"select (^":                           "",
	} {
		sql := strings.Replace(marked, "^", "", 1)
		if inside, ok := Subquery(sql, strings.Index(marked, "^")); sql[inside.Start:inside.End] != want || ok != (want != "") {
			t.Errorf("Subquery(%q) = %v, %t; want %q", marked, inside, ok, want)
		}
	}
}
