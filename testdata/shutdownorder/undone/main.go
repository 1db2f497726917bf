package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

func open(ctx context.Context) (*pgxpool.Pool, func(), error) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return nil, nil, err
	}
	cleanup := func() { pool.Close() }
	if _, err := pool.Exec(ctx, "SELECT 1"); err != nil {
		cleanup()
		return nil, nil, err
	}
	return pool, cleanup, nil
}

func mustOpen(ctx context.Context) *pgxpool.Pool {
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if _, err := pool.Exec(ctx, "SELECT 1"); err != nil {
		pool.Close()
		log.Fatal(err)
	}
	migrate(ctx, pool)
	return pool
}

func migrate(ctx context.Context, pool *pgxpool.Pool) {
	if _, err := pool.Exec(ctx, "CREATE TABLE orders ()"); err != nil {
		pool.Close()
		panic(err)
	}
}

func serve(ctx context.Context) error {
	pool, cleanup, err := open(ctx)
	if err != nil {
		return err
	}
	defer cleanup()
	server := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { pool.Exec(r.Context(), "SELECT 1") })}
	go server.ListenAndServe()
	<-ctx.Done()
	return server.Shutdown(context.Background())
}

func work(ctx context.Context) error {
	pool := mustOpen(ctx)
	defer pool.Close()
	var workers sync.WaitGroup
	workers.Add(1)
	go func() {
		defer workers.Done()
		pool.Exec(ctx, "SELECT 1")
	}()
	workers.Wait()
	return nil
}

func main() {
	log.Print(errors.Join(serve(context.Background()), work(context.Background())))
}
