package literals

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

var conn *pgx.Conn

func TestSetUp(t *testing.T) {
	if _, err := conn.Exec(t.Context(), "DELETE FROM trains WHERE (id = 1"); err != nil { // want `at end of input`
		t.Fatal(err)
	}
}

func TestFailureOnPurpose(t *testing.T) {
	if _, err := conn.Exec(t.Context(), "DELETE FROM trains WHERE (id = 1"); err == nil {
		t.Fatal("no error")
	}
}
