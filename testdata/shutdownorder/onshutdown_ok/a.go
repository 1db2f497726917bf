package main

import (
	"context"
	"log"
	"net/http"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/onshutdown_ok/pg"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	srv := &http.Server{Handler: d}
	defer d.Close()
	go srv.ListenAndServe()
	<-ctx.Done()
	srv.Shutdown(context.Background())
}
