package gated

import (
	"context"
	"log"
	"net/http"
	"sync/atomic"

	"github.com/golang-migrate/migrate/v4"
	"github.com/jackc/pgx/v5/pgxpool"
)

func handler(pool *pgxpool.Pool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
}

type gate struct{ open atomic.Bool }

func (g *gate) lift() { g.open.Store(true) }

func Flag(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var ready atomic.Bool
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ready.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	log.Print(m.Up())
	ready.Store(true)
	<-ctx.Done()
}

func InGoroutine(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var ready atomic.Bool
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ready.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	go func() { log.Print(m.Up()); ready.Store(true) }()
	<-ctx.Done()
}

func Setter(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	g := &gate{}
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !g.open.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	log.Print(m.Up())
	g.lift()
	<-ctx.Done()
}

func Channel(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	migrated := make(chan struct{})
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if <-migrated; r.Context().Err() != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	log.Print(m.Up())
	close(migrated)
	<-ctx.Done()
}

func SetTooEarly(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var ready atomic.Bool
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ready.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	ready.Store(true)
	log.Print(m.Up()) // want `after the start of the server`
	<-ctx.Done()
}

func SetAtShutdown(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var draining atomic.Bool
	next := handler(pool)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if draining.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})}
	go server.ListenAndServe()
	log.Print(m.Up()) // want `after the start of the server`
	<-ctx.Done()
	draining.Store(true)
	pool.Close()
}
