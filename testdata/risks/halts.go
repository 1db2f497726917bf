package risks

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type alerts struct{ raised int }

// Fatal only names a level.
func (a *alerts) Fatal(error) { a.raised++ }

func die(err error) {
	log.Print(err)
	os.Exit(1)
}

var atExit []func()

func onExit(hook func()) { atExit = append(atExit, hook) }

func PoolAfterAFatalThatReturns(ctx context.Context, dsn string, a *alerts) {
	var err error
	shared, err = pgxpool.New(ctx, dsn) // poolnew: nobody
	if err != nil {
		a.Fatal(err)
	}
}

func PoolAfterAHelperThatExits(ctx context.Context, dsn string) {
	var err error
	shared, err = pgxpool.New(ctx, dsn) // poolnew: everyone
	if err != nil {
		die(err)
	}
}

var PoolInAVariable = func(ctx context.Context, dsn string) {
	var err error
	shared, err = pgxpool.New(ctx, dsn) // poolnew: everyone
	if err != nil {
		log.Fatal(err)
	}
}

// A deferred Release would be called on nil.
func ConnAfterAFatalThatReturns(ctx context.Context, pool *pgxpool.Pool, a *alerts) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		a.Fatal(err)
	}
	if conn != nil {
		log.Print(conn.Ping(ctx))
	}
}

func ConnAfterAHookThatExits(ctx context.Context, pool *pgxpool.Pool) {
	conn, err := pool.Acquire(ctx) // connrelease: nobody
	if err != nil {
		onExit(func() { os.Exit(1) })
	}
	if conn != nil {
		log.Print(conn.Ping(ctx))
	}
}

func ConnAfterAHelperThatExits(ctx context.Context, pool *pgxpool.Pool) {
	conn, err := pool.Acquire(ctx) // connrelease: everyone
	if err != nil {
		die(err)
	}
	log.Print(conn.Ping(ctx))
}
