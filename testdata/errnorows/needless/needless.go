package needless

import (
	"context"
	"errors"
	"log"

	"github.com/jackc/pgx/v5"
)

func ids(ctx context.Context, conn *pgx.Conn) ([]int64, error) {
	rows, _ := conn.Query(ctx, "SELECT id FROM orders")
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

func Tolerated(ctx context.Context, conn *pgx.Conn) (int, error) {
	all, err := ids(ctx, conn)
	if err != nil && err != pgx.ErrNoRows {
		return 0, err
	}
	return len(all), nil
}

func Empty(ctx context.Context, conn *pgx.Conn) ([]int64, error) {
	all, err := ids(ctx, conn)
	if errors.Is(err, pgx.ErrNoRows) {
		return []int64{}, nil
	}
	return all, err
}

func Default(ctx context.Context, conn *pgx.Conn) ([]int64, error) {
	all, err := ids(ctx, conn)
	if errors.Is(err, pgx.ErrNoRows) { // want `never ErrNoRows`
		return []int64{1}, nil
	}
	return all, err
}

func Delete(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "DELETE FROM orders")
	if errors.Is(err, pgx.ErrNoRows) {
		log.Print("nothing to delete")
		return nil
	}
	return err
}

func First(ctx context.Context, conn *pgx.Conn) (int64, error) {
	all, err := ids(ctx, conn)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return 0, errors.ErrUnsupported
	case err != nil:
		return 0, err
	case len(all) == 0:
		return 0, errors.ErrUnsupported
	}
	return all[0], nil
}
