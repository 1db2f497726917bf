package subtle

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

func TestedButAnotherReturned(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if rows.Err() != nil {
		return err
	}
	return nil
}

func TestedAndAskedAgain(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts")
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if rows.Err() != nil {
		return rows.Err()
	}
	return nil
}

var errNotFound = errors.New("not found")

func TakenForNotFound(ctx context.Context, pool *pgxpool.Pool) (id int64, err error) {
	rows, _ := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	defer rows.Close()
	if !rows.Next() {
		return 0, errNotFound
	}
	return id, rows.Scan(&id)
}

func NotFoundAfterErr(ctx context.Context, pool *pgxpool.Pool) (id int64, err error) {
	rows, _ := pool.Query(ctx, "SELECT id FROM accounts")
	defer rows.Close()
	if !rows.Next() {
		if err := rows.Err(); err != nil {
			return 0, err
		}
		return 0, errNotFound
	}
	return id, rows.Scan(&id)
}

func AssignedAndOverwritten(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	err = rows.Err()
	_, err = pool.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func CheckedOnOnePath(ctx context.Context, pool *pgxpool.Pool, quiet bool) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return err
	}
	for rows.Next() {
	}
	if quiet {
		return nil
	}
	return rows.Err()
}

func InGoroutine(ctx context.Context, pool *pgxpool.Pool, out chan<- int) error {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `the rows are read in a loop and nothing asks their Err`
	if err != nil {
		return err
	}
	go func() {
		for rows.Next() {
			out <- 1
		}
	}()
	return nil
}

func ReturnsTheWrongVariable(ctx context.Context, pool *pgxpool.Pool) (int, error) {
	rows, err := pool.Query(ctx, "SELECT id FROM accounts") // want `once Next returns false, the Err of the rows is not reported before the return on line \d+`
	if err != nil {
		return 0, err
	}
	n := 0
	for rows.Next() {
		n++
	}
	if rows.Err() != nil {
		return 0, err
	}
	return n, nil
}
