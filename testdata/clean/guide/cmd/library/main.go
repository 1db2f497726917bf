package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/testdata/clean/guide/api"
	"example.com/testdata/clean/guide/config"
	"example.com/testdata/clean/guide/postgres"
	"example.com/testdata/clean/guide/repository"
)

func main() {
	settings, err := config.Load()
	if err != nil {
		log.Fatalf("configuration: %v", err)
	}
	pool, err := postgres.NewPool(settings.DB)
	if err != nil {
		log.Fatalf("database: %v", err)
	}
	defer pool.Close()

	router := api.NewRouter(repository.NewBooks(pool), repository.NewLoans(pool))
	server := &http.Server{Addr: settings.Addr, Handler: router, ReadHeaderTimeout: 5 * time.Second}
	go func() {
		err := server.ListenAndServe()
		if !errors.Is(err, http.ErrServerClosed) {
			log.Fatalf("serve: %v", err)
		}
	}()

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	log.Printf("stopping on %v", <-signals)

	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		log.Printf("drain: %v", err)
	}
}
