package risks

import (
	"context"
	"errors"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/risks/far"
)

type account struct {
	name string
	tags []string
}

func ReturnsAScannedValue(ctx context.Context, pool *pgxpool.Pool) (*account, error) {
	ctx, _ = context.WithTimeout(ctx, time.Second) // ctxcancel: everyone
	var a account
	err := pool.QueryRow(ctx, "SELECT name, tags FROM accounts").Scan(&a.name, &a.tags)
	return &a, err
}

func TwoInOneScope(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) // ctxcancel: everyone
	ctx, _ = context.WithCancelCause(ctx)          // ctxcancel: everyone
	return far.Touch(ctx, pool)
}

func ReturnsATransaction(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) {
	wait, _ := context.WithTimeout(ctx, time.Second) // ctxcancel: everyone
	return pool.Begin(wait)
}

func WatchedByAHelper(ctx context.Context, stopped func()) {
	ctx, _ = context.WithTimeout(ctx, time.Hour) // ctxcancel: nobody
	far.Watch(ctx, stopped)
}

func ReturnsABody(ctx context.Context, url string) (*http.Response, error) {
	ctx, _ = context.WithTimeout(ctx, time.Minute) // ctxcancel: editor
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(request)
}

func FiredAndForgotten(ctx context.Context, pool *pgxpool.Pool) {
	ctx, _ = context.WithTimeout(ctx, time.Minute) // ctxcancel: nobody
	pool.QueryRow(ctx, "DELETE FROM sessions")
}

func NeededByAnEarlierDefer(ctx context.Context, pool *pgxpool.Pool) (err error) {
	defer func() { err = errors.Join(err, far.Touch(ctx, pool)) }()
	ctx, _ = context.WithTimeout(ctx, time.Minute) // ctxcancel: nobody
	return far.Touch(ctx, pool)
}

func KeepsSignalsAway(ctx context.Context) {
	ctx, _ = signal.NotifyContext(ctx, os.Interrupt) // ctxcancel: editor
	<-ctx.Done()
}

func JumpedOver(ctx context.Context, pool *pgxpool.Pool, patient bool) error {
	if patient {
		goto work
	}
	ctx, _ = context.WithTimeout(ctx, time.Minute) // ctxcancel: nobody
work:
	return far.Touch(ctx, pool)
}

func DroppedContext(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return errors.Join(ctx.Err(), pool.Ping(context.Background())) // ctxdropped: editor
}

func DroppedAfterCancel(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	err := pool.Ping(ctx)
	cancel()
	return errors.Join(err, pool.Ping(context.Background())) // ctxdropped: nobody
}

func OptionalRequest(r *http.Request, pool *pgxpool.Pool) error {
	who := "cron"
	if r != nil {
		who = r.RemoteAddr
	}
	_, err := pool.Exec(context.Background(), "SELECT $1::text", who) // ctxdropped: silent
	return err
}
