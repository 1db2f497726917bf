package risks

import (
	"context"
	"log"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func UsedInARegion(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx) // connrelease: everyone
	if err != nil {
		return err
	}
	trace.WithRegion(ctx, "ping", func() { log.Print(conn.Ping(ctx)) })
	return nil
}

func UsedOnce(ctx context.Context, pool *pgxpool.Pool, once *sync.Once) error {
	conn, err := pool.Acquire(ctx) // connrelease: everyone
	if err != nil {
		return err
	}
	once.Do(func() { log.Print(conn.Ping(ctx)) })
	return nil
}

func PassedThroughLabels(ctx context.Context, pool *pgxpool.Pool) {
	ctx, _ = context.WithTimeout(ctx, time.Second) // ctxcancel: everyone
	pprof.Do(ctx, pprof.Labels(), func(ctx context.Context) { log.Print(pool.Ping(ctx)) })
}

func KeptThroughLabels(ctx context.Context, pool *pgxpool.Pool) {
	ctx, _ = context.WithTimeout(ctx, time.Second) // ctxcancel: nobody
	pprof.Do(ctx, pprof.Labels(), func(ctx context.Context) { go pool.Ping(ctx) })
}
