package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownmigrate/helperatstart/schema"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	err := schema.Apply(os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Print(err)
	}
	<-ctx.Done()
}
