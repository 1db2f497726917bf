package port

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type querier interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
}

type OnPool struct{ db querier }

func NewOnPool(pool *pgxpool.Pool) *OnPool { return &OnPool{pool} }

func (r *OnPool) Search(ctx context.Context) error {
	_, err := r.db.Exec(ctx, "SET work_mem = '256MB'") // want `the setting work_mem is sent through the pool`
	return err
}

type OnConn struct{ db querier }

func NewOnConn(conn *pgx.Conn) *OnConn { return &OnConn{conn} }

func (r *OnConn) Search(ctx context.Context) error {
	_, err := r.db.Exec(ctx, "SET work_mem = '256MB'")
	return err
}
