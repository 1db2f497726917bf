package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/wrappersordered/server"
	"example.com/testdata/shutdownorder/wrappersordered/store"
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
	err = api.Stop(context.Background())
	if err != nil {
		log.Print(err)
	}
	s.Close()
}
