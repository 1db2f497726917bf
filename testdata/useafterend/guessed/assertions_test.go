package guessed

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

var conn *pgx.Conn

func TestFailsOnPurpose(t *testing.T) {
	tx, err := conn.Begin(t.Context())
	require.NoError(t, err)
	require.NoError(t, tx.Commit(t.Context()))
	_, err = tx.Exec(t.Context(), "DELETE FROM carts")
	require.Error(t, err)
}

func TestFailsByMistake(t *testing.T) {
	tx, err := conn.Begin(t.Context())
	require.NoError(t, err)
	require.NoError(t, tx.Commit(t.Context()))
	_, err = tx.Exec(t.Context(), "DELETE FROM carts") // want `tx\.Exec uses transaction tx after`
	require.NoError(t, err)
}
