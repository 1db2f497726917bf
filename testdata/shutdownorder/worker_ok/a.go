package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/worker_ok/pg"
	"example.com/testdata/shutdownorder/worker_ok/work"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	w := work.New(d)
	w.Start(ctx)
	<-ctx.Done()
	w.Stop()
}
