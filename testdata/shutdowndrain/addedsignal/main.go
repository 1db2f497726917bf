package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
)

var signals = []os.Signal{os.Interrupt}

type platform struct{}

func (platform) addSignals() { signals = append(signals, syscall.SIGTERM) }

func main() {
	pool, _ := pgxpool.New(context.Background(), "")
	defer pool.Close()
	server := &http.Server{}
	go server.ListenAndServe()
	quit := make(chan os.Signal, 1)
	platform{}.addSignals()
	signal.Notify(quit, signals...)
	<-quit
	server.Shutdown(context.Background())
}
