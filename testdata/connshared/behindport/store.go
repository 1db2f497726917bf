package behindport

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/connshared/behindport/web"
)

type onConn struct{ conn *pgx.Conn }

func (c *onConn) Empty(ctx context.Context) error {
	_, err := c.conn.Exec(ctx, "DELETE FROM carts")
	return err
}

type onPool struct{ pool *pgxpool.Pool }

func (c *onPool) Empty(ctx context.Context) error {
	_, err := c.pool.Exec(ctx, "DELETE FROM carts")
	return err
}

func New(conn *pgx.Conn, pool *pgxpool.Pool) (*web.Shared, *web.Pooled) {
	return &web.Shared{Carts: &onConn{conn}}, &web.Pooled{Carts: &onPool{pool}}
}
