package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/afterfunc_bad/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	srv := &http.Server{Handler: d}
	go srv.ListenAndServe()
	context.AfterFunc(ctx, func() { d.Close() }) // want `the pool is closed while a server that uses it still runs`
	<-ctx.Done()
	srv.Shutdown(context.Background())
}
