package boxedtree

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A node's methods call those of other nodes, in every way round.
type node interface {
	apply(ctx context.Context, tx pgx.Tx) error
}

type (
	leaf  struct{ id int64 }
	both  struct{ left, right node }
	each  struct{ children []node }
	twice struct{ inner node }
)

func (n leaf) apply(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, "DELETE FROM carts WHERE id = $1", n.id)
	return err
}

func (n both) apply(ctx context.Context, tx pgx.Tx) error {
	return errors.Join(n.left.apply(ctx, tx), n.right.apply(ctx, tx))
}

func (n each) apply(ctx context.Context, tx pgx.Tx) error {
	for _, child := range n.children {
		if err := child.apply(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

func (n twice) apply(ctx context.Context, tx pgx.Tx) error {
	return both{n.inner, n.inner}.apply(ctx, tx)
}

func grow(depth int64) node {
	var tree node = leaf{}
	for id := range depth {
		tree = both{twice{tree}, each{[]node{tree, leaf{id}}}}
	}
	return tree
}

func Leaks(ctx context.Context, pool *pgxpool.Pool, depth int64) error {
	tx, err := pool.Begin(ctx) // want `transaction tx is neither committed nor rolled back`
	if err != nil {
		return err
	}
	if err := grow(depth).apply(ctx, tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func Ends(ctx context.Context, pool *pgxpool.Pool, depth int64) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return grow(depth).apply(ctx, tx) })
}
