package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/twoservers_ok/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	a, b := &http.Server{Handler: d}, &http.Server{Handler: d}
	go a.ListenAndServe()
	go b.ListenAndServe()
	<-ctx.Done()
	a.Shutdown(context.Background())
	b.Shutdown(context.Background())
}
