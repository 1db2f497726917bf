package locktest

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
)

var pool *pgxpool.Pool

func TestSecondTransactionSeesTheLock(t *testing.T) {
	holder, err := pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer holder.Rollback(t.Context())
	rival, err := pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer rival.Rollback(t.Context())
}

func TestWritesPastItsTransaction(t *testing.T) {
	tx, err := pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback(t.Context())
	if _, err := pool.Exec(t.Context(), "UPDATE accounts SET balance = 0"); err != nil { // want `pool\.Exec uses the pool while transaction tx from line \d+ is open`
		t.Fatal(err)
	}
}
