package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/metrics_ok/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	a := &http.Server{Handler: d}
	go a.ListenAndServe()
	go http.ListenAndServe(":9", http.NotFoundHandler())
	<-ctx.Done()
	a.Shutdown(context.Background())
}
