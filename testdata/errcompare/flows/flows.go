package flows

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	pgconnv4 "github.com/jackc/pgconn"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/errcompare/flows/apperr"
)

type opError struct{ cause error }

func (e *opError) Error() string { return e.cause.Error() }
func (e *opError) Unwrap() error { return e.cause }

func retry(try func() error) error { return try() }

func even(ctx context.Context, pool *pgxpool.Pool, n int) error {
	if n == 0 {
		return nil
	}
	return odd(ctx, pool, n-1)
}

func odd(ctx context.Context, pool *pgxpool.Pool, n int) error {
	if n == 0 {
		return pool.Ping(ctx)
	}
	return even(ctx, pool, n-1)
}

func deferred(ctx context.Context, tx pgx.Tx) (err error) {
	defer func() { err = errors.Join(err, tx.Rollback(ctx)) }()
	return nil
}

func typed(ctx context.Context, pool *pgxpool.Pool) error { return &opError{pool.Ping(ctx)} }

func Followed(ctx context.Context, pool *pgxpool.Pool, tx pgx.Tx) []bool {
	return []bool{
		even(ctx, pool, 2) != context.Canceled,                            // want `may wrap context.Canceled`
		deferred(ctx, tx) == context.Canceled,                             // want `may wrap`
		typed(ctx, pool) == context.Canceled,                              // want `may wrap`
		apperr.Wrap(pool.Ping(ctx), "ping") == context.Canceled,           // want `may wrap`
		retry(func() error { return pool.Ping(ctx) }) == context.Canceled, // want `may wrap`
		retry(ctx.Err) == context.Canceled,
		apperr.Wrap(ctx.Err(), "wait") == context.Canceled,
	}
}

func KnownToBeNil(ctx context.Context, pool *pgxpool.Pool, wait bool) bool {
	err := pool.Ping(ctx)
	if err != nil {
		return false
	}
	if wait {
		err = ctx.Err()
	}
	return err == context.Canceled
}

func OneSwitch(ctx context.Context, pool *pgxpool.Pool) bool {
	switch pool.Ping(ctx) {
	case context.Canceled: // want `may wrap`
	case context.DeadlineExceeded:
	default:
		return false
	}
	return true
}

var refused = regexp.MustCompile("refused")

func Texts(ctx context.Context, pool *pgxpool.Pool, logged string) []bool {
	ping := func() error { return fmt.Errorf("ping: %v", pool.Ping(ctx)) }
	err := ping()
	lower := strings.ToLower(err.Error())
	return []bool{
		strings.HasSuffix(lower, "timeout"), // want `by its text`
		refused.MatchString(ping().Error()), // want `by its text`
		fmt.Sprint(ping()) == "closed pool", // want `by its text`
		err.Error() != "",
		strings.Contains(logged, err.Error()),
	}
}

func Unknown(err error) bool {
	_, ok := err.(*pgconn.PgError) // want `assertion`
	return ok || err == context.Canceled || strings.Contains(err.Error(), "duplicate")
}

func timedOut(err error) bool {
	return err == context.DeadlineExceeded // want `may wrap context.DeadlineExceeded`
}

func Known(ctx context.Context, pool *pgxpool.Pool) bool { return timedOut(pool.Ping(ctx)) }

func ByHand(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if _, ok := err.(*pgconn.PgError); ok {
			return true
		}
	}
	return false
}

func FastPath(ctx context.Context, pool *pgxpool.Pool) bool {
	err := pool.Ping(ctx)
	return err == context.Canceled || errors.Is(err, context.Canceled)
}

func LeftToPgxversion(ctx context.Context, pool *pgxpool.Pool) bool {
	_, ok := pool.Ping(ctx).(*pgconnv4.PgError)
	return ok
}
