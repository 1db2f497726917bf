package exits

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Last(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	<-stop
	os.Exit(0) // want `ends the process, so the deferred Close of the pool never runs`
}

func InGoroutine(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	go func() {
		<-stop
		os.Exit(0) // want `ends the process, so the deferred Close of the pool never runs`
	}()
	<-ctx.Done()
}

func InHelper(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	await(stop) // want `ends the process, so the deferred Close of the pool never runs`
}

func WithStatus(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	os.Exit(run(ctx, pool)) // want `ends the process, so the deferred Close of the pool never runs`
}

func ClosesFirst(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	pool.Close()
	os.Exit(0)
}

func GoroutineClosesFirst(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	go func() {
		<-stop
		pool.Close()
		os.Exit(0)
	}()
	<-ctx.Done()
}

func Fails(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	if pool.Ping(ctx) != nil {
		os.Exit(1)
	}
}

func OnlyOnFailure(ctx context.Context, stop chan os.Signal) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	if status := run(ctx, pool); status != 0 {
		os.Exit(status)
	}
}

func DeferredAfterIt(ctx context.Context) {
	if len(os.Args) > 1 {
		os.Exit(0)
	}
	defer os.Exit(0)
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
}

func await(stop chan os.Signal) {
	<-stop
	os.Exit(0)
}

func run(ctx context.Context, pool *pgxpool.Pool) int {
	if pool.Ping(ctx) != nil {
		return 1
	}
	return 0
}
