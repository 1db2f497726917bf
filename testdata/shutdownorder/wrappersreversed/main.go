package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/wrappersreversed/server"
	"example.com/testdata/shutdownorder/wrappersreversed/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	s, err := store.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	api := server.New(s)
	api.Start()
	<-ctx.Done()
	s.Close() // want `the pool is closed before api\.Stop on line \d+`
	err = api.Stop(context.Background())
	if err != nil {
		log.Print(err)
	}
}
