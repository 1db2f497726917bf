package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server := &http.Server{}
	go server.ListenAndServe()
	<-ctx.Done()
	server.Shutdown(ctx)
}
