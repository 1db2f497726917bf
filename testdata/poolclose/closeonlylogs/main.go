package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/poolclose/closeonlylogs/app"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	a, err := app.New(ctx, os.Getenv("DATABASE_URL")) // want `the pool from app\.New is never closed`
	if err != nil {
		log.Fatal(err)
	}
	defer a.Shutdown()
	<-ctx.Done()
}
