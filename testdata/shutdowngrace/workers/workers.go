package workers

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Worker struct {
	pool  *pgxpool.Pool
	group sync.WaitGroup
}

func (w *Worker) settle(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return pgx.BeginFunc(ctx, w.pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0")
		return err
	})
}

func (w *Worker) Aborts(ctx context.Context, tick <-chan time.Time) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
		}
		if err := w.settle(ctx); err != nil { // want `w.settle runs a transaction under the context that stops the worker`
			return err
		}
	}
}

func (w *Worker) Finishes(ctx context.Context) {
	for ctx.Err() == nil {
		w.settle(context.WithoutCancel(ctx))
		w.pool.Exec(ctx, "DELETE FROM accounts WHERE balance = 0")
	}
}

func (w *Worker) Retries(ctx context.Context) error {
	for {
		if err := w.settle(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func (w *Worker) Spawns(ctx context.Context, tick <-chan time.Time) {
	for range tick {
		go w.settle(ctx) // want `this goroutine works on the database, and nothing waits for it`
		w.group.Go(func() { w.settle(ctx) })
	}
}

func (w *Worker) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	go func() { w.pool.Exec(context.Background(), "ANALYZE accounts") }() // want `nothing waits for it`
	failed := make(chan error)
	go func() { failed <- w.settle(r.Context()) }()
	<-failed
}

func every(ctx context.Context, job func(context.Context) error) {
	for ctx.Err() == nil {
		job(ctx)
	}
}

func everyDetached(ctx context.Context, job func(context.Context) error) {
	for ctx.Err() == nil {
		job(context.WithoutCancel(ctx))
	}
}

func (w *Worker) Jobs(ctx context.Context) {
	go every(ctx, w.settle) // want `the job that every is given runs a transaction under the context that stops the worker`
	go every(ctx, func(ctx context.Context) error { return w.settle(context.WithoutCancel(ctx)) })
	go everyDetached(ctx, w.settle)
	go everyDetached(ctx, func(context.Context) error { return w.settle(ctx) }) // want `the job that everyDetached is given`
}
