package channels

import (
	"context"
	"log"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

type sweeper struct {
	pool *pgxpool.Pool
	done chan struct{}
}

func (s *sweeper) start(ctx context.Context) {
	go func() {
		defer close(s.done)
		work(ctx, s.pool)
	}()
}

func (s *sweeper) wait() { <-s.done }

type relay struct {
	pool *pgxpool.Pool
	done chan struct{}
}

func (r *relay) start(ctx context.Context) {
	go func() {
		defer close(r.done)
		work(ctx, r.pool)
	}()
}

func (r *relay) wait() { <-r.done }

func work(ctx context.Context, pool *pgxpool.Pool) { _, _ = pool.Exec(ctx, "DELETE FROM jobs") }

func OneOfTwo(ctx context.Context, pool *pgxpool.Pool) {
	s, r := &sweeper{pool, make(chan struct{})}, &relay{pool, make(chan struct{})}
	s.start(ctx)
	r.start(ctx)
	r.wait()
	pool.Close() // want `without waiting for the goroutine`
}

func Both(ctx context.Context, pool *pgxpool.Pool) {
	s, r := &sweeper{pool, make(chan struct{})}, &relay{pool, make(chan struct{})}
	s.start(ctx)
	r.start(ctx)
	r.wait()
	s.wait()
	pool.Close()
}

func GroupOnly(ctx context.Context, pool *pgxpool.Pool) {
	s := &sweeper{pool, make(chan struct{})}
	s.start(ctx)
	var crew sync.WaitGroup
	crew.Go(func() { work(ctx, pool) })
	crew.Wait()
	pool.Close() // want `without waiting for the goroutine`
}

func ChannelOnly(ctx context.Context, pool *pgxpool.Pool) {
	var crew sync.WaitGroup
	crew.Go(func() { work(ctx, pool) })
	done := make(chan struct{})
	go func() { work(ctx, pool); close(done) }()
	<-done
	pool.Close() // want `without waiting for the goroutine`
}

func ByItsOwnName(ctx context.Context, pool *pgxpool.Pool) {
	done := make(chan struct{})
	(&sweeper{pool, done}).start(ctx)
	<-done
	pool.Close()
}

func Relayed(ctx context.Context, pool *pgxpool.Pool) {
	var crew sync.WaitGroup
	crew.Go(func() { work(ctx, pool) })
	done := make(chan struct{})
	go func() { crew.Wait(); close(done) }()
	select {
	case <-done:
	case <-time.After(time.Minute):
	}
	pool.Close()
}

func RelayedByHelper(ctx context.Context, pool *pgxpool.Pool) {
	var crew sync.WaitGroup
	crew.Go(func() { work(ctx, pool) })
	<-ended(&crew)
	pool.Close()
}

func AwaitedInGroup(ctx context.Context, pool *pgxpool.Pool) {
	s := &sweeper{pool, make(chan struct{})}
	s.start(ctx)
	var stopping sync.WaitGroup
	stopping.Go(s.wait)
	stopping.Wait()
	pool.Close()
}

func OnlyPings(ctx context.Context, pool *pgxpool.Pool) {
	go func() {
		for range time.Tick(time.Minute) {
			log.Print(pool.Ping(ctx), pool.Stat().TotalConns())
		}
	}()
	<-ctx.Done()
	pool.Close()
}

func ended(crew *sync.WaitGroup) <-chan struct{} {
	done := make(chan struct{})
	go func() { crew.Wait(); close(done) }()
	return done
}
