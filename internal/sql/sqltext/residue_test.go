package sqltext_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

func TestResidueOf(t *testing.T) {
	for want, texts := range map[sqltext.Residue][]string{
		0: {"SELECT temp FROM readings", "UPDATE t SET a = 1", "VACUUM t", "SET LOCAL role = x", "RESET ALL", "SELECT 'for update'", "COMMIT"},
		sqltext.InSession: {
			"SET role = x", "SELECT 1; LISTEN jobs", "BEGIN", "SELECT pg_try_advisory_lock(1)", "SELECT set_config('a.b', $1, false)",
			"CREATE TEMP TABLE t (a int)", "create or replace temporary view v as select 1", "SELECT 1 INTO TEMP t",
			"DECLARE c CURSOR FOR SELECT 1", "PREPARE p AS SELECT 1",
		},
		sqltext.InTransaction: {"LOCK TABLE t", "SELECT pg_advisory_xact_lock(1)", "SELECT 1 FROM t FOR NO KEY UPDATE", "SELECT pg_export_snapshot()"},
		sqltext.Unread:        {"CALL enter_tenant($1)", "DO $$ BEGIN END $$"},
	} {
		for _, sql := range texts {
			if got := sqltext.ResidueOf(sql); got != want {
				t.Errorf("ResidueOf(%q) = %03b, want %03b", sql, got, want)
			}
		}
	}
}

func TestResidueOfStart(t *testing.T) {
	for start, want := range map[string]sqltext.Residue{
		"SELECT a FROM t WHERE b IN (": 0, "UPDATE %s SET a = 1": 0,
		"SET ": sqltext.InSession, "SELECT pg_advisory_lock(": sqltext.InSession, "SELECT set_config('a.b', ": sqltext.InSession,
		"": sqltext.Unread, "%s LIMIT 1": sqltext.Unread,
	} {
		if got := sqltext.ResidueOfStart(start); got != want {
			t.Errorf("ResidueOfStart(%q) = %03b, want %03b", start, got, want)
		}
	}
}
