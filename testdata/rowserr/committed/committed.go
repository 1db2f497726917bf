package committed

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func Touch(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, "UPDATE orders SET seen = true RETURNING id")
	if err != nil {
		return err
	}
	rows.Close()
	return tx.Commit(ctx)
}
