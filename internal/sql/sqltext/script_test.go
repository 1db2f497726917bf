package sqltext

import (
	"slices"
	"strings"
	"testing"
)

func textsOf(sql string, spans []Span) string {
	texts := make([]string, len(spans))
	for i, s := range spans {
		texts[i] = sql[s.Start:s.End]
	}
	return strings.Join(texts, "|")
}

func TestStatements(t *testing.T) {
	for script, want := range map[string]string{
		"-- a;\n; select ';' ;; /* ; */ do $$ a; b $$ -- c":                "select ';'|do $$ a; b $$",
		"create function f() begin atomic select 1; select 2; end; commit": "create function f() begin atomic select 1; select 2; end|commit",
		"select 'open; select 2":                                           "select 'open; select 2",
		" \r\n":                                                            "",
	} {
		if got := textsOf(script, Statements(script)); got != want {
			t.Errorf("Statements(%q) = %q, want %q", script, got, want)
		}
	}
}

func TestClientCommands(t *testing.T) {
	for script, want := range map[string]string{
		"\\connect shop\nselect '\\x'; -- \\no\n\\echo it's": "\\connect shop\n|\\echo it's",
		"COPY t FROM stdin;\n1\tit's\n\\.\nselect 1;":        "\n1\tit's\n\\.",
		"copy t from stdin;\r\n\\.\r\n\\q":                   "\r\n\\.|\\q",
		"copy t to stdout; select stdin;":                    "",
	} {
		if got := textsOf(script, ClientCommands(script)); got != want {
			t.Errorf("ClientCommands(%q) = %q, want %q", script, got, want)
		}
	}
}

func TestNestedDDL(t *testing.T) {
	for body, want := range map[string][]string{
		"begin if a then alter table t add b int; else drop table u; end if; end": {"alter table t add b int", "drop table u"},
		"begin execute format('create table %I (a text default ''x'')', n); end":  {"create table %I (a text default 'x')"},
		"begin execute 'alter table ' || n || $q$ add b int$q$; end":              {"alter table | add b int"},
		"begin execute 'drop table ' || n; end":                                   {"drop table |"},
		"begin raise notice 'cannot create it'; update t set drop = 1; end":       nil,
	} {
		var got []string
		for _, nested := range NestedDDL(body) {
			got = append(got, strings.Join(nested.Pieces, "|"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("NestedDDL(%q) = %q, want %q", body, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	if got, want := Names(`ALTER s."Big" /* no */ 'no' É_1`), []string{"alter", "s", "Big", "é_1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDialectOf(t *testing.T) {
	for sql, want := range map[string]Dialect{
		"select * from t AS OF SYSTEM TIME '-1s'":                  CockroachDB,
		"select * from t@by_name":                                  CockroachDB,
		"create table `t` (a int); upsert into t values (1)":       CockroachDB,
		"create table t (a int) distributed by (a)":                Warehouse,
		"create table t (id int AUTO_INCREMENT) ENGINE=InnoDB":     MySQL,
		"create table t (id integer primary key autoincrement)":    SQLite,
		"create table [dbo].t (a int)":                             SQLServer,
		"create table t (a Int8) engine = MergeTree order by a":    ClickHouse,
		"select 'upsert into', \"tinyint\", a::text, @id -- `t`":   "",
		"create table t (id serial, engine text, at timestamp(0))": "",
	} {
		if got := DialectOf(sql); got != want {
			t.Errorf("DialectOf(%q) = %q, want %q", sql, got, want)
		}
	}
}

func TestBacktick(t *testing.T) {
	for sql, want := range map[string]int{"select '`', `a`": 12, "select '`' -- `": -1, "select 1": -1} {
		if got := Backtick(sql); got != want {
			t.Errorf("Backtick(%q) = %d, want %d", sql, got, want)
		}
	}
}

func TestPasswords(t *testing.T) {
	for sql, want := range map[string]string{
		`CREATE USER a ENCRYPTED PASSWORD 'it''s'; alter role b password "x"; alter role c password y`: "it''s|x|y",
		"do $a$ begin if b then create role c password 'x'; end if; end $a$":                           "x",
		"create user mapping for a server b options (user 'c', password $$x$$)":                        "$$x$$",
		"alter role a password null; alter role a password $1; alter table users add password text":    "",
	} {
		if got := textsOf(sql, Passwords(sql)); got != want {
			t.Errorf("Passwords(%q) = %q, want %q", sql, got, want)
		}
	}
}
