package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"

	"example.com/testdata/shutdownorder/donefield_ok/pg"
)

type W struct {
	d          *pg.DB
	quit, done chan struct{}
}

func (w *W) run() {
	defer close(w.done)
	for {
		select {
		case <-w.quit:
			return
		default:
			w.d.Work(context.Background())
		}
	}
}
func (w *W) Stop() { close(w.quit); <-w.done }
func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	d, err := pg.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	w := &W{d, make(chan struct{}), make(chan struct{})}
	go w.run()
	defer w.Stop()
	<-ctx.Done()
}
