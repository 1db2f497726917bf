package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/poolping/methodcalled/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	s, err := store.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	err = s.Ready(ctx)
	if err != nil {
		log.Fatal(err)
	}
	<-ctx.Done()
}
