package nulls

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

var conn *pgx.Conn

func TestOnItsOwnData(t *testing.T) {
	var seats int
	if err := conn.QueryRow(t.Context(), "SELECT max(seats) FROM trains").Scan(&seats); err != nil {
		t.Fatal(err)
	}
}
