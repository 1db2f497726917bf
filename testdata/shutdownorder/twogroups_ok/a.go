package main

import (
	"context"
	"log"
	"os/signal"
	"sync"
	"syscall"

	"example.com/testdata/shutdownorder/twogroups_ok/pg"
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
	a.Wait()
	d.Close()
	b.Wait()
}
