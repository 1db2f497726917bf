package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"sync"
	"syscall"

	"example.com/testdata/shutdownorder/srvandworker_ok/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	s := &http.Server{Handler: d}
	go s.ListenAndServe()
	var wg sync.WaitGroup
	wg.Go(func() { d.Loop(ctx) })
	<-ctx.Done()
	s.Shutdown(context.Background())
	wg.Wait()
}
