package built

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Formatted(ctx context.Context, pool *pgxpool.Pool, schema string, key int) {
	_, _ = pool.Exec(ctx, fmt.Sprintf("SET search_path TO %s;", schema))   // want `the setting search_path is sent through the pool`
	_, _ = pool.Exec(ctx, "LISTEN "+schema)                                // want `LISTEN is sent through the pool`
	_, _ = pool.Exec(ctx, fmt.Sprintf("SELECT pg_advisory_lock(%d)", key)) // want `pg_advisory_lock is sent through the pool`
}

// What fills these holes may undo the rest, or be no setting at all.
func Open(ctx context.Context, pool *pgxpool.Pool, rest string) {
	_, _ = pool.Exec(ctx, "SET ROLE app; "+rest)
	_, _ = pool.Exec(ctx, "BEGIN "+rest)
	_, _ = pool.Exec(ctx, "SET "+rest)
	_, _ = pool.Exec(ctx, rest+" SET units = 0")
}

func RoleOutlastsResetAll(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, _ = tx.Exec(ctx, "SET ROLE app") // want `the setting role is set without LOCAL`
		_, _ = tx.Exec(ctx, "SET work_mem = '1GB'")
		_, _ = tx.Exec(ctx, "SET transaction_read_only = on")
		_, err := tx.Exec(ctx, "RESET ALL")
		return err
	})
}

func Batch(ctx context.Context, pool *pgxpool.Pool, tenant string) error {
	b := &pgx.Batch{}
	b.Queue("SELECT set_config('app.tenant', $1, false)", tenant)
	b.Queue("DELETE FROM drafts")
	return pool.SendBatch(ctx, b).Close() // want `the setting app.tenant is sent through the pool`
}

func BatchResets(ctx context.Context, pool *pgxpool.Pool) error {
	b := &pgx.Batch{}
	b.Queue("SET ROLE app -- until the end")
	b.Queue("DELETE FROM drafts")
	b.Queue("RESET ROLE")
	return pool.SendBatch(ctx, b).Close()
}

func BatchFilledElsewhere(ctx context.Context, pool *pgxpool.Pool, fill func(*pgx.Batch)) error {
	b := &pgx.Batch{}
	b.Queue("SET LOCAL ROLE app")
	fill(b)
	return pool.SendBatch(ctx, b).Close()
}
