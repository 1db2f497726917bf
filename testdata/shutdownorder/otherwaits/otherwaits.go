package otherwaits

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func handler(pool *pgxpool.Pool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
}

func AllSlots(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	slots := make(chan struct{}, 4)
	for i := range 100 {
		slots <- struct{}{}
		go func() { defer func() { <-slots }(); _, _ = pool.Exec(ctx, "DELETE FROM jobs WHERE id = $1", i) }()
	}
	for range cap(slots) {
		slots <- struct{}{}
	}
}

func OnlyLimits(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close() // want `without waiting for the goroutine`
	slots := make(chan struct{}, 4)
	for i := range 100 {
		slots <- struct{}{}
		go func() { defer func() { <-slots }(); _, _ = pool.Exec(ctx, "DELETE FROM jobs WHERE id = $1", i) }()
	}
}

func Weighted(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close()
	slots := semaphore.NewWeighted(4)
	for i := range 100 {
		_ = slots.Acquire(ctx, 1)
		go func() { defer slots.Release(1); _, _ = pool.Exec(ctx, "DELETE FROM jobs WHERE id = $1", i) }()
	}
	_ = slots.Acquire(context.Background(), 4)
}

func SendsJobs(ctx context.Context, pool *pgxpool.Pool) {
	defer pool.Close() // want `without waiting for the goroutine`
	jobs := make(chan int)
	go func() {
		for id := range jobs {
			_, _ = pool.Exec(ctx, "DELETE FROM jobs WHERE id = $1", id)
		}
	}()
	jobs <- 1
}

func ContextAsDone(ctx context.Context, pool *pgxpool.Pool) error {
	server := &http.Server{Handler: handler(pool)}
	group, ctx := errgroup.WithContext(ctx)
	drained, mark := context.WithCancel(context.Background())
	defer mark()
	group.Go(server.ListenAndServe)
	group.Go(func() error { <-ctx.Done(); defer mark(); return server.Shutdown(context.Background()) })
	group.Go(func() error { <-drained.Done(); pool.Close(); return nil })
	return group.Wait()
}

func AwaitedInPlace(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	drained, mark := context.WithCancel(context.Background())
	defer mark()
	go func() { <-ctx.Done(); _ = server.Shutdown(context.Background()); mark() }()
	<-drained.Done()
	pool.Close()
}

func CancelledEarly(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	drained, mark := context.WithCancel(context.Background())
	defer mark()
	go func() { <-drained.Done(); pool.Close() }() // want `while a server that uses it still runs`
	<-ctx.Done()
	mark()
	_ = server.Shutdown(context.Background())
}
