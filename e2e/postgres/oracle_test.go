//go:build linux

package postgres

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/scratch"
	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

var (
	seed        = flag.Uint64("seed", 1, "of the statements' mutations")
	mutantCount = flag.Int("mutants", 6000, "how many mutated statements to judge")
)

const minCaught = 0.95

// firstRows give an INSERT from a query something to insert.
const firstRows = `INSERT INTO customers (name) VALUES ('1'); INSERT INTO products (sku) VALUES ('1');
	INSERT INTO orders (customer_id) VALUES (1); INSERT INTO items VALUES (1, 1, 1, '1')`

func TestRulesAgreeWithTheServer(t *testing.T) {
	schema, statements := oracleInput(t)
	server := newReferee(t, startServer(t), schema+firstRows)
	var good, bad []ruling
	for i, sql := range slices.Concat(statements, mutants(statements, *seed, *mutantCount)) {
		switch r := server.rule(sql); {
		case r.verdict == accepted:
			good = append(good, r)
		case i < len(statements):
			t.Errorf("the server refuses %s: %s", sql, r.reason)
		case r.verdict != otherwise:
			bad = append(bad, r)
		}
	}

	t.Run("accepted", func(t *testing.T) {
		planted := ruling{sql: "SELECT no_such_column FROM orders", columns: 1}
		reported := lintStatements(t, schema, append([]ruling{planted}, good...), "sqlsyntax", "sqlschema", "scancount", "queryargs")
		if !strings.Contains(reported[planted.sql], "no_such_column") {
			t.Errorf("the schema is not in force: the planted fault gives %q", reported[planted.sql])
		}
		delete(reported, planted.sql)
		t.Logf("%d of %d are reported", len(reported), len(good))
		for sql, message := range reported {
			t.Errorf("%s\n\t%s", sql, message)
		}
	})

	// sqlschema would take so many unknown columns for one stale schema, so its part is asked of what it calls.
	t.Run("refused", func(t *testing.T) {
		// One statement that reads as another dialect would make sqlsyntax lenient with all. It counts as missed.
		plain := slices.DeleteFunc(slices.Clone(bad), func(r ruling) bool { return sqltext.DialectOf(r.sql) != "" })
		reported, known := lintStatements(t, schema, plain, "sqlsyntax"), catalogOf(schema)
		total, caught := map[verdict]int{}, map[verdict]int{}
		for _, r := range bad {
			if total[r.verdict]++; reported[r.sql] != "" || len(known.Resolve(syntax.Read(syntax.Template(r.sql)))[0].Faults) > 0 {
				caught[r.verdict]++
			} else {
				t.Logf("missed: %s\n\t%s", r.sql, r.reason)
			}
		}
		sum := 0
		for _, v := range []verdict{badSyntax, badColumn, badCount} {
			t.Logf("%s: %d of %d are caught", v, caught[v], total[v])
			if sum += caught[v]; caught[v] == 0 {
				t.Errorf("nothing that is refused for its %s is caught", v)
			}
		}
		if float64(sum) < minCaught*float64(len(bad)) {
			t.Errorf("%d of %d are caught, which is under %.0f%%", sum, len(bad), 100*minCaught)
		}
	})

	t.Run("partly hidden", func(t *testing.T) { checkHidden(t, catalogOf(schema), good) })
}

// checkHidden makes a part of each accepted statement unknown. Nothing may be claimed that the part would disprove.
func checkHidden(t *testing.T, known *catalog.Catalog, good []ruling) {
	t.Helper()
	m, read := newMutator(nil, *seed), 0
	for i := range *mutantCount {
		r := good[i%len(good)]
		template := m.hide(r.sql)
		shown, statement := strings.ReplaceAll(string(template), syntax.TextHole, "%s"), syntax.Read(template)
		if _, isRefused := errors.AsType[*syntax.Error](statement.Err); isRefused {
			t.Errorf("hidden: %s\n\t%v", shown, statement.Err)
		}
		if statement.Err != nil {
			continue
		}
		read++
		if result := known.Resolve(statement)[0]; len(result.Faults) > 0 {
			t.Errorf("hidden: %s\n\t%s", shown, result.Faults[0].Message)
		} else if !result.Open && len(result.Columns) != r.columns {
			t.Errorf("hidden: %s\n\tis said to return %d columns, not %d", shown, len(result.Columns), r.columns)
		}
	}
	if t.Logf("%d of %d are read", read, *mutantCount); read < *mutantCount/2 {
		t.Error("too few are read")
	}
}

func oracleInput(t *testing.T) (schema string, statements []string) {
	t.Helper()
	ddl, err := os.ReadFile("testdata/oracle/schema.sql")
	must(t, err)
	script, err := os.ReadFile("testdata/oracle/statements.sql")
	must(t, err)
	for _, span := range sqltext.Statements(string(script)) {
		statements = append(statements, string(script[span.Start:span.End]))
	}
	return string(ddl), statements
}

func catalogOf(schema string) *catalog.Catalog {
	return catalog.New([]migration.Source{{Scripts: []replay.Script{{Text: syntax.Template(schema)}}}})
}

// lintStatements returns a message for each statement that some rules report in a program which sends it.
func lintStatements(t *testing.T, schema string, rulings []ruling, rules ...string) map[string]string {
	t.Helper()
	lines := []string{`package store; import ("context"; "github.com/jackc/pgx/v5")`}
	for i, r := range rulings {
		params := 0
		for _, marker := range sqltext.Markers(r.sql) {
			params = max(params, marker.Number)
		}
		lines = append(lines, fmt.Sprintf("func Q%d(ctx context.Context, conn *pgx.Conn, in string, out *any) error { return conn.QueryRow(ctx, %q%s).Scan(%s) }",
			i, r.sql, strings.Repeat(", in", params), strings.Repeat("out, ", r.columns)))
	}
	module := scratch.New(t)
	module.Write("migrations/001_shop.up.sql", schema)
	module.Write("store/store.go", strings.Join(lines, "\n"))
	reported := map[string]string{}
	for _, f := range module.Lint(analyzers.Selection{Only: rules})["store"] {
		reported[rulings[f.Span.Start.Line-2].sql] = f.Rule + ": " + f.Message
	}
	return reported
}
