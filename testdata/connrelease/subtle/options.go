package subtle

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type restore struct {
	dsn    string
	create bool
}

func (r *restore) EitherBranch(ctx context.Context) (err error) {
	var conn *pgx.Conn
	if !r.create {
		if conn, err = pgx.Connect(ctx, r.dsn); err != nil {
			return err
		}
		defer func() { _ = conn.Close(ctx) }()
	}
	if r.create {
		if conn, err = pgx.Connect(ctx, r.dsn); err != nil {
			return err
		}
		defer conn.Close(ctx)
		r.create = false
	}
	return conn.Ping(ctx)
}
