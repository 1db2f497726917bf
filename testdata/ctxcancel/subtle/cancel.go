package subtle

import (
	"context"
	"iter"
	"log"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func OverwrittenOnOneBranch(ctx context.Context, pool *pgxpool.Pool, limit time.Duration) error {
	ctx, cancel := context.WithCancel(ctx) // want `cancel func cancel is not called before the return on line \d+`
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit)
	}
	defer cancel()
	return pool.Ping(ctx)
}

type runner struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func newRunner(ctx context.Context) *runner {
	ctx, cancel := context.WithCancel(ctx)
	return &runner{ctx, cancel}
}

func (r *runner) do(task func(context.Context) error) error {
	err := task(r.ctx)
	if err != nil {
		r.cancel()
	}
	return err
}

func CancelsItselfOnFailure(ctx context.Context, pool *pgxpool.Pool) error {
	return newRunner(ctx).do(pool.Ping)
}

type service struct{ runner *runner }

func background() *runner {
	ctx, cancel := context.WithCancel(context.Background())
	return &runner{ctx, cancel}
}

func newService() *service { return &service{background()} }

func DeepInsideAService() { log.Print(newService().runner.ctx.Err()) }

func newScope(ctx context.Context) *service { return &service{newRunner(ctx)} }

func DeepInsideAScope(ctx context.Context) {
	log.Print(newScope(ctx).runner.ctx.Err()) // want `the cancel func is not called before the function ends on line \d+`
}

func ticks(ctx context.Context) iter.Seq[int] {
	ctx, cancel := context.WithCancel(ctx)
	return func(yield func(int) bool) {
		defer cancel()
		for i := 0; ctx.Err() == nil && yield(i); i++ {
		}
	}
}

func logged(seq iter.Seq[int]) iter.Seq[int] { return func(yield func(int) bool) { seq(yield) } }

func InsideAnIterator(ctx context.Context) iter.Seq[int] { return logged(ticks(ctx)) }
