package replay_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// run replays a text in which ¶ starts another file and ◊ is a hole.
func run(text string, uncertain bool) (*schema.Schema, []replay.Skip) {
	var scripts []replay.Script
	for i, file := range strings.Split(strings.ReplaceAll(text, "◊", syntax.TextHole), "¶") {
		scripts = append(scripts, replay.Script{Start: schema.Place{File: strconv.Itoa(i + 1), Line: 1, Column: 1}, Text: syntax.Template(file), Uncertain: uncertain})
	}
	return replay.Run(scripts)
}

// spell marks NOT NULL by !, a default by =, a foreign key by >, a trigger by ^, and what is open by ?.
func spell(s *schema.Schema) string {
	var all []string
	for r := range s.All() {
		name := strings.TrimPrefix(r.Namespace+"."+r.Name, "public.")
		if r.Open {
			all = append(all, name+"?")
			continue
		}
		var parts []string
		for _, c := range r.Columns {
			parts = append(parts, c.Name+mark(c.NotNull, "!")+mark(c.HasDefault, "=")+mark(c.Reference != nil, ">"))
		}
		for _, key := range r.Keys {
			var names []string
			for _, c := range key.Columns {
				names = append(names, cmp.Or(c, &schema.Column{Name: "()"}).Name)
			}
			parts = append(parts, "["+strings.Join(names, " ")+mark(key.Partial, " where")+"]")
		}
		all = append(all, name+mark(r.Triggered, "^")+"("+strings.Join(parts, " ")+")")
	}
	slices.Sort(all)
	for _, name := range slices.Sorted(maps.Keys(s.Loose)) {
		all = append(all, "*."+name)
	}
	return strings.TrimSpace(strings.Join(all, " ") + mark(s.Partial, " ..."))
}

func mark(is bool, sign string) string {
	if is {
		return sign
	}
	return ""
}

const (
	table = "create table t (a int, b int);¶"
	long  = "a_name_that_is_long_enough_to_be_cut_short"
)

var ordered = []struct{ ddl, want string }{
	// Columns.
	{`CREATE TABLE T (Id serial PRIMARY KEY, "B" text NOT NULL, c int DEFAULT 0, d int DEFAULT NULL)`, "t(id!= B! c= d [id])"},
	{"create table t (a int generated always as identity, b int generated always as (a) stored, primary key (b, a))", "t(a!= b!= [b a])"},
	{table + "alter table t add c int not null, drop a, alter b set default 1; alter table t rename c to d", "t(b= d!)"},
	{"create table t (a serial, b serial);¶alter table t alter a drop default, alter a drop not null, alter b drop identity if exists", "t(a b!=)"},
	{table + "alter table t add if not exists a int, drop if exists c", "t(a b)"},
	{table + "alter table t add c text; alter table t drop a; alter table t rename c to a", "t(b a)"},
	{table + "alter table t rename a to c; alter table t rename b to a; alter table t rename c to b", "t(b a)"},
	{table + "alter table t drop c", "t?"},
	{"create domain d as int default 1; create table t (a d not null)", "t(a!=)"},
	{"create table t (a int, index by_a (a))", "t?"},

	// Keys.
	{table + "create unique index on t (a) where b > 0; create unique index on t ((b), abs(a)); create index on t (b)", "t(a b [a where] [b ()])"},
	{table + "create unique index on t (abs(a)); drop index t_expr_idx", "t(a b)"},
	{"create table t (a int unique, b int primary key);¶alter table t drop constraint t_a_key, drop constraint t_pkey", "t(a b!)"},
	{"create table t (a int, b int, unique (a, b));¶alter table t drop b", "t(a)"},
	{table + "create unique index i on t (a); alter index i rename to j; drop index j", "t(a b)"},
	{table + "create unique index i on t (a); alter table t add primary key using index i", "t(a! b [a])"},
	{"create table t (a int unique); create table s.t (a int unique); drop index s.t_a_key", "s.t(a) t(a [a])"},
	{table + "create table u (a int references t, b int references t); alter table u rename constraint u_a_fkey to k; alter table u drop constraint k", "t(a b) u(a b>)"},
	{table + "create table u (a int references t on delete set null); drop table t cascade", "u(a)"},
	{"create table " + long + " (" + long + " int unique);¶alter table " + long + " drop constraint " + long[:29] + "_" + long[:29] + "_key", long + "(" + long + ")"},

	// Relations.
	{table + "alter table t rename to u; create table t (c int)", "t(c) u(a b)"},
	{table + "drop table t;¶create table t (c int)", "t(c)"},
	{table + "create unique index on t (a); create table if not exists t (a int, b int)", "t(a b [a])"},
	{table + "create table if not exists t (a int, c int)", "t?"},
	{table + "create view v (x) as select * from t; create materialized view m as select a + 1 as c from t; create table u as select b from t", "m(c) t(a b) u(b) v(x b)"},
	{table + "create view v as select a from t;¶create or replace view v as select a, b from t", "t(a b) v(a b)"},
	{"create view v as select * from elsewhere; alter table other add a int; select 1 into u", "other? u? v?"},
	{table + "create table u (like t); create table v () inherits (t); create table w partition of t default", "t(a b) u? v? w?"},
	{table + "create temp table u (a int); create trigger g before insert on t execute function f()", "t^(a b)"},
	{"create type e as enum ('a'); create table t (a e);¶drop type e cascade", "t?"},

	// Namespaces.
	{"set search_path = '$user', s, public; create table t (a int);¶create table u (a int); alter table t add b int", "s.t(a b) u(a)"},
	{"create schema s create table t (a int); create table t (b int);¶alter schema s rename to z; alter table z.t add c int", "t(b) z.t(a c)"},
	{table + "alter table t set schema s; create table z.u (a int);¶drop schema z cascade", "s.t(a b)"},
	{"create table s.t (a int); create table z.t (a int); set search_path = x, z; alter table t add b int", "s.t? x.t? z.t?"},

	// What may not run only adds.
	{table + "do $$ begin if x then alter table t add c int not null; create table u (a int); end if; end $$", "t(a b c!=) u(a)"},
	{table + "do $$ begin alter table t drop a; end $$", "t?"},
	{table + "do 'begin drop table t; end'", "t(a b)"},
	{table + "do $$ begin execute format('alter table %I add c int', n); execute 'alter table ' || n || ' add unique (a)'; end $$", "t(a b) *.a *.c ..."},
	{table + "create function f() returns void as $$ begin alter table t add c int; perform f(); end $$ language plpgsql; select f()", "t(a b c) ..."},
	{table + "select run_on_workers('alter table t add c int')", "t(a b c)"},
	{table + "begin; drop table t; rollback", "t(a b)"},

	// The way down, under a mark that is not known.
	{"create table t (a int); drop table t", "t?"},
	{table + "alter table t add c int; alter table t drop c", "t?"},
	{table + "alter table t rename a to c; alter table t rename c to a", "t?"},
	{table + "alter table t rename to u; alter table u rename to t", "t? u?"},

	// Holes, and what cannot be read.
	{"create table ◊.t (a int); create table ◊_u (a int)", "t(a) ..."},
	{"create table t (a ◊, b int)", "t(a= b [a])"},
	{"create table t (a int ◊)", "t? ..."},
	{table + "create table u (a int); alter table t frob a", "t? u(a)"},
	{table + "create frob f; insert into t values (oops", "t(a b)"},
	{table + "alter table t add c int default " + strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100), "t?"},
}

