package writethroughcontexttx

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type key struct{}

type Queue struct{ pool *pgxpool.Pool }

func current(ctx context.Context) (pgx.Tx, error) {
	tx, ok := ctx.Value(key{}).(pgx.Tx)
	if !ok {
		return nil, errors.New("no transaction")
	}
	return tx, nil
}

func (q *Queue) settle(ctx context.Context, id int, state string) error {
	tx, err := current(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE tasks SET state = $2 WHERE id = $1", id, state)
	return err
}

func (q *Queue) Work(ctx context.Context, id int, late bool) (err error) {
	tx, err := q.pool.Begin(ctx)
	if err != nil {
		return
	}
	defer tx.Rollback(ctx)
	ctx = context.WithValue(ctx, key{}, tx)
	if late {
		err = q.settle(ctx, id, "expired")
		return // want `this return gives a nil error, but transaction tx .* is not committed`
	}
	if err = q.settle(ctx, id, "done"); err != nil {
		return
	}
	return tx.Commit(ctx)
}
