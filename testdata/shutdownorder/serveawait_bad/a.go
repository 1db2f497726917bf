package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"sync"
	"syscall"

	"example.com/testdata/shutdownorder/serveawait_bad/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close() // want `the pool is closed as soon as Shutdown starts`
	s := &http.Server{Handler: d}
	var wg sync.WaitGroup
	wg.Go(func() { s.ListenAndServe() })
	<-ctx.Done()
	go s.Shutdown(context.Background())
	wg.Wait()
}