func TestOrdered(t *testing.T) {
	for _, c := range ordered {
		if s, _ := run(c.ddl, false); spell(s) != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.ddl, spell(s), c.want)
		}
	}
}

func TestUnordered(t *testing.T) {
	for ddl, want := range map[string]string{
		"create view v as select * from t;¶alter table t add b int;¶create table t (a d not null);¶create domain d int default 1": "t(a!= b) v(a b)",
		"drop table if exists t; create table t (a int);¶drop table t":                                                            "t(a)",
		"set search_path = s; create table t (a int); alter table t add b int;¶create table t (c int)":                            "s.t(a b) t(c)",
		"create temp table t (a int);¶create temp table t (a int);¶create table u (a int);¶create table u (b int)":                "t(a) u?",
	} {
		if s, _ := run(ddl, true); spell(s) != want {
			t.Errorf("%s\n got %s\nwant %s", ddl, spell(s), want)
		}
	}
}

func TestTypes(t *testing.T) {
	s, _ := run("create type e as enum ('a'); create domain d as timestamptz; create table t (a e, b d, c varchar(3)[], d bigserial, e int, f ltree);"+
		"alter table t alter e type text", false)
	var got []string
	for _, c := range s.Find("", "t").Columns {
		got = append(got, c.Type.String())
	}
	if want := []string{"e", "timestamptz", "varchar[]", "bigint", "text", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlaces(t *testing.T) {
	s, skips := run(table+"-- a\r\n  alter table t rename a to c; alter table t drop b;\n\ncreate frob;¶alter table t rename to u", false)
	gone := s.Find("", "u").Gone
	if got, want := fmt.Sprint(gone["a"], gone["b"], s.Gone["t"], skips), `{{2 2 3} c} {{2 2 32} } {{3 1 1} u} [{{2 4 1} syntax error at "frob"}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each routine runs once for a statement, or these would take for ever.
func TestRoutinesThatAllCallEachOther(t *testing.T) {
	var calls, routines string
	for i := range 20 {
		calls += fmt.Sprintf("perform f%d(); ", i)
	}
	for i := range 20 {
		routines += fmt.Sprintf("create function f%d() returns void as $$ begin alter table t add c%[1]d int; %s end $$;", i, calls)
	}
	if s, _ := run(table+routines+"select f0()", false); len(s.Find("", "t").Columns) != 22 {
		t.Errorf("got %s", spell(s))
	}
}

func FuzzRun(f *testing.F) {
	for _, c := range ordered {
		f.Add(c.ddl, false)
		f.Add(c.ddl, true)
	}
	f.Fuzz(func(t *testing.T, ddl string, uncertain bool) {
		s, _ := run(ddl, uncertain)
		for r := range s.All() {
			if s.Find(r.Namespace, r.Name) == nil {
				t.Errorf("%s.%s is not found by its name", r.Namespace, r.Name)
			}
			if _, isGone := s.Gone[r.Name]; isGone {
				t.Errorf("%s is there and gone", r.Name)
			}
		}
		if again, _ := run(ddl, uncertain); spell(again) != spell(s) {
			t.Errorf("got %s, and then %s", spell(s), spell(again))
		}
	})
}

// A table that takes a renamed one's name gets its default names too, where PostgreSQL would number them.
func TestIndexOfTwoTablesStaysWithBoth(t *testing.T) {
	const table = "CREATE TABLE t (a int); CREATE UNIQUE INDEX ON t (a);"
	s, _ := run(table+"¶ALTER TABLE t RENAME TO old;"+table+"¶DROP INDEX t_a_idx", false)
	for r := range s.All() {
		if len(r.Keys) != 1 {
			t.Errorf("%s has the keys %v", r.Name, r.Keys)
		}
	}
}
