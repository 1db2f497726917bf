package built

import (
	"context"
	"fmt"
	"io"

	sq "github.com/Masterminds/squirrel"
	pgx4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

func run(ctx context.Context, tx pgx.Tx, statement sq.Sqlizer) error {
	text, args, err := statement.ToSql()
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, text, args...)
	return err
}

func throughSqlizer(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := run(ctx, tx, sq.Delete("parcels")); err != nil {
		return err
	}
	return nil // want `is not committed`
}

func readThroughSqlizer(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := run(ctx, tx, sq.Select("1")); err != nil {
		return err
	}
	_ = tx.Commit(ctx)
	return nil
}

func formatted(ctx context.Context, pool *pgxpool.Pool, table string, all bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	text := fmt.Sprintf("DELETE FROM %s", table)
	if !all {
		text += " WHERE stale"
	}
	if _, err := tx.Exec(ctx, text); err != nil {
		return err
	}
	return nil // want `is not committed`
}

func readOrWrite(ctx context.Context, pool *pgxpool.Pool, dry bool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	text := "DELETE FROM parcels"
	if dry {
		text = "SELECT 1 FROM parcels"
	}
	if _, err := tx.Exec(ctx, text); err != nil {
		return err
	}
	return nil
}

func explained(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	text, args := sq.Delete("parcels").MustSql()
	if _, err := tx.Exec(ctx, "EXPLAIN "+text, args...); err != nil {
		return err
	}
	return nil
}

func queued(ctx context.Context, pool *pgxpool.Pool) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var batch pgx.Batch
	text, args := sq.Insert("parcels").Values(1).MustSql()
	batch.Queue(text, args...)
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return nil // want `is not committed`
}

func fill(ctx context.Context, objects pgx.LargeObjects, oid uint32, data []byte) error {
	object, err := objects.Open(ctx, oid, pgx.LargeObjectModeWrite)
	if err != nil {
		return err
	}
	_, err = object.Write(data)
	return err
}

func largeObjectInHelper(ctx context.Context, pool *pgxpool.Pool, data []byte) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := fill(ctx, tx.LargeObjects(), 7, data); err != nil {
		return err
	}
	return nil // want `is not committed`
}

func largeObjectRead(ctx context.Context, pool *pgxpool.Pool, w io.Writer) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	objects := tx.LargeObjects()
	object, err := objects.Open(ctx, 7, pgx.LargeObjectModeRead)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, object)
	return err
}

func load(ctx context.Context, raw *pgconn.PgConn, r io.Reader) error {
	_, err := raw.CopyFrom(ctx, r, "COPY parcels FROM STDIN")
	return err
}

func copyInHelper(ctx context.Context, pool *pgxpool.Pool, r io.Reader) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	return load(ctx, tx.Conn().PgConn(), r) // want `is not committed`
}

func oldDriver(ctx context.Context, conn *pgx4.Conn, r io.Reader) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	_, err = tx.Conn().PgConn().CopyFrom(ctx, r, "COPY parcels FROM STDIN")
	return err // want `is not committed`
}

func writesAfterTheEnd(ctx context.Context, conn *pgx.Conn) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "SELECT 1"); err != nil {
		_ = tx.Rollback(ctx)
		_, _ = tx.Conn().Exec(ctx, "INSERT INTO failures DEFAULT VALUES")
		return nil
	}
	return tx.Commit(ctx)
}
