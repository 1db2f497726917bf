package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

const orders = "create table orders (id int, status text, total int, paid_at date);"

func catalogOf(databases ...syntax.Template) *catalog.Catalog {
	var sources []migration.Source
	for _, ddl := range databases {
		sources = append(sources, migration.Source{Scripts: []replay.Script{{Text: ddl}}})
	}
	return catalog.New(sources)
}

func TestResolve(t *testing.T) {
	for _, c := range []struct {
		other, statement syntax.Template
		unknown          string
	}{
		{"", "select note from orders", "note"},
		{"", "select id from orderz", "orderz"},
		{"", "select note from elsewhere", ""},
		{"create table users (note text)", "select note from orders", "note"},
		{"create table orders (note text)", "select note from orders", ""},
		{"create table orders (note text)", "select id, status, note from orders", "note"},
		{"create table users (id int)", "select note from orders, users", ""},
		{"alter table orders add note text", "select id, note from orders", ""},
		{"do $$ begin execute format('alter table %I add note text', t); end $$", "select note, kind from orders", "kind"},
		{"create table orderz (id int)", "select id from orderz", ""},
		{"create table \x00 (id int); create table users ()", "select id from orderz", ""},
	} {
		var unknown []string
		for _, fault := range catalogOf(orders, c.other).Resolve(syntax.Read(c.statement))[0].Faults {
			unknown = append(unknown, fault.Name)
		}
		if got := strings.Join(unknown, " "); got != c.unknown {
			t.Errorf("beside %q, %q lacks %q; want %q", c.other, c.statement, got, c.unknown)
		}
	}
}

func TestRefusedSourceJudgesNothing(t *testing.T) {
	c := catalog.New([]migration.Source{{Scripts: []replay.Script{{Text: orders}}, Refusal: "it is for another database"}})
	if faults := c.Resolve(syntax.Read("select note from orders"))[0].Faults; len(faults) > 0 || len(c.Databases) != 1 {
		t.Errorf("got %v, and %d databases to tell of", faults, len(c.Databases))
	}
}

func selecting(columns string) (statements []syntax.Template) {
	for column := range strings.FieldsSeq(columns) {
		statements = append(statements, syntax.Template("select "+column+" from orders"))
	}
	return statements
}

func TestStaleness(t *testing.T) {
	c := catalogOf(orders + "alter table orders drop total")
	for columns, want := range map[string]string{
		"id note note kind note,kind kind":        "{[orders] [orders.kind orders.note] 5}",
		"note note kind kind":                     "{[] [] 0}",
		"note note kind kind staus paidat stauts": "{[] [] 0}",
		"total total total total total":           "{[] [] 0}",
		"staus note note note note note,paidat":   "{[orders] [orders.note] 5}",
	} {
		if got := fmt.Sprint(c.Usage(selecting(columns)).Staleness()); got != want {
			t.Errorf("%s: got %s, want %s", columns, got, want)
		}
	}
}

func TestNullWrite(t *testing.T) {
	const omits, pays = "insert into orders (id) values ($1)", "update orders set status = 'paid', paid_at = now()"
	for _, c := range []struct {
		statements []syntax.Template
		filters    []string
		want       int
	}{
		{[]syntax.Template{pays, omits}, nil, 1},
		{[]syntax.Template{pays, omits}, []string{"status"}, -1},
		{[]syntax.Template{"insert into orders (paid_at) values ($1)", "insert into old_orders (id) values (1)"}, nil, -1},
	} {
		if got, _ := catalogOf(orders).Usage(c.statements).NullWrite(resolve.Null{Table: "orders", Name: "paid_at", Filters: c.filters}); got != c.want {
			t.Errorf("%q, filtered on %q: got %d, want %d", c.statements, c.filters, got, c.want)
		}
	}
}

func TestDialect(t *testing.T) {
	for statement, want := range map[syntax.Template]sqltext.Dialect{"upsert into t values (1)": sqltext.CockroachDB, "select `a` from t": ""} {
		if got := catalogOf().Usage([]syntax.Template{"select 1", statement}).Dialect(); got != want {
			t.Errorf("%s: got %q, want %q", statement, got, want)
		}
	}
}
