package deferinloopplain

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Widths(ctx context.Context, pool *pgxpool.Pool, tables map[string]int) error {
	for name, want := range tables {
		rows, err := pool.Query(ctx, fmt.Sprintf("SELECT * FROM %s WHERE false", name)) // want `the rows are still open before the loop comes round .* every pass holds one more connection`
		if err != nil {
			return err
		}
		defer rows.Close()
		if len(rows.FieldDescriptions()) != want {
			return fmt.Errorf("%s has changed", name)
		}
	}
	return nil
}
