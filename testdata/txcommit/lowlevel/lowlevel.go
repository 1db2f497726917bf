package lowlevel

import (
	"context"
	"io"

	"github.com/jackc/pgx/v5/pgxpool"
)

func LargeObject(ctx context.Context, pool *pgxpool.Pool) (uint32, error) {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return 0, err
	}
	defer tx.Rollback(ctx)
	objects := tx.LargeObjects()
	oid, err := objects.Create(ctx, 0)
	if err != nil {
		return 0, err
	}
	return oid, nil // want `this return gives a nil error, but transaction tx .* is not committed`
}

func CopyCSV(ctx context.Context, pool *pgxpool.Pool, csv io.Reader) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Conn().PgConn().CopyFrom(ctx, csv, "COPY accounts (id) FROM STDIN WITH (FORMAT csv)"); err != nil {
		return err
	}
	return nil // want `this return gives a nil error, but transaction tx .* is not committed`
}
