package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	defer pool.Close() // want `the pool is closed before wg\.Wait on line \d+`
	wg.Go(func() { log.Print(pool.Exec(ctx, "UPDATE accounts SET balance = 0")) })
	<-ctx.Done()
}
