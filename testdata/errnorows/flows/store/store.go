package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

var ErrMissing = sql.ErrNoRows

type Store interface {
	Get(context.Context) error
	Purge(context.Context) error
}

type Postgres struct{ pool *pgxpool.Pool }

func (p *Postgres) Get(ctx context.Context) error {
	var raw []byte
	if err := p.pool.QueryRow(ctx, "SELECT 1").Scan(&raw); err != nil {
		return fmt.Errorf("get: %w", err)
	}
	return json.Unmarshal(raw, p)
}

func (p *Postgres) Purge(ctx context.Context) error {
	_, err := p.pool.Exec(ctx, "DELETE FROM accounts")
	return err
}

func (p *Postgres) InTx(ctx context.Context, work func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, p.pool, func(tx pgx.Tx) error { return work(tx) })
}

// Cache's real implementation is elsewhere.
type Cache interface{ Lookup() error }

type NoCache struct{}

func (NoCache) Lookup() error { return nil }
