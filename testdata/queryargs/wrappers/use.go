package wrappers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/queryargs/wrappers/db"
)

func Use(ctx context.Context, d *db.DB, id int64) {
	d.Run(ctx, "DELETE FROM accounts WHERE id = $1", id)
	d.Run(ctx, "DELETE FROM accounts WHERE id = $1")         // want `takes 1 argument but is given 0`
	db.One[int](ctx, d, "SELECT count(*) FROM accounts", id) // want `takes no arguments but is given 1`
	d.Rebound(ctx, "DELETE FROM accounts WHERE id = ?", id)
	d.ForTenant(ctx, "DELETE FROM accounts WHERE tenant = $1")
}

type rewriter struct{ pgx.NamedArgs }

func Direct(ctx context.Context, pool *pgxpool.Pool, id int64, anything any) {
	local := "DELETE FROM accounts WHERE id = $2"
	pool.Exec(ctx, local, id)                                                       // want `takes 2 arguments`
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = $1 AND owner = ?", id)          // want `marks its arguments with`
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = $2", pgx.QueryExecModeExec, id) // want `is given 1`
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = $2", nil)                       // want `is given 1`
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = @id", rewriter{})
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = @id", anything)
	pool.Exec(ctx, "PREPARE drop_one AS DELETE FROM accounts WHERE id = $1")
	pool.Exec(ctx, "delete account", id)
	var none []any
	pool.Exec(ctx, local, none...) // want `takes 2 arguments but is given 0`
}
