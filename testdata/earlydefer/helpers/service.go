package helpers

import (
	"context"

	"example.com/testdata/earlydefer/helpers/check"
	"example.com/testdata/earlydefer/helpers/store"
)

func OwnInterface(ctx context.Context, db store.Beginner) error {
	tx, err := db.Begin(ctx)
	defer tx.Rollback(ctx) // want `this defer comes before the error of db\.Begin is checked`
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func OwnConstructor(ctx context.Context, dsn string) error {
	pool, err := store.Open(ctx, dsn)
	defer pool.Close() // want `this defer comes before the error of store\.Open is checked`
	if err != nil {
		return err
	}
	return pool.Ping(ctx)
}

func CheckedByHelper(ctx context.Context, dsn string) error {
	pool, err := store.Open(ctx, dsn)
	check.Must(err)
	defer pool.Close()
	return pool.Ping(ctx)
}
