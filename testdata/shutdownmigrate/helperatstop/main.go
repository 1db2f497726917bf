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
	err := schema.Apply(os.Getenv("DATABASE_URL")) // want `schema\.Apply migrates the schema after the stop signal`
	if err != nil {
		log.Print(err)
	}
}
