//go:build linux

package postgres

import (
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
	mutantCount = flag.Int("mutants", 3000, "how many mutated statements to judge")
)

const minCaught = 0.95

func TestRulesAgreeWithTheServer(t *testing.T) {
	schema, statements := oracleInput(t)
	server := newReferee(t, startServer(t), schema)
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
		reported := lintStatements(t, schema, good, "sqlsyntax", "sqlschema", "scancount", "queryargs")
		t.Logf("%d of %d are reported", len(reported), len(good))
		for sql, message := range reported {
			t.Errorf("%s\n\t%s", sql, message)
		}
	})

	// sqlschema would take so many unknown columns for one stale schema, so its part is asked of what it calls.
	t.Run("refused", func(t *testing.T) {
		reported, known := lintStatements(t, schema, bad, "sqlsyntax"), catalogOf(schema)
		total, caught := map[verdict]int{}, map[verdict]int{}
		for _, r := range bad {
			if total[r.verdict]++; reported[r.sql] != "" || len(known.Resolve(syntax.Read(syntax.Template(r.sql)))[0].Faults) > 0 {
				caught[r.verdict]++
			} else {
				t.Logf("missed: %s\n\t%s", r.sql, r.reason)
			}
		}
		for _, v := range []verdict{badSyntax, badColumn, badCount} {
			t.Logf("%s: %d of %d are caught", v, caught[v], total[v])
			if total[v] == 0 || float64(caught[v]) < minCaught*float64(total[v]) {
				t.Errorf("%s: fewer than %.0f%% are caught", v, 100*minCaught)
			}
		}
	})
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
	module.Write("schema.sql", schema)
	module.Write("store/store.go", strings.Join(lines, "\n"))
	reported := map[string]string{}
	for _, f := range module.Lint(analyzers.Selection{Only: rules})["store"] {
		reported[rulings[f.Span.Start.Line-2].sql] = f.Rule + ": " + f.Message
	}
	return reported
}
