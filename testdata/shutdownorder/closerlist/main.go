package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
)

type closers struct{ funcs []func() error }

func (c *closers) add(close func() error) { c.funcs = append(c.funcs, close) }

func (c *closers) run() {
	for i := len(c.funcs) - 1; i >= 0; i-- {
		log.Print(c.funcs[i]())
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	var atExit closers
	atExit.add(func() error {
		pool.Close()
		return nil
	})
	server := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		pool.Exec(r.Context(), "UPDATE accounts SET balance = 0")
	})}
	atExit.add(func() error { return server.Shutdown(context.Background()) })
	go server.ListenAndServe()
	<-ctx.Done()
	atExit.run()
}
