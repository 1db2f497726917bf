package subtle

import (
	"context"
	"net/http"
	"sync"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

func touch(ctx context.Context, conn *pgx.Conn) {
	_, _ = conn.Exec(ctx, "UPDATE accounts SET balance = 0")
}

func TwoGoStatements(ctx context.Context, conn *pgx.Conn) {
	go touch(ctx, conn) // want `this goroutine uses a connection while line \d+ uses it too`
	go touch(ctx, conn)
}

func WaitsEveryPass(ctx context.Context, conn *pgx.Conn, n int) {
	for range n {
		var wg sync.WaitGroup
		wg.Go(func() { touch(ctx, conn) })
		wg.Wait()
	}
}

func OneAtATime(ctx context.Context, conn *pgx.Conn, n int) error {
	var g errgroup.Group
	g.SetLimit(1)
	for range n {
		g.Go(func() error { return conn.Ping(ctx) })
	}
	return g.Wait()
}

func FourAtATime(ctx context.Context, conn *pgx.Conn, n int) error {
	var g errgroup.Group
	g.SetLimit(4)
	for range n {
		g.Go(func() error { return conn.Ping(ctx) }) // want `this goroutine uses a connection while the next pass of the loop starts another`
	}
	return g.Wait()
}

func EachItsOwn(ctx context.Context, conns []*pgx.Conn) {
	for _, conn := range conns {
		go touch(ctx, conn)
	}
}

func Captured(conn *pgx.Conn) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		touch(r.Context(), conn) // want `touch uses the connection`
	}
}
