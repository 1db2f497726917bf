package flush

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Run(ctx context.Context, pool *pgxpool.Pool, queue <-chan int) {
	for {
		id, ok := <-queue
		if !ok {
			pool.Exec(context.Background(), "UPDATE queues SET flushed = true")
			return
		}
		pool.Exec(context.Background(), "INSERT INTO jobs VALUES ($1)", id) // want `background context`
	}
}

func Tied(ctx context.Context, pool *pgxpool.Pool) {
	own, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	pool.Exec(own, "SELECT 1")
}
