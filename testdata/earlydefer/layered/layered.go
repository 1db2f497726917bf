package layered

import (
	"context"

	"example.com/testdata/layers/port"
)

func BeforeTheCheck(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	defer work.Rollback(ctx) // want `this defer comes before the error of db.Begin is checked`
	if err != nil {
		return err
	}
	return work.Commit(ctx)
}

func AfterTheCheck(ctx context.Context, db port.Database) error {
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	defer work.Rollback(ctx)
	return work.Commit(ctx)
}
