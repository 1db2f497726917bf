package stepbystep

import (
	"context"
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func handler(pool *pgxpool.Pool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
}

func withTimeout(step func()) {
	done := make(chan struct{})
	go func() { defer close(done); step() }()
	select {
	case <-done:
	case <-time.After(time.Minute):
		log.Fatal("timeout")
	}
}

func together(steps ...func()) {
	var all sync.WaitGroup
	for _, step := range steps {
		all.Go(step)
	}
	all.Wait()
}

func inTurn(steps ...func()) {
	for _, step := range steps {
		withTimeout(step)
	}
}

func detached(step func()) { go step() }

func drain(server *http.Server) { withTimeout(func() { _ = server.Shutdown(context.Background()) }) }

func Helper(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	withTimeout(func() { _ = server.Shutdown(context.Background()) })
	withTimeout(pool.Close)
}

func Wrapped(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	drain(server)
	pool.Close()
}

func Reversed(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	withTimeout(pool.Close) // want `does not wait for the server to drain`
	withTimeout(func() { _ = server.Shutdown(context.Background()) })
}

func NotAwaited(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	detached(func() { _ = server.Shutdown(context.Background()) })
	withTimeout(pool.Close) // want `does not wait for the server to drain`
}

func InTurn(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	inTurn(func() { _ = server.Shutdown(context.Background()) }, pool.Close)
}

func Table(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	steps := []struct {
		name string
		run  func(context.Context) error
	}{{"http", server.Shutdown}, {"db", func(context.Context) error { pool.Close(); return nil }}}
	for _, step := range steps {
		done := make(chan error, 1)
		go func() { done <- step.run(context.Background()) }()
		select {
		case err := <-done:
			log.Print(step.name, err)
		case <-time.After(time.Minute):
			log.Fatal("timeout")
		}
	}
}

func Loop(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	for _, step := range []func(){func() { _ = server.Shutdown(context.Background()) }, pool.Close} {
		done := make(chan struct{})
		go func() { step(); close(done) }()
		<-done
	}
}

func Phases(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	together(func() { _ = server.Shutdown(context.Background()) })
	together(pool.Close, func() { log.Print("flush") })
}

func PhasesInLoop(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	for _, phase := range [][]func(){{func() { _ = server.Shutdown(context.Background()) }}, {pool.Close}} {
		together(phase...)
	}
}

func PhasesByLiteral(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	phase := func(steps ...func()) {
		var all sync.WaitGroup
		for _, step := range steps {
			all.Go(step)
		}
		all.Wait()
	}
	phase(func() { _ = server.Shutdown(context.Background()) })
	phase(pool.Close, func() { log.Print("flush") })
}

func OnePhase(ctx context.Context, pool *pgxpool.Pool) {
	server := &http.Server{Handler: handler(pool)}
	go server.ListenAndServe()
	<-ctx.Done()
	together(func() { _ = server.Shutdown(context.Background()) }, func() { pool.Close() }) // want `does not wait for the server to drain`
}
