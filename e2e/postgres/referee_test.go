//go:build linux

package postgres

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// A verdict is what the server makes of a statement.
type verdict string

const (
	accepted  verdict = "accepted"
	badSyntax verdict = "syntax"
	badColumn verdict = "column"
	badCount  verdict = "count"
	otherwise verdict = "otherwise" // it is refused for what no rule claims to see, such as a type or a function
)

// A ruling is the server's verdict on one statement.
type ruling struct {
	sql     string
	verdict verdict
	reason  string
	columns int // of its result
}

// A referee asks a server about statements, and leaves its rows as they are.
type referee struct {
	t    *testing.T
	conn *pgconn.PgConn
}

func newReferee(t *testing.T, dsn, setup string) referee {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), dsn)
	must(t, err)
	t.Cleanup(func() { must(t, conn.Close(context.Background())) })
	r := referee{t, conn}
	r.exec(setup)
	r.exec("SET statement_timeout = '100ms'; SET jit = off") // a slip can make a recursion endless
	return r
}

func (r referee) exec(sql string) { must(r.t, r.conn.Exec(r.t.Context(), sql).Close()) }

// rule runs a statement too, since the planner finds the index of ON CONFLICT, and NOT NULL is checked last.
func (r referee) rule(sql string) ruling {
	described, err := r.conn.Prepare(r.t.Context(), "", sql, nil)
	if err != nil {
		refusal := r.refusal(err)
		return ruling{sql: sql, verdict: verdictOf(refusal), reason: refusal.Message}
	}
	var values [][]byte
	for _, oid := range described.ParamOIDs {
		values = append(values, []byte(sampleOf(oid)))
	}
	r.exec("BEGIN")
	defer r.exec("ROLLBACK")
	if _, err := r.conn.ExecParams(r.t.Context(), sql, values, described.ParamOIDs, nil, nil).Close(); err != nil {
		// Any other failure of the data would not happen with other arguments.
		if refusal := r.refusal(err); refusal.Code == notNullViolation || !strings.HasPrefix(refusal.Code, "23") {
			return ruling{sql: sql, verdict: verdictOf(refusal), reason: refusal.Message}
		}
	}
	return ruling{sql: sql, verdict: accepted, columns: len(described.Fields)}
}

func (r referee) refusal(err error) *pgconn.PgError {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		r.t.Fatal(err)
	}
	return refusal
}

const notNullViolation = "23502"

func verdictOf(refusal *pgconn.PgError) verdict {
	says := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(refusal.Message, word) {
				return true
			}
		}
		return false
	}
	switch code := refusal.Code; {
	case says("must have an alias"): // PostgreSQL 16 needs none
		return otherwise
	case code == "42601" && says("number of columns", "INSERT has more", "same length", "too many columns", "too few columns", "only one column", "unequal number"),
		code == "42P10" && says("columns available", "position"):
		return badCount
	case code == "42601":
		return badSyntax
	case code == "42701", code == "42702", code == "42703", code == "42712", code == "42P01" && says("FROM"), code == "42P10" && says("ON CONFLICT"):
		return badColumn
	}
	return otherwise
}

// sampleOf returns a value of a type, as text.
func sampleOf(oid uint32) string {
	switch oid {
	case pgtype.DateOID, pgtype.TimestampOID, pgtype.TimestamptzOID:
		return "2020-01-02"
	case pgtype.TextArrayOID, pgtype.Int4ArrayOID, pgtype.Int8ArrayOID:
		return "{1}"
	case pgtype.JSONBOID:
		return "[]"
	}
	if oid >= firstUserOID {
		return "new"
	}
	return "1"
}

const firstUserOID = 16384
