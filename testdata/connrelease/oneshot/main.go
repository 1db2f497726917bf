package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "")
	if err != nil {
		log.Fatal(err)
	}
	switch os.Args[1] {
	case "once":
		if err := run(ctx, pool); err != nil {
			log.Fatal(err)
		}
		fmt.Println("done")
	case "closing":
		defer pool.Close()
		log.Print(beforeClose(ctx, pool))
	case "each":
		for range os.Args {
			log.Print(repeated(ctx, pool))
		}
	case "serve":
		if err := leaksOnFailure(ctx, pool); err != nil {
			log.Fatal(err)
		}
		if err := beforeServing(ctx, pool); err != nil {
			log.Fatal(err)
		}
		log.Print(http.ListenAndServe(":8080", nil))
	}
}

func run(ctx context.Context, pool *pgxpool.Pool) error { return last(ctx, pool) }

func last(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func beforeClose(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // want `is not released`
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func repeated(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // want `is not released`
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}

func leaksOnFailure(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	if err := conn.Ping(ctx); err != nil {
		return err
	}
	conn.Release()
	return nil
}

func beforeServing(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // want `is not released`
	if err != nil {
		return err
	}
	return conn.Ping(ctx)
}
