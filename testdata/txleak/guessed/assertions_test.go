package guessed

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"
)

var pool *pgxpool.Pool

func TestBeginFails(t *testing.T) {
	_, err := pool.Begin(t.Context())
	require.Error(t, err)
}

func TestBeginWorks(t *testing.T) {
	tx, err := pool.Begin(t.Context()) // want `transaction tx`
	require.NoError(t, err)
	require.NotNil(t, tx)
}
