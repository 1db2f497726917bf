package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/poolping/methoduncalled/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	s, err := store.Open(ctx, os.Getenv("DATABASE_URL")) // want `the pool from store\.Open is never pinged at start-up`
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	<-ctx.Done()
}
