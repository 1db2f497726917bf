package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func InsideForEachRow(ctx context.Context, tx pgx.Tx) error {
	rows, _ := tx.Query(ctx, "SELECT id FROM accounts")
	var id int64
	_, err := pgx.ForEachRow(rows, []any{&id}, func() error {
		_, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0") // want `tx\.Exec fails with "conn busy" while its connection is still taken by the rows from line \d+`
		return err
	})
	return err
}
