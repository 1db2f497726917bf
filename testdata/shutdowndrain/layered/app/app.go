// Package app imports neither the server nor the worker.
package app

import (
	"context"
	"log"
	"os"
	"sync"
)

type App struct {
	Server interface {
		Listen() error
		Leave(context.Context) error
	}
	Worker interface{ Work(context.Context) }
}

func (a *App) Serve(ctx context.Context) error {
	go func() {
		if err := a.Server.Listen(); err != nil {
			log.Fatal(err) // want `exits on http.ErrServerClosed`
		}
	}()
	<-ctx.Done()
	return a.Server.Leave(ctx) // want `a.Server.Leave is given a context that is already done`
}

func (a *App) Work(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { a.Worker.Work(ctx) })
	<-quit
	group.Wait() // want `before line`
	cancel()
}
