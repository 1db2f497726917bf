// Package bare tests errors that have no wrapping left.
package bare

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

func canceled(err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	return err
}

func listed(err error) error {
	for _, sentinel := range []error{context.DeadlineExceeded, pgx.ErrNoRows} {
		if errors.Is(err, sentinel) {
			return sentinel
		}
	}
	return err
}

func ended(ctx context.Context, err error) error {
	if errors.Is(err, context.Canceled) || pgconn.Timeout(err) {
		return ctx.Err()
	}
	return err
}

func server(err error) error {
	var pgErr *pgconn.PgError
	if errors.As(err, &pgErr) {
		return pgErr
	}
	return err
}

func Ended(ctx context.Context, row pgx.Row) []bool {
	return []bool{
		canceled(row.Scan()) == context.Canceled,
		listed(row.Scan()) == context.DeadlineExceeded,
		ended(ctx, row.Scan()) == context.DeadlineExceeded,
	}
}

func Missed(row pgx.Row) int {
	switch canceled(row.Scan()) {
	case context.DeadlineExceeded: // want `pgx may wrap context.DeadlineExceeded`
		return 1
	}
	switch fmt.Errorf("get: %w", canceled(row.Scan())) {
	case context.Canceled: // want `pgx may wrap context.Canceled`
		return 2
	}
	return 0
}

func Refused(row pgx.Row, result *pgconn.Result) bool {
	_, first := server(row.Scan()).(*pgconn.PgError)
	_, second := result.Err.(*pgconn.PgError)
	return first || second
}

func Texts(row pgx.Row) int {
	err := row.Scan()
	if strings.Contains(err.Error(), "duplicate key") { // want `matched by its text`
		return 1
	}
	if strings.Contains(err.Error(), "foreign key") {
		return 2
	}
	if err = row.Scan(); strings.Contains(err.Error(), "deadlock") { // want `matched by its text`
		return 3
	}
	return 0
}
