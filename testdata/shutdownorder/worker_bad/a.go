package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/worker_bad/pg"
	"example.com/testdata/shutdownorder/worker_bad/work"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close() // want `the pool is closed without waiting for the goroutine that line \d+ starts`
	w := work.New(d)
	w.Start(ctx)
	<-ctx.Done()
	w.Stop()
}
