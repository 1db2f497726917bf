package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownmigrate/helperatstop/schema"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
	err := schema.Apply(os.Getenv("DATABASE_URL")) // want
	if err != nil {
		log.Print(err)
	}
}
