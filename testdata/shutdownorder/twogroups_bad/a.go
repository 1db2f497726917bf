package main

import (
	"context"
	"log"
	"os/signal"
	"sync"
	"syscall"

	"example.com/testdata/shutdownorder/twogroups_bad/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	var a, b sync.WaitGroup
	a.Go(func() { d.Loop(ctx) })
	b.Go(func() { <-ctx.Done() })
	<-ctx.Done()
	b.Wait()
	d.Close() // want `the pool is closed before a\.Wait on line \d+`
	a.Wait()
}
