//go:build linux

package postgres

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// samples has, for each type of column, the values that most destinations would take.
var samples = []struct {
	column string
	values []string
}{
	{"boolean", []string{"t"}}, {"smallint", []string{"1"}}, {"integer", []string{"1"}}, {"bigint", []string{"1"}},
	{"real", []string{"1"}}, {"double precision", []string{"1"}}, {"numeric", []string{"1"}},
	{"text", []string{"1", "t", "{1}", "2020-01-02", "01:00:00"}}, {"varchar", []string{"1", "t"}},
	{"mood", []string{"glad"}}, {"amount", []string{"1"}}, {"bytea", []string{"1"}}, {"uuid", []string{"00000000-0000-0000-0000-000000000001"}},
	{"date", []string{"2020-01-02"}}, {"timestamp", []string{"2020-01-02"}}, {"timestamptz", []string{"2020-01-02"}},
	{"interval", []string{"1 second"}}, {"jsonb", []string{"1", "true", "[1]"}},
	{"integer[]", []string{"{1}"}}, {"text[]", []string{"{1}"}}, {"uuid[]", []string{"{}"}}, {"mood[]", []string{"{glad}"}}, {"amount[]", []string{"{1}"}},
}

const sampleTypes = "CREATE TYPE mood AS ENUM ('glad'); CREATE DOMAIN amount AS bigint;\n"

// plainDestinations are those of which the rule means to know every pair, with pgx v5 and with database/sql.
var (
	plainDestinations = []string{"string", "bool", "int", "int64", "uint32", "float64", "time.Duration", "time.Time", "*string", "*int64"}
	destinations      = append([]string{"[]byte", "[]string", "[]int64", "name", "flag", "number", "ratio", "moment", "*name"}, plainDestinations...)
)

// A mode is a driver, and the option that a call gives it.
type mode struct{ driver, option string }

var modes = []mode{
	{"pgx", ""}, {"pgx", ", pgx.QueryExecModeExec"}, {"pgx", ", pgx.QueryExecModeSimpleProtocol"},
	{"pgxv4", ""}, {"pgxv4", ", pgxv4.QuerySimpleProtocol(true)"},
	{"stdlib", ""}, {"pq", ""},
}

// isStandard reports whether the driver is behind database/sql.
func (m mode) isStandard() bool { return !strings.HasPrefix(m.driver, "pgx") }

// call writes the start of a query for one row.
func (m mode) call() string {
	if m.isStandard() {
		return m.driver + "DB.QueryRowContext"
	}
	return m.driver + "Conn.QueryRow"
}

type scan struct {
	sample int
	dest   string
	mode   mode
}

// dependsOnValue reports whether other values of the column's family might pass: an enum's label may spell a number, and an integer is a bool.
func (s scan) dependsOnValue() bool {
	column := samples[s.sample].column
	return column == "jsonb" || s.mode.isStandard() && (column == "mood" || s.dest == "bool" && (column == "real" || column == "double precision"))
}

// scanProgram has a line for each scan. It prints those that some sample passes.
const scanProgram = `type (name string; flag bool; number int64; ratio float64; moment time.Time)

func main() {
	ctx := context.Background()
	pgxConn, err := pgx.Connect(ctx, os.Args[1])
	pgxv4Conn, errv4 := pgxv4.Connect(ctx, os.Args[1])
	stdlibDB := stdlib.OpenDB(*pgxConn.Config())
	connector, errPq := pq.NewConnector(os.Args[1])
	pqDB := sql.OpenDB(connector)
	if err := errors.Join(err, errv4, errPq); err != nil { log.Fatal(err) }
	for i, scan := range []func(id int) error{
%s	} {
		for id := range %d {
			if scan(id) == nil { fmt.Println(i); break }
		}
	}
}`

func TestScantypeAgreesWithTheDriver(t *testing.T) {
	var scans []scan
	var schema, rows, lines strings.Builder
	most := 0
	for i, sample := range samples {
		fmt.Fprintf(&schema, "CREATE TABLE sample%d (id int, value %s);\n", i, sample.column)
		for id, value := range sample.values {
			fmt.Fprintf(&rows, "INSERT INTO sample%d VALUES (%d, '%s');", i, id, value)
		}
		most = max(most, len(sample.values))
		for _, dest := range destinations {
			for _, m := range modes {
				scans = append(scans, scan{i, dest, m})
				fmt.Fprintf(&lines, "func(id int) error { return %s(ctx, `SELECT value FROM sample%d WHERE id = $1`%s, id).Scan(new(%s)) },\n", m.call(), i, m.option, dest)
			}
		}
	}
	module, dsn := scratch.New(t), startServer(t)
	module.Write("schema.sql", sampleTypes+schema.String())
	module.Declare("main.go", fmt.Sprintf(scanProgram, &lines, most))
	newReferee(t, dsn, sampleTypes+schema.String()+rows.String())

	before, _, _ := strings.Cut(module.Read("main.go"), "func(id int) error { return")
	reported := map[int]bool{}
	for _, f := range module.Lint(analyzers.Selection{Only: []string{"scantype"}})["."] {
		reported[f.Span.Start.Line-1-strings.Count(before, "\n")] = true
	}
	program := filepath.Join(module.Dir, "program")
	run(t, exec.CommandContext(t.Context(), "go", "build", "-C", module.Dir, "-gcflags=-N -l", "-ldflags=-s -w", "-o", program))
	passed := strings.Fields(string(run(t, exec.CommandContext(t.Context(), program, dsn+" client_encoding=UTF8")))) // which the simple protocol needs

	t.Logf("of %d scans, %d fail and %d are reported", len(scans), len(scans)-len(passed), len(reported))
	for i, s := range scans {
		column := samples[s.sample].column
		switch works := slices.Contains(passed, fmt.Sprint(i)); {
		case works && reported[i]:
			t.Errorf("%s into %s is reported, but works with %v", column, s.dest, s.mode)
		case !works && !reported[i] && s.mode.driver != "pgxv4" && slices.Contains(plainDestinations, s.dest) && !s.dependsOnValue():
			t.Errorf("%s into %s is not reported, but fails with %v", column, s.dest, s.mode)
		}
	}
}
