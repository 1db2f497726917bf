package parallel

import (
	"context"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func serverOf(pool *pgxpool.Pool) *http.Server {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
	return &http.Server{Handler: mux}
}

func together(closers ...func()) {
	var all sync.WaitGroup
	for _, closer := range closers {
		all.Go(closer)
	}
	all.Wait()
}

func inTurn(closers ...func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for _, closer := range closers {
			closer()
		}
	}()
	<-done
}

func TwoGoroutines(ctx context.Context, pool *pgxpool.Pool) {
	server := serverOf(pool)
	go func() { _ = server.ListenAndServe() }()
	<-ctx.Done()
	var all sync.WaitGroup
	all.Go(func() { _ = server.Shutdown(ctx) })
	all.Go(func() { pool.Close() }) // want `in a goroutine that does not wait for the server to drain`
	all.Wait()
}

func ListTogether(ctx context.Context, pool *pgxpool.Pool) {
	server := serverOf(pool)
	go func() { _ = server.ListenAndServe() }()
	<-ctx.Done()
	together(func() { _ = server.Shutdown(ctx) }, pool.Close) // want `in a goroutine that does not wait for the server to drain`
}

func ListInTurn(ctx context.Context, pool *pgxpool.Pool) {
	server := serverOf(pool)
	go func() { _ = server.ListenAndServe() }()
	<-ctx.Done()
	inTurn(func() { _ = server.Shutdown(ctx) }, pool.Close)
}

func OneCloserOrders(ctx context.Context, pool *pgxpool.Pool) {
	server := serverOf(pool)
	go func() { _ = server.ListenAndServe() }()
	<-ctx.Done()
	together(func() { _ = server.Shutdown(ctx); pool.Close() }, func() { log.Print("stopping") })
}

func BoundedClose(ctx context.Context, pool *pgxpool.Pool) {
	server := serverOf(pool)
	go func() { _ = server.ListenAndServe() }()
	<-ctx.Done()
	_ = server.Shutdown(ctx)
	done := make(chan struct{})
	go func() { pool.Close(); close(done) }()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

func OnSignal(ctx context.Context, pool *pgxpool.Pool) {
	var crew sync.WaitGroup
	crew.Go(func() { _, _ = pool.Exec(ctx, "DELETE FROM jobs") })
	stop := make(chan os.Signal, 1)
	go func() {
		<-stop
		pool.Close() // want `without waiting for the goroutine`
	}()
	crew.Wait()
}

func AfterItsWorkers(ctx context.Context, pool *pgxpool.Pool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		<-ctx.Done()
		pool.Close()
	}()
	var crew sync.WaitGroup
	crew.Go(func() { _, _ = pool.Exec(ctx, "DELETE FROM jobs") })
	crew.Wait()
}
