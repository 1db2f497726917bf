package work

import (
	"context"
	"sync"

	"example.com/testdata/shutdownorder/worker_bad/pg"
)

type W struct {
	d      *pg.DB
	wg     sync.WaitGroup
	cancel func()
}

func New(d *pg.DB) *W { return &W{d: d} }
func (w *W) Start(ctx context.Context) {
	ctx, w.cancel = context.WithCancel(ctx)
	w.wg.Go(func() { w.d.Loop(ctx) })
}
func (w *W) Stop() { w.cancel() }
